import pytest

from companion.packs.textfile import decode_text

TEXT = "nombre = “Araña”\nprecio = 3 €\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_way_of_saving_gives_the_same_text(encoding, ending):
    assert decode_text(TEXT.replace("\n", ending).encode(encoding)) == TEXT


def test_accents_are_composed():
    assert decode_text("Aran\u0303a".encode()) == "Araña"


@pytest.mark.parametrize(("saved", "text"), [(b"", ""), (b"\x81", "�"), (b"\xff\xfea", "�")])
def test_nothing_makes_it_fail(saved, text):
    assert decode_text(saved) == text
