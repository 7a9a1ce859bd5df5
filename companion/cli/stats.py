"""`companion stats`: wins, the games' statistics, and each player's dice against fair ones."""

from argparse import ArgumentParser, Namespace

from companion.cli.stored_games import add_numbers, chosen_or_all
from companion.engine.dice import FACES
from companion.locales import Words
from companion.reports.history import DiceRecord, PlayerStats, stats
from companion.table.opening import open_archive
from companion.terminal.text import Ink, columns, prepare_output


def add_arguments(parser: ArgumentParser, words: Words) -> None:
    add_numbers(parser, words, "all")


def main(args: Namespace, words: Words) -> int:
    ink = prepare_output()
    with open_archive(args.data) as archive:
        players = stats(archive, chosen_or_all(archive, args.numbers))
    if not players:
        print(words.say("table.no_stored_games"))
        return 0
    lines = _records(players, words, ink)
    lines += _dice("box", {_name(p, words): p.box_dice for p in players}, words, ink)
    lines += _dice("real", {_name(p, words): p.real_dice for p in players}, words, ink)
    print(*lines, "", ink.dim(words.say("history.stats.fair")), sep="\n")
    return 0


def _name(player: PlayerStats, words: Words) -> str:
    return words.say("history.stats.bot", name=player.name) if player.bot else player.name


def _records(players: list[PlayerStats], words: Words, ink: Ink) -> list[str]:
    shared = (f"history.stats.{key}" for key in ("games", "finished", "wins"))
    rows = [["", *map(words.say, (*shared, *(f"stats.{key}" for key in players[0].figures)))]]
    for p in players:
        rows.append(
            [_name(p, words), *map(str, (p.games, p.finished, p.wins, *p.figures.values()))]
        )
    heading, *lines = columns(rows, numbers=range(1, len(rows[0])))
    return [ink.bold(heading), *lines]


def _dice(kind: str, records: dict[str, DiceRecord], words: Words, ink: Ink) -> list[str]:
    headings = (words.say(f"history.stats.{key}") for key in (f"{kind}_dice", "rolls", "mean"))
    title, rolls, mean = headings
    rows = [[title, rolls, *map(str, FACES), mean, ""]]
    for name, dice in records.items():
        if dice.rolls:
            figures = map(str, (dice.rolls, *dice.faces))
            rows.append([name, *figures, words(dice.mean_text()), words(dice.verdict())])
    heading, *lines = columns(rows, numbers=range(1, len(rows[0]) - 1))
    return ["", ink.bold(heading), *lines] if lines else []
