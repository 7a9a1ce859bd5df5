"""Text files as people really save them."""

import codecs
import unicodedata

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOS_END_OF_FILE = "\x1a"


def decode_text(saved: bytes) -> str:
    r"""The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252. It never fails.

    >>> decode_text(b"Mu\xf1eco\r\n")
    'Muñeco\n'

    Byte order marks go, every line ends in "\n", and accents are composed.
    """
    text = _decode(saved).lstrip("\ufeff").rstrip(_DOS_END_OF_FILE)
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def _decode(saved: bytes) -> str:
    for mark, encoding in _MARKS:
        if saved.startswith(mark):
            return saved.decode(encoding, "replace")
    # Unmarked UTF-16 has a zero in every other byte, since our files are mostly ASCII.
    for zeros, encoding in ((saved[1::2], "utf-16-le"), (saved[::2], "utf-16-be")):
        if zeros.count(0) > len(zeros) / 2:
            return saved.decode(encoding, "replace")
    saved = saved.removeprefix(codecs.BOM_UTF8)
    try:
        return saved.decode()
    except UnicodeDecodeError:
        return saved.decode("cp1252", "replace")
