"""A whole game in one folder: roll, then keep the face or pass. Exactly 20 wins."""

from msgspec.structs import replace

from companion.engine.display import Counter, Scene, Standing
from companion.engine.errors import Illegal
from companion.engine.game import Game, Statistic, Verb
from companion.engine.messages import Message
from companion.engine.options import plain
from companion.engine.state import Decision, State
from companion.engine.turns import open_turn, win

GOAL = 20


class Scores(State, frozen=True, kw_only=True):
    stars: tuple[int, ...] = ()


def roll(state, call):
    rolled = call.roll(state, state.turn, "stars")
    call.tell_roll(state, rolled, "event.roll")
    return replace(state, roll=rolled, pending=(Decision("decide", state.turn),))


def keep(state, call):
    if total(state) > GOAL:
        raise Illegal("T1", "twenty.too_many")
    call.tell(state, state.turn, "gain", "twenty.keeps", n=total(state))
    state = GAME.correct(state, state.turn, "stars", total(state), call)
    return state if state.winner else pass_(state, call)


def pass_(state, call):
    return GAME.begin_turn(state, state.seats_after(state.turn)[0], call)


def total(state):
    return state.stars[state.turn - 1] + state.roll.face


VERBS = {
    "roll": Verb(roll, "roll [FACE]", ("roll",)),
    "keep": Verb(keep, "keep", ("decide",)),
    "pass": Verb(pass_, "pass", ("decide",)),
}


class Twenty(Game):
    id = "twenty"
    seats = range(2, 4)
    state_type = Scores
    verbs = VERBS
    statistics = (Statistic("keeps", event="gain"),)

    def set_up(self, state, call):
        return replace(state, stars=(0,) * len(state.names))

    def begin_turn(self, state, seat, call):
        return replace(open_turn(state, seat, call), pending=(Decision("roll", seat),))

    def options(self, state, viewer):
        if state.prompt == "roll":
            return [plain(state.turn, "roll", Message("option.roll"), faces=1)]
        verbs = ("keep", "pass") if total(state) <= GOAL else ("pass",)
        return [plain(state.turn, verb, Message(f"twenty.{verb}")) for verb in verbs]

    def counters(self, state):
        return (Counter("stars", Message("twenty.stars"), "sparkle", 0, GOAL),)

    def counts(self, state, seat):
        return {"stars": state.stars[seat - 1]}

    def correct(self, state, seat, field, value, call):
        state = replace(state, stars=(*state.stars[: seat - 1], value, *state.stars[seat:]))
        return win(state, seat, Message("twenty.title"), call) if value == GOAL else state

    def scene(self, state):
        standings = tuple(Standing({"stars": stars}) for stars in state.stars)
        question = Message("twenty.question", name=state.name(state.turn))
        return Scene({}, standings, Message("twenty.title"), question)


GAME = Twenty()
