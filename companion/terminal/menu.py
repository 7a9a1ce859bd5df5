"""A view's options as a short numbered list, whose entries may open further lists."""

from typing import NamedTuple

from companion.terminal.scoreboard import Data
from companion.terminal.text import Ink, columns

# Up to this many options are listed whole. More are walked step by step.
_SHORT_LIST = 12


class Entry(NamedTuple):
    """`command` is whole if there is one option, else what all of `options` begin with."""

    label: str
    command: str
    options: list[Data]
    depth: int


class Menu:
    """`default` is what Enter sends. There is none where a slip would take something."""

    def __init__(self, view: Data, opened: Entry | None = None) -> None:
        self._view = view
        options: list[Data] = opened.options if opened else view["options"]
        has_default = bool(options) and not opened and not view["deliberate"]
        self.default: str | None = options[0]["command"] if has_default else None
        self.entries = self._entries(options, opened.depth if opened else 0)

    def lines(self, ink: Ink, default_mark: str) -> list[str]:
        rows = [
            [
                f"  {number}",
                entry.label,
                entry.command + (f"   {default_mark}" if entry.command == self.default else ""),
            ]
            for number, entry in enumerate(self.entries, 1)
        ]
        lines = zip(columns(rows, numbers=[0]), rows, strict=True)
        return [line.removesuffix(command) + ink.dim(command) for line, (*_, command) in lines]

    def _entries(self, options: list[Data], depth: int) -> list[Entry]:
        groups: dict[object, list[Data]] = {}
        for option in options:
            whole = (
                len(options) <= _SHORT_LIST
                or len(option["path"]) <= depth + 1
                or (depth == 0 and (option.get("top") or option["command"] == self.default))
            )
            groups.setdefault(option["command"] if whole else option["path"][depth], []).append(
                option
            )
        if len(groups) == 1 and len(options) > 1:
            return self._entries(options, depth + 1)
        return [self._entry(group, depth + 1) for group in groups.values()]

    def _entry(self, group: list[Data], depth: int) -> Entry:
        first = group[0]
        if len(group) == 1:
            hint = f" ({first['hint']})" if "hint" in first else ""
            return Entry(first["label"] + hint, first["command"], group, depth)
        steps = [self._view["menu"][place] for place in first["path"][:depth]]
        begun = " ".join(step["value"] for step in steps)
        return Entry(steps[-1]["label"].rstrip("…") + "…", f"{begun} …", group, depth)
