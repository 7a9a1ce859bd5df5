"""`teach`: who is taught, and what they have read. It is no move, so it is in no journal."""

from msgspec.structs import replace

from companion.engine.line import Line
from companion.engine.messages import Message
from companion.packs.lessons import lessons_of
from companion.storage.learners import Learner, Learners
from companion.table.position import Position


def learner_name(position: Position, seat: int | None) -> str | None:
    """A seat's lessons go with its player's name, since seats change from game to game."""
    return position.state.name(seat) if seat else None


def teach(learners: Learners, position: Position, seat: int | None, line: Line) -> None:
    """`teach on`, `off`, `again` (from the beginning) or `read LESSON…`, for whoever sends it."""
    game, name = position.stored.kind, learner_name(position, seat)
    learner = learners.get(game, name)
    match line.choice(Message("what.value"), ("on", "off", "again", "read")):
        case "again":
            learner = Learner(on=True)
        case "read":
            read = {line.choice(Message("what.lesson"), lessons_of(game))}
            while line:
                read.add(line.choice(Message("what.lesson"), lessons_of(game)))
            learner = replace(learner, known=learner.known | read)
        case word:
            learner = replace(learner, on=word == "on")
    line.finish()
    learners.put(game, name, learner)
