"""A picture as the controller keeps it: 8 pages of 128 bytes, each byte a column of 8 pixels."""

import re
from collections.abc import Iterator

from PIL import Image

from companion.panel.ports import HEIGHT, WIDTH

PAGES = HEIGHT // 8
BLANK = bytes(WIDTH * PAGES)
EACH_PAGE = [slice(page * WIDTH, (page + 1) * WIDTH) for page in range(PAGES)]

_BITS_REVERSED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def to_pages(frame: Image.Image) -> bytes:
    # Turned on its side, each row of the image is a column of the screen, bottom page first.
    columns = frame.transpose(Image.Transpose.ROTATE_270).tobytes()
    return b"".join(columns[PAGES - 1 - page :: PAGES] for page in range(PAGES))


def to_frame(picture: bytes) -> Image.Image:
    columns = bytearray(len(picture))
    for page in range(PAGES):
        columns[PAGES - 1 - page :: PAGES] = picture[page * WIDTH : (page + 1) * WIDTH]
    on_its_side = Image.frombytes("1", (HEIGHT, WIDTH), bytes(columns))
    return on_its_side.transpose(Image.Transpose.ROTATE_90)


def upside_down(picture: bytes) -> bytes:
    return picture[::-1].translate(_BITS_REVERSED)


def changed_runs(old: bytes, new: bytes, gap: int) -> Iterator[slice]:
    """What differs, a page at a time. Changes at most `gap` columns apart make one run."""
    changes = (int.from_bytes(old) ^ int.from_bytes(new)).to_bytes(len(new))
    run = re.compile(rb"[^\0]+(?:\0{1,%d}[^\0]+)*" % gap)
    for page in EACH_PAGE:
        for found in run.finditer(changes, page.start, page.stop):
            yield slice(*found.span())
