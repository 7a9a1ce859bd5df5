"""The table's own commands: it may put right or overrule anything."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from companion.engine.call import Call
from companion.engine.display import Counter
from companion.engine.errors import Illegal, NotYours
from companion.engine.events import Event, EventKind
from companion.engine.game import Game, S, Verb
from companion.engine.messages import Message
from companion.engine.options import Form, seat_field
from companion.engine.setup import check_rules
from companion.engine.turns import open_turn, win

_MAX_CHANGE = 999


def set_(game: Game[S], state: S, call: Call) -> S:
    if call.line.takes("turn"):
        seat = call.seat(state)
        call.tell(state, seat, "correction", "event.set_turn")
        return _begin_turn(game, state, seat, call)
    seat = call.seat(state)
    counter = _counter(game, state, call)
    value = call.line.number(counter.label, counter.low, counter.high)
    return _correct(game, state, seat, counter, value, call)


def add(game: Game[S], state: S, call: Call) -> S:
    if call.sender is not None and not state.simple:
        raise NotYours("refusal.table_only", verb="add")
    seat = call.own_seat(state)
    counter = _counter(game, state, call)
    change = call.line.number(Message("what.change"), -_MAX_CHANGE, _MAX_CHANGE)
    value = game.counts(state, seat)[counter.field] + change
    if not counter.low <= value <= counter.high:
        raise Illegal(
            None,
            "refusal.past_limit",
            what=counter.label,
            value=value,
            low=counter.low,
            high=counter.high,
        )
    return _correct(game, state, seat, counter, value, call)


def declare_winner(game: Game[S], state: S, seat: int, call: Call) -> S:
    return win(state, seat, Message("win.declared"), call)


def change_rule(game: Game[S], state: S, call: Call) -> S:
    known = {rule.key: rule for rule in game.house_rules}
    rule = known[call.line.choice(Message("what.rule"), known)]
    if rule.fixed:
        raise Illegal(None, "refusal.rule_fixed", key=rule.key)
    value = rule.read(call.line.word(Message("what.value")))
    text = Message("event.rule", rule=rule.label, value=rule.value_label(value))
    call.events.append(Event("correction", text))
    if value == getattr(state.rules, rule.key):
        return state
    rules = replace(state.rules, **{rule.key: value})
    check_rules(rules, len(state.names))
    return game.rule_changed(replace(state, rules=rules), rule.key, call)


def leave(game: Game[S], state: S, seat: int, call: Call) -> S:
    call.tell(state, seat, "correction", "event.leave")
    state = replace(state, gone=(*state.gone, seat))
    if len(state.seats) == 1:
        state = win(state, state.seats[0], Message("win.last_left"), call)
    elif state.simple and seat == state.turn:
        state = open_turn(state, state.seats_after(seat)[0], call)
    return game.player_left(state, seat, call)


class SeatCommand(NamedTuple):
    """A command of every game whose one argument is a seat, which the table may send for anyone.

    Its words are `form.VERB` and `help.VERB`. With `for_seats`, a player may send their own.
    """

    verb: str
    act: Callable[[Game[Any], Any, int, Call], Any]
    for_seats: bool = False

    def as_verb(self, game: Game[S]) -> Verb[S]:
        return Verb(
            lambda state, call: self.act(game, state, call.own_seat(state), call),
            f"{self.verb} SEAT",
            owner="named" if self.for_seats else "table",
        )


SEAT_COMMANDS = (SeatCommand("leave", leave), SeatCommand("win", declare_winner))


def verbs(game: Game[S]) -> Mapping[str, Verb[S]]:
    return {
        "set": Verb(partial(set_, game), "set SEAT FIELD N | set turn SEAT", owner="table"),
        "add": Verb(partial(add, game), "add SEAT FIELD N", owner="named"),
        "rule": Verb(partial(change_rule, game), "rule KEY VALUE", owner="table"),
        **{command.verb: command.as_verb(game) for command in SEAT_COMMANDS},
    }


def forms(game: Game[S], state: S, viewer: int | None) -> list[Form]:
    """Counters and house rules describe their own `set`, `add` and `rule` commands."""
    if viewer:
        own = (command.verb for command in SEAT_COMMANDS if command.for_seats)
        return [Form(f"{verb} {viewer}", Message(f"form.{verb}"), ()) for verb in own]
    seats = state.seats_after(state.turn)
    who = (seat_field(state, seats),)
    next_up = seat_field(state, [s for s in seats if state.simple or game.takes_turns(state, s)])
    return [
        *([Form("set turn", Message("form.set_turn"), (next_up,))] if next_up.choices else []),
        *(Form(command.verb, Message(f"form.{command.verb}"), who) for command in SEAT_COMMANDS),
    ]


def _begin_turn(game: Game[S], state: S, seat: int, call: Call) -> S:
    return open_turn(state, seat, call) if state.simple else game.begin_turn(state, seat, call)


def _counter(game: Game[S], state: S, call: Call) -> Counter:
    known = {counter.field: counter for counter in game.counters(state)}
    return known[call.line.choice(Message("what.counter"), known)]


def _correct(game: Game[S], state: S, seat: int, counter: Counter, value: int, call: Call) -> S:
    old = game.counts(state, seat)[counter.field]
    # In simple mode this is how the game is played, and no slip.
    if state.simple:
        kind: EventKind = "gain" if value >= old else "loss"
        call.tell(state, seat, kind, "event.count", what=counter.label, old=old, new=value)
    else:
        call.tell(state, seat, "correction", "event.set", what=counter.label, old=old, new=value)
    return game.correct(state, seat, counter.field, value, call)
