"""A game's cards, from the CSV of any spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TypeAlias

from companion.engine.game import CardSheet, Game
from companion.engine.line import quoted
from companion.engine.messages import Message
from companion.packs.faults import MAX_CARDS, Fault, ParsedFile, UnreadableFile

# Matched as a game's own headings are. A vague one names the cards only if no other does.
_TITLES = {
    "title": "names?|title|nombres?|titulo",
    "vague title": "cards?|creations?|model|tarjetas?|cartas?|creacion(es)?|modelo|figura",
}
_YES = ("x", "y", "yes", "s", "si", "true", "verdadero", "1", "✓", "✔")
_NO = ("", "-", "n", "no", "false", "falso", "0")
_NONE = ("", "-", "–", "—")
_TOTAL = re.compile(r"(grand |sub)?total(e?s)?( general)?:?|suma?:?")
_COUNT = re.compile(r"\+?(\d{1,9})(?:[.,]0{1,2})?(?:[eE]\+0+)?")
_INVISIBLE = re.compile(r"[\xad\u200b-\u200f\u2060\ufeff]")
_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER = 100

# A row's first line, and its cells.
_Row: TypeAlias = tuple[int, list[str]]


def read_sheet(text: str, games: Iterable[Game[Any]]) -> ParsedFile:
    """A sheet as a pack's tables. Raises UnreadableFile for too many cards, or for no header."""
    readers = [_SheetReader(game.id, game.sheet) for game in games if game.sheet]
    # The header is the row that, cut in some way, names the most of some game's counts.
    tried = [
        (reader, delimiter, row)
        for delimiter in _DELIMITERS
        for row in islice(_rows(text, delimiter), _ROWS_ABOVE_HEADER)
        for reader in readers
    ]
    best = max(tried, key=lambda each: each[0].counts_among(each[2][1]), default=None)
    if best is None or best[0].counts_among(best[2][1]) < 2:
        advice = readers[0].message("no_header") if readers else Message("pack.no_head")
        raise UnreadableFile(advice)
    reader, delimiter, header = best
    return reader.read(header, _rows(text, delimiter))


class _SheetReader:
    """Reads rows by the columns of one game's sheet."""

    def __init__(self, game: str, sheet: CardSheet) -> None:
        self._game, self._sheet = game, sheet
        self._headings = sheet.counts | sheet.flags | _TITLES

    def read(self, header: _Row, rows: Iterable[_Row]) -> ParsedFile:
        columns, faults = self._columns(*header)
        cards: dict[str, Any] = {}
        head = {"name": self._sheet.pack, "game": self._game, "title": self._sheet.title}
        source = ParsedFile({"pack": head, "cards": cards}, {}, faults, set())
        for number, (line, cells) in enumerate(self._card_rows(rows, header[0], columns), 1):
            name = f"card-{number}"
            source.lines["cards", name] = line
            cards[name], found = self._card(line, number, cells)
            if found or not columns.keys() >= self._sheet.counts.keys():
                source.spoilt.add(("cards", name))
            faults += found
        if not cards:
            faults.append(Fault(header[0], Message("pack.sheet.no_cards")))
        return source

    def counts_among(self, cells: list[str]) -> int:
        """How many of the sheet's counts these cells are headings for."""
        return len(self._sheet.counts.keys() & {self._meaning(cell) for cell in cells[:64]})

    def message(self, key: str, **params: str) -> Message:
        return Message(f"{self._game}.sheet.{key}", **params)

    def _columns(self, line: int, header: list[str]) -> tuple[dict[str, int], list[Fault]]:
        """Where each key's column is. Others, such as notes or a sum, are passed over."""
        columns: dict[str, int] = {}
        wrong = []
        for index, cell in enumerate(header):
            meaning = self._meaning(cell)
            if meaning in columns and meaning in self._sheet.counts:
                wrong.append(self.message("column_twice", word=quoted(cell)))
            elif meaning:
                columns.setdefault(meaning, index)
        if (vague := columns.pop("vague title", None)) is not None:
            columns.setdefault("title", vague)
        missing = (key for key in self._sheet.counts if key not in columns)
        wrong += [Message("pack.sheet.no_column", heading=self.message(key)) for key in missing]
        return columns, [Fault(line, text) for text in wrong]

    def _card_rows(
        self, rows: Iterable[_Row], header_line: int, columns: dict[str, int]
    ) -> list[tuple[int, dict[str, str]]]:
        cards: list[tuple[int, dict[str, str]]] = []
        # A row with no counts is a forgotten card among cards, but a footnote after them.
        countless: list[tuple[int, dict[str, str]]] = []
        for line, cells in rows:
            named = {key: cells[index] for key, index in columns.items() if index < len(cells)}
            first, *others = filter(None, cells)
            counts = [named.get(key, "") for key in self._sheet.counts]
            has_counts = any(map(_COUNT.fullmatch, counts))
            is_comment = first.startswith("#") and not has_counts
            if line <= header_line or is_comment or _TOTAL.fullmatch(_plain(first[:20])):
                continue
            if not has_counts and not others:
                countless.append((line, named))
            elif self.counts_among(counts) < 2:
                cards += [*countless, (line, named)]
                countless.clear()
            if len(cards) + max(len(countless) - _ROWS_ABOVE_HEADER, 0) > MAX_CARDS:
                raise UnreadableFile(Message("pack.too_many_cards", limit=MAX_CARDS))
        return cards

    def _card(self, line: int, number: int, cells: dict[str, str]) -> tuple[Any, list[Fault]]:
        title = cells.get("title") or str(number)
        card: dict[str, Any] = {"title": title}
        wrong = []
        for key in self._sheet.counts:
            count = _COUNT.fullmatch(cell := cells.get(key, ""))
            card[key] = int(count[1]) if count else 0
            if not count and cell not in _NONE:
                heading = self.message(key)
                wrong.append(Message("pack.sheet.bad_count", word=quoted(cell), heading=heading))
        for key, word_for_it in self._sheet.flags.items():
            # A flag's own word means yes too: in its column, or else at the start of the title.
            answer = _plain(cells.get(key, "")[:20])
            is_yes = answer in _YES or bool(re.fullmatch(word_for_it, answer))
            card[key] = is_yes if key in cells else self._meaning(title.split()[0]) == key
            if not is_yes and answer not in _NO:
                wrong.append(self.message(f"bad_{key}", word=quoted(cells[key])))
        return card, [Fault(line, text, quoted(title)) for text in wrong]

    def _meaning(self, heading: str) -> str | None:
        words = re.findall(r"[a-z]+", _plain(heading[:60]))
        known = self._headings.items()
        return next((key for key, word in known for w in words if re.fullmatch(word, w)), None)


def _rows(text: str, delimiter: str) -> Iterator[_Row]:
    """The rows that aren't empty."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            if any(cells := [*map(_tidied, row)]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise UnreadableFile(Message("pack.sheet.open_quote"), line) from None


def _tidied(cell: str) -> str:
    cell = " ".join(_INVISIBLE.sub("", cell).split())
    # A spreadsheet keeps "2" from being a number by writing '2 or ="2".
    return cell[2:-1] if re.fullmatch(r'=".*"', cell) else cell.removeprefix("'")


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
