from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from companion.devices.display import pages
from tests.support.hardware import scribble

seeds = st.integers(0, 10**6)


def test_a_byte_is_a_column_of_a_page_with_its_top_pixel_lowest():
    frame = Image.new("1", (128, 64))
    frame.putpixel((5, 17), 1)
    assert {i: byte for i, byte in enumerate(pages.to_pages(frame)) if byte} == {2 * 128 + 5: 2}


@given(seeds)
def test_turning_the_bytes_is_turning_the_picture(seed):
    frame = scribble(seed)
    turned = pages.to_frame(pages.upside_down(pages.to_pages(frame)))
    assert turned.tobytes() == frame.rotate(180).tobytes()


@given(seeds, seeds)
def test_runs_cover_every_change_and_begin_and_end_on_one(first, second):
    frame = scribble(first)
    old, new = pages.to_pages(frame), pages.to_pages(scribble(second, frame))
    changed = {i for i in range(1024) if old[i] != new[i]}
    runs = [range(1024)[run] for run in pages.changed_runs(old, new, 6)]
    assert changed <= {i for run in runs for i in run}
    assert changed >= {run[end] for run in runs for end in (0, -1)}


def test_a_short_gap_is_sent_rather_than_jumped():
    new = bytearray(1024)
    new[0] = new[7] = new[15] = 1
    runs = pages.changed_runs(pages.BLANK, bytes(new), 6)
    assert list(runs) == [slice(0, 8), slice(15, 16)]


def test_a_run_ends_with_its_page():
    new = bytearray(1024)
    new[127] = new[128] = 1
    runs = pages.changed_runs(pages.BLANK, bytes(new), 6)
    assert list(runs) == [slice(127, 128), slice(128, 129)]
