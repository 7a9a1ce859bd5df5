"""ZOOB's creation cards, from the CSV of any spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from typing import Any, TypeAlias

from companion.engine.line import quoted
from companion.engine.messages import Message
from companion.packs.faults import MAX_CARDS, Fault, PastLimit, Source

SHEET_PACK = "zoob-cards"
COLOURS = ("red", "silver", "yellow", "blue", "green")

# Matched against each word of a heading, in lower case and without accents.
_HEADINGS = {
    "red": "reds?|roj[oa]s?",
    "silver": "silvers?|gr[ae]ys?|platas?|platead[oa]s?|gris(es)?",
    "yellow": "yellows?|amarill[oa]s?",
    "blue": "blues?|azul(es)?",
    "green": "greens?|verdes?",
    "wild": "wild(card)?s?|joker|comodin(es)?",
    "title": "names?|title|nombres?|titulo",
    "vague title": "cards?|creations?|model|tarjetas?|cartas?|creacion(es)?|modelo|figura",
}
_YES = ("x", "y", "yes", "s", "si", "true", "verdadero", "1", "wild", "comodin", "✓", "✔")
_NO = ("", "-", "n", "no", "false", "falso", "0")
_NONE = ("", "-", "–", "—")
_TOTAL = re.compile(r"(grand |sub)?total(e?s)?( general)?:?|suma?:?")
_COUNT = re.compile(r"\+?(\d{1,9})(?:[.,]0{1,2})?(?:[eE]\+0+)?")
_INVISIBLE = re.compile(r"[\xad\u200b-\u200f\u2060\ufeff]")
_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER = 100

# A row's first line, and its cells.
_Row: TypeAlias = tuple[int, list[str]]


def read_sheet(text: str) -> Source:
    """Raises PastLimit for too many cards, or for a file with no header."""
    delimiter, (header_line, header) = _find_header(text)
    columns, faults = _columns(header_line, header)
    title = {"en": "Your creation cards", "es": "Tus tarjetas de creación"}
    cards: dict[str, Any] = {}
    head = {"name": SHEET_PACK, "game": "zoob", "title": title}
    source = Source({"pack": head, "cards": cards}, {}, faults, set())
    for line, cells in _card_rows(text, delimiter, header_line, columns):
        name = f"card-{len(cards) + 1}"
        source.lines["cards", name] = line
        cards[name], found = _card(line, len(cards) + 1, cells)
        if found or not columns.keys() >= set(COLOURS):
            source.spoilt.add(("cards", name))
        faults += found
    if not cards:
        faults.append(Fault(header_line, Message("pack.sheet.no_cards")))
    return source


def _find_header(text: str) -> tuple[str, _Row]:
    """The row, and the way to cut rows, that gives the most colours a column of their own."""
    tried = [
        (delimiter, row)
        for delimiter in _DELIMITERS
        for row in islice(_rows(text, delimiter), _ROWS_ABOVE_HEADER)
    ]
    best = max(tried, key=lambda pair: _colours_among(pair[1][1]), default=None)
    if best is None or _colours_among(best[1][1]) < 2:
        raise PastLimit(Message("pack.sheet.no_header"))
    return best


def _columns(line: int, header: list[str]) -> tuple[dict[str, int], list[Fault]]:
    """Columns that mean nothing to us, such as notes or a sum, are passed over."""
    columns: dict[str, int] = {}
    faults = []
    for index, cell in enumerate(header):
        meaning = _meaning(cell)
        if meaning in columns and meaning in COLOURS:
            faults.append(Fault(line, Message("pack.sheet.column_twice", word=quoted(cell))))
        elif meaning:
            columns.setdefault(meaning, index)
    if (vague := columns.pop("vague title", None)) is not None:
        columns.setdefault("title", vague)
    for colour in COLOURS:
        if colour not in columns:
            heading = Message(f"pack.sheet.heading.{colour}")
            faults.append(Fault(line, Message("pack.sheet.no_column", heading=heading)))
    return columns, faults


def _card_rows(
    text: str, delimiter: str, header_line: int, columns: dict[str, int]
) -> list[tuple[int, dict[str, str]]]:
    rows: list[tuple[int, dict[str, str]]] = []
    # A row with no counts is a forgotten card among cards, but a footnote after them.
    countless: list[tuple[int, dict[str, str]]] = []
    for line, cells in _rows(text, delimiter):
        named = {key: cells[index] for key, index in columns.items() if index < len(cells)}
        first = next(filter(None, cells))
        counts = [named.get(colour, "") for colour in COLOURS]
        is_comment = first.startswith("#") and not any(map(_COUNT.fullmatch, counts))
        if line <= header_line or is_comment or _TOTAL.fullmatch(_plain(first[:20])):
            continue
        if not any(map(_COUNT.fullmatch, counts)) and len([*filter(None, cells)]) == 1:
            countless.append((line, named))
        elif _colours_among(counts) < 2:
            rows += [*countless, (line, named)]
            countless.clear()
        if len(rows) + len(countless) > MAX_CARDS + _ROWS_ABOVE_HEADER or len(rows) > MAX_CARDS:
            raise PastLimit(Message("pack.too_many_cards", limit=MAX_CARDS))
    return rows


def _card(line: int, number: int, cells: dict[str, str]) -> tuple[dict[str, Any], list[Fault]]:
    title = cells.get("title") or str(number)
    card: dict[str, Any] = {"title": title}
    wrong = []
    for colour in COLOURS:
        cell = cells.get(colour, "")
        count = _COUNT.fullmatch(cell)
        card[colour] = int(count[1]) if count else 0
        if not count and cell not in _NONE:
            heading = Message(f"pack.sheet.heading.{colour}")
            wrong.append(Message("pack.sheet.bad_count", word=quoted(cell), heading=heading))
    wild = _plain(cells.get("wild", "")[:20])
    card["wild"] = wild in _YES if "wild" in cells else _meaning(title.split()[0]) == "wild"
    if wild not in _YES + _NO:
        wrong.append(Message("pack.sheet.bad_wild", word=quoted(cells["wild"])))
    return card, [Fault(line, text, quoted(title)) for text in wrong]


def _rows(text: str, delimiter: str) -> Iterator[_Row]:
    """Those that aren't empty."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            if any(cells := [*map(_tidied, row)]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise PastLimit(Message("pack.sheet.open_quote"), line) from None


def _tidied(cell: str) -> str:
    cell = " ".join(_INVISIBLE.sub("", cell).split())
    # A spreadsheet keeps "2" from being a number by writing '2 or ="2".
    return cell[2:-1] if re.fullmatch(r'=".*"', cell) else cell.removeprefix("'")


def _colours_among(cells: list[str]) -> int:
    return len({_meaning(cell) for cell in cells[:64]} & set(COLOURS))


def _meaning(heading: str) -> str | None:
    words = re.findall(r"[a-z]+", _plain(heading[:60]))
    found = (key for key, known in _HEADINGS.items() for w in words if re.fullmatch(known, w))
    return next(found, None)


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
