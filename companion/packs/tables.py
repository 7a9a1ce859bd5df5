"""A file's tables as a Pack."""

from typing import Any

from companion.engine.house_rules import NOTHING
from companion.engine.packs import Pack

_LARGEST_RULE = 10**9


def as_pack(tables: dict[str, Any]) -> Pack:
    """The pack of these tables, which are built in or have been checked."""
    head = tables["pack"]
    title = head.get("title", head["name"])
    return Pack(
        head["name"],
        head["game"].lower(),
        title if isinstance(title, dict) else {"en": title},
        {key: rule_text(value) for key, value in tables.get("rules", {}).items()},
        {key: table for key, table in tables.items() if key not in ("pack", "rules")},
    )


def rule_text(value: object) -> str:
    """A house rule's value as it would be typed after `new`; "?" if it has no such form."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ",".join(map(rule_text, value)) or NOTHING
    if isinstance(value, int):
        return str(value) if abs(value) < _LARGEST_RULE else "?"
    return value if isinstance(value, str) else "?"
