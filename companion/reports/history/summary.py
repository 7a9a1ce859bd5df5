"""A few words on a game that has ended."""

from collections import Counter

from companion.engine.messages import Message
from companion.reports.history.dice import game_dice
from companion.reports.history.transcript import transcript
from companion.storage.archive import Archive


def summary(archive: Archive, number: int) -> tuple[Message, ...]:
    """One to five lines, the best first; each is about 14 letters and at most one name."""
    told = transcript(archive, number)
    names, events = told.game.names, told.standing_events()
    lines = [Message("history.summary.turns", n=told.game.turns)]

    rolled = [pair for pair in zip(game_dice(told), names, strict=True) if pair[0].rolls]
    rolled.sort(key=lambda pair: pair[0].mean)
    if rolled and rolled[0][0].mean_text() != rolled[-1][0].mean_text():
        for key, (dice, name) in (("luckiest", rolled[-1]), ("unluckiest", rolled[0])):
            lines.append(Message(f"history.summary.{key}", name=name, mean=dice.mean_text()))

    deaths = Counter(event.seat for event in events if event.kind == "death" and event.seat)
    for seat, count in deaths.most_common(1):
        lines.append(Message("history.summary.deaths", name=names[seat - 1], n=count))
    if fixes := sum(event.kind in ("correction", "override") for event in events):
        lines.append(Message("history.summary.corrections", n=fixes))
    return tuple(lines)
