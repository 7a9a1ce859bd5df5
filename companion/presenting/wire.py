"""Views and answers as the JSON of the public contract (docs/reference.md)."""

from typing import Any

import msgspec

from companion.engine.dice import Roll
from companion.engine.errors import Refusal
from companion.engine.events import Event
from companion.engine.house_rules import HouseRule, Value, written
from companion.engine.messages import Message
from companion.engine.options import Option, Step
from companion.engine.view import Player, View
from companion.locales import Words
from companion.table.views import Answer, Lobby, TableView

Data = dict[str, Any]

_OPTION_EXTRAS = ("top", "aside", "red", "faces", "hint", "at", "origin", "stamp")
_NO_GAME: Data = {
    "game": None,
    "turn": None,
    "actor": None,
    "prompt": None,
    "roll": None,
    "winner": None,
    "players": [],
    "options": [],
}


def encode(data: object, words: Words) -> bytes:
    """JSON, with every Message in it translated."""
    return msgspec.json.encode(data, enc_hook=words)


def answer_data(answer: Answer) -> Data:
    data: Data = {"ok": answer.refusal is None}
    if answer.refusal:
        data["error"] = error_data(answer.refusal)
    extras = {"events": [*map(event_data, answer.events)], "said": answer.said, "dice": answer.dice}
    data |= {key: value for key, value in extras.items() if value}
    return data | {"view": view_data(answer.view)}


def error_data(refusal: Refusal) -> Data:
    return {
        "code": refusal.code,
        "message": refusal.message,
        "rule": refusal.rule,
        "may_overrule": refusal.may_overrule,
    }


def view_data(view: TableView) -> Data:
    if view.game is None:
        return {"rev": view.rev, **_NO_GAME, "warnings": view.warnings}
    rules = view.game.rules
    return {
        "rev": view.rev,
        **_game(view.game),
        "number": view.number,
        "title": view.title,
        "house_rules": [_house_rule(rule, getattr(rules, rule.key)) for rule in view.house_rules],
        "log": [event_data(event) for event in view.log],
        "undo": view.undo,
        "redo": view.redo,
        "warnings": view.warnings,
    }


def lobby_data(lobby: Lobby) -> Data:
    games = [
        {
            "id": offer.id,
            "title": offer.title,
            "low": offer.low,
            "high": offer.high,
            "pawns": {pawn: Message(f"pawn.{pawn}") for pawn in offer.pawns},
            "house_rules": [_house_rule(r, offer.defaults[r.key]) for r in offer.house_rules],
            "remembered": offer.remembered,
            "presets": offer.presets,
            "packs": offer.packs,
        }
        for offer in lobby.games
    ]
    return {"games": games, "stored": lobby.stored, "recent_names": lobby.recent_names}


def event_data(event: Event) -> Data:
    data: Data = {"kind": event.kind, "text": event.text, "seat": event.seat}
    return data | {"die": _die(event.roll)} if event.roll else data


def _game(view: View) -> Data:
    scene = view.scene
    # Options share their steps, so each step is sent once and a path holds places in `menu`.
    menu: dict[Step, int] = {}
    data = {
        "game": view.game,
        "turn": view.turn,
        "actor": view.actor,
        "prompt": view.prompt,
        "roll": view.roll and view.roll.face,
        "winner": view.winner,
        "players": [_player(player) for player in view.players],
        "options": [_option(option, menu) for option in view.options],
        **scene.fields,
        "menu": list(menu),
        "serial": view.serial,
        "mode": view.rules.mode,
        "real_dice": view.rules.dice == "real",
        "bots": view.rules.bots,
        "die": view.roll and _die(view.roll),
        "headline": scene.headline,
        "question": scene.question,
        "reminders": scene.reminders,
        "deliberate": scene.deliberate,
        "supply": scene.supply,
        "counters": view.counters,
        "forms": view.forms,
        "board": scene.board,
    }
    if view.you and (secret := view.secret):
        data |= {"secret": secret.fields, "hand": {"title": secret.title, "lines": secret.lines}}
    return data | {"you": view.you} if view.you else data


def _player(player: Player) -> Data:
    return {
        "seat": player.seat,
        "name": player.name,
        **player.standing.fields,
        "pawn": player.pawn,
        "gone": player.gone,
        "counts": player.counts,
        "badges": player.standing.badges,
        "near_win": player.standing.near_win,
    }


def _option(option: Option, menu: dict[Step, int]) -> Data:
    data = {
        "command": option.command,
        "label": option.label,
        "seat": option.seat,
        "path": [menu.setdefault(step, len(menu)) for step in option.path],
    }
    return data | {key: value for key in _OPTION_EXTRAS if (value := getattr(option, key))}


def _die(roll: Roll) -> Data:
    return {
        "seat": roll.seat,
        "face": roll.face,
        "colour": roll.die,
        "total": roll.total,
        "sum": roll.sum(),
    }


def _house_rule(rule: HouseRule, value: Value) -> Data:
    return {
        "key": rule.key,
        "label": rule.label,
        "kind": rule.kind,
        "value": written(value),
        "low": rule.low,
        "high": rule.high,
        "choices": {choice: rule.choice_label(choice) for choice in rule.choices},
        "fixed": rule.fixed,
    }
