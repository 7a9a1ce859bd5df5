"""Putting right what was forgotten, starting from the turn in which it happened."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from companion.engine.display import Counter
from companion.engine.messages import Message
from companion.engine.view import Player, View
from companion.presenting.choices import Choice, Menu, Submenu, folder, person
from companion.reports.history.turns import PastTurn

_EVENTS_TOLD = 2


def catching_up(game: View, turns: Sequence[PastTurn]) -> Menu:
    """The last turns, each with its likely mends. The cursor starts on one that looks forgotten."""
    turns = [turn for turn in turns if not game.player(turn.seat).gone]
    lines = [_line(game, turn) for turn in turns]
    handing_over = folder(Message("offer.give"), partial(_givers, game))
    return Menu(Message("offer.catch_up"), (*lines, handing_over), _likeliest(game, turns))


def _likeliest(game: View, turns: Sequence[PastTurn]) -> int:
    """The last finished turn with no gain, unless a correction since may have mended it."""
    for place, turn in enumerate(turns):
        if turn.serial != game.serial and not turn.gains.total():
            return place
        if any(event.kind == "correction" and event.seat != turn.seat for event in turn.events):
            break
    return 0


def _line(game: View, turn: PastTurn) -> Choice:
    ago, player = game.serial - turn.serial, game.player(turn.seat)
    label = Message("offer.turn.ago" if ago else "offer.turn.now", name=player.name, n=ago)
    told = [event.text for event in turn.events if event.kind in ("gain", "loss", "death")]
    about = Message("offer.list", all=tuple(told[:_EVENTS_TOLD]) or Message("offer.turn.empty"))
    menu = Submenu(partial(_mends, game, turn, label))
    return Choice(label, menu=menu, seat=player.seat, help=about)


def _mends(game: View, turn: PastTurn, title: Message) -> Menu:
    player = game.player(turn.seat)
    gained = [
        (game.player(seat), counter)
        for counter in reversed(_counted(game))
        for seat in game.order
        if turn.gains[seat, counter.field] and _can_spare(game.player(seat), counter)
    ]
    others = [each for holder, counter in gained for each in _takers(game, holder, counter)]
    more = [_add(player, c, "also", 1) for c in _counted(game) if player.counts[c.field] < c.high]
    fewer = [_add(holder, counter, "not", -1) for holder, counter in gained]
    handing_over = folder(Message("offer.give"), partial(_givers, game))
    # From the middle of the counters, none is far.
    return Menu(title, (*others, *more, *fewer, handing_over), 0 if others else len(more) // 2)


def _add(player: Player, counter: Counter, key: str, change: int) -> Choice:
    return Choice(
        Message("offer.mend.change", change=f"{change:+}", what=counter.label),
        f"add {player.seat} {counter.field} {change}",
        icon=counter.icon,
        sentence=Message(f"offer.mend.{key}", name=player.name, one=counter.one or counter.label),
    )


def _givers(game: View) -> Iterator[Choice]:
    def things(giver: Player) -> Iterator[Choice]:
        for counter in _counted(game):
            if _can_spare(giver, counter):
                yield folder(counter.label, partial(_takers, game, giver, counter), counter.icon)

    for giver in map(game.player, game.order):
        if any(_can_spare(giver, counter) for counter in _counted(game)):
            label = Message("offer.give.from", name=giver.name)
            yield replace(person(giver, partial(things, giver)), label=label)


def _takers(game: View, giver: Player, counter: Counter) -> Iterator[Choice]:
    one = counter.one or counter.label
    for taker in map(game.player, game.order):
        if taker is not giver and taker.counts[counter.field] < counter.high:
            yield Choice(
                Message("offer.mend.theirs", name=taker.name),
                f"give {giver.seat} {taker.seat} {counter.field}",
                icon=counter.icon,
                sentence=Message("offer.mend.give", one=one, giver=giver.name, name=taker.name),
            )


def _counted(game: View) -> list[Counter]:
    """The counters that a game names one by one, or else all on its scoreboard."""
    return [c for c in game.counters if c.one] or [c for c in game.counters if c.main]


def _can_spare(player: Player, counter: Counter) -> bool:
    return player.counts[counter.field] > max(counter.low, 0)
