"""What `play` makes of a typed line, and what it shows in return."""

import json

from msgspec import convert

from companion.engine.display import Drawing
from companion.engine.messages import Message
from companion.locales import Words
from companion.terminal.board import draw_board
from companion.terminal.client import Client
from companion.terminal.menu import Menu
from companion.terminal.scoreboard import Data, scoreboard
from companion.terminal.text import Ink

_GOODBYES = ("quit", "exit", "salir")
_ALIASES = {"?": "help", "ayuda": "help", "status": "view"}


class Dialogue:
    """Each method returns the lines to print."""

    view: Data
    _menu: Menu

    def __init__(self, client: Client, words: Words, ink: Ink) -> None:
        self._client, self._words, self._ink = client, words, ink
        self._see(json.loads(client.ask("view"))["view"])

    def opening(self) -> list[str]:
        return [self._ink.dim(self._words.say("terminal.welcome")), *self._position()]

    def reply(self, line: str) -> list[str] | None:
        """None when the player has asked to leave."""
        word = line.strip().lower()
        if word in _GOODBYES:
            return None
        if picks_an_option(line):
            return self._pick(word)
        command = _ALIASES.get(word, word)
        if command == "help":
            return [*self._send(command), "", self._words.say("terminal.help")]
        return self._send(command if command == "view" else line)

    def news(self, answer: Data) -> list[str]:
        """What was done at another surface."""
        if answer["view"]["rev"] <= self.view["rev"]:
            return []
        self._see(answer["view"])
        return self._events(answer) + ([] if self._bot_plays() else self._position())

    def _pick(self, word: str) -> list[str]:
        entries = self._menu.entries
        if not word and self._menu.default:
            return self._send(self._menu.default, self.view["rev"])
        if not word or not entries:
            return self._send("view") + ([self._words.say("terminal.choose")] if entries else [])
        if not 1 <= int(word) <= len(entries):
            return [self._ink.alarm(self._words.say("terminal.no_such_option", n=len(entries)))]
        entry = entries[int(word) - 1]
        if len(entry.options) == 1:
            return self._send(entry.command, self.view["rev"])
        self._menu = Menu(self.view, entry)
        return [*self._menu.lines(self._ink, ""), self._ink.dim(self._words.say("terminal.back"))]

    def _send(self, command: str, rev: int | None = None) -> list[str]:
        answer = json.loads(self._client.ask(command, rev))
        lines = [*self._events(answer), *answer.get("said", ())]
        if error := answer.get("error"):
            lines.append(self._ink.alarm(error["message"]))
            if error["may_overrule"]:
                lines.append(self._words.say("terminal.overrule", command=command.strip()))
        if command == "view" or answer["view"] != self.view:
            self._see(answer["view"])
            lines += self._position()
        return lines

    def _see(self, view: Data) -> None:
        self.view = view
        # One Enter too many must not move for a bot.
        self._menu = Menu(view | {"options": []} if self._bot_plays() else view)

    def _bot_plays(self) -> bool:
        seats = {option["seat"] for option in self.view["options"]}
        return bool(seats) and seats <= set(self.view["bots"])

    def _events(self, answer: Data) -> list[str]:
        return [f"* {event['text']}" for event in answer.get("events", ())]

    def _position(self) -> list[str]:
        view, ink = self.view, self._ink
        lines = ["", *scoreboard(view, self._words, ink)]
        if view["game"] is None:
            return lines
        if view["board"]:
            board = convert(view["board"], Drawing, dec_hook=lambda _, text: Message.written(text))
            lines += ["", *draw_board(board, self._words)]
        if self._bot_plays():
            return [*lines, "", self._words.say("terminal.bot_plays")]
        lines += ["", ink.bold(view["question"]), *map(ink.dim, view["reminders"])]
        if view["winner"]:
            lines.append(self._words.say("terminal.after_win"))
        return lines + self._menu.lines(ink, self._words.say("terminal.enter"))


def picks_an_option(line: str) -> bool:
    word = line.strip()
    return not word or (word.isdecimal() and len(word) < 10)
