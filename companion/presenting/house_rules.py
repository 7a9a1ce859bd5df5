"""Choosing the value of a house rule, before a game or in the middle of one."""

from functools import lru_cache

from companion.engine.house_rules import NOTHING, HouseRule, Value
from companion.engine.messages import Message
from companion.engine.options import Field
from companion.presenting.choices import Choice, Menu, Submenu


@lru_cache(maxsize=64)
def rule_choice(rule: HouseRule, value: Value) -> Choice:
    """For a number, a choice or counts. Its commands are `rule KEY VALUE`."""
    label, command = rule.label, f"rule {rule.key}"
    shown = Message("offer.counts.none") if value == () else rule.value_label(value)
    if isinstance(value, int):
        field = Field("number", label, low=rule.low, high=rule.high, start=value)
        title = Message("offer.rules")
        return Choice(label, command, kind="setting", value=shown, fields=(field,), heading=title)
    if isinstance(value, str):
        words = tuple(
            Choice(rule.choice_label(word), f"{command} {word}", on=word == value)
            for word in rule.choices
        )
        menu = Menu(label, words, rule.choices.index(value))
        return Choice(label, command, Submenu(lambda: menu), "setting", value=shown)
    fields = tuple(
        Field(
            "number",
            rule.choice_label(name),
            low=rule.low,
            high=rule.high,
            icon=rule.icon_prefix + name,
            start=int(value[place]) if value else None,
        )
        for place, name in enumerate(rule.choices)
    )
    count = Choice(Message("offer.counts.enter"), command, fields=fields, heading=label)
    menu = Menu(label, (count, Choice(Message("offer.counts.none"), f"{command} {NOTHING}")), 0)
    return Choice(label, command, Submenu(lambda: menu), "counts", value=shown, on=bool(value))


def switch(label: Message, command: str, on: bool) -> Choice:
    """Something that is on or off, and the command that flips it."""
    value = Message("offer.yes" if on else "offer.no")
    return Choice(label, command, kind="switch", value=value, on=on)
