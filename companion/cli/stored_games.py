"""How `log`, `stats` and `export` choose their games."""

from argparse import ArgumentParser

from companion.locales import Words
from companion.storage.archive import Archive


def add_numbers(parser: ArgumentParser, words: Words, default: str) -> None:
    about = words.say(f"history.flag.numbers.{default}")
    parser.add_argument("numbers", nargs="*", type=int, metavar="GAME", help=about)


def chosen_or_all(archive: Archive, numbers: list[int]) -> list[int]:
    """An unknown number is refused before anything is written."""
    chosen = [archive.stored(number).number for number in dict.fromkeys(numbers)]
    return chosen or sorted(game.number for game in archive.games())
