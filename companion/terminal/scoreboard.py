"""Who has what, from the JSON view."""

from typing import Any

from companion.locales import Words
from companion.terminal.glyphs import glyphs
from companion.terminal.text import Ink, columns

Data = dict[str, Any]


def scoreboard(view: Data, words: Words, ink: Ink) -> list[str]:
    warnings = [ink.alarm(f"! {warning}") for warning in view["warnings"]]
    if view["game"] is None:
        from companion.games import installed_games

        return [*warnings, words.say("table.no_game", games=tuple(installed_games()))]
    title = words.say("terminal.title", title=view["title"], game=view["number"], n=view["serial"])
    supply = [f"  {view['supply']}"] if view["supply"] else []
    return [*warnings, ink.dim(title), *_players(view, words, ink), *supply]


def _players(view: Data, words: Words, ink: Ink) -> list[str]:
    players = view["players"]
    counters = [
        counter
        for counter in view["counters"]
        if counter["main"] or any(player["counts"][counter["field"]] for player in players)
    ]
    at_turn = view["winner"] or view["turn"]
    known = glyphs("counters")
    rows = [["", *(f"{known.get(c['icon'], '')} {c['label']}".lstrip() for c in counters), ""]]
    for player in players:
        name = f"{'>' if player['seat'] == at_turn else ' '} {player['seat']} {player['name']}"
        counts = (str(player["counts"][counter["field"]]) for counter in counters)
        rows.append([name, *counts, ", ".join(_remarks(player, view, words))])
    heading, *lines = columns(rows, numbers=range(1, len(counters) + 1))
    lines[at_turn - 1] = ink.bold(lines[at_turn - 1])
    return [ink.dim(heading), *lines]


def _remarks(player: Data, view: Data, words: Words) -> list[str]:
    flags = {
        "winner": player["seat"] == view["winner"],
        "gone": player["gone"],
        "bot": player["seat"] in view["bots"],
        "near_win": player["near_win"] and not view["winner"],
    }
    remarks = [words.say(f"terminal.{flag}") for flag, holds in flags.items() if holds]
    return [*remarks, *(badge["label"] for badge in player["badges"])]
