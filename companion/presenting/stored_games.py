"""The stored games, to go on with or to delete."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from companion.engine.messages import Message
from companion.presenting.choices import Choice, Menu, confirmed, folder
from companion.storage.archive import GameSummary

_A_PAGE = 15


def stored_games(games: Sequence[GameSummary], running: int | None) -> Menu:
    """The latest first. Any but the running one can be deleted."""

    def deletion(game: GameSummary) -> Choice:
        choice = replace(stored_game(game), command=f"delete {game.number}", does=None)
        question = Message("offer.delete.sure", number=game.number, names=game.names)
        return confirmed(choice, question)

    choices = _paged(games, partial(stored_game, running=running))
    if others := [game for game in games if game.number != running]:
        choices.append(folder(Message("offer.delete"), partial(_paged, others, deletion)))
    return Menu(
        Message("offer.stored_games"), tuple(choices), min(1, len(games) - 1) if games else None
    )


def stored_game(game: GameSummary, running: int | None = None) -> Choice:
    """A stored game to go on with, and what tells it from others of the same people."""
    when = (
        Message("offer.stored_running")
        if game.number == running
        else (game.date or "").replace("T", " ")
    )
    about = tuple(filter(None, [game.standing(), when]))
    return Choice(
        Message("offer.stored_game", number=game.number, game=game.title),
        f"resume {game.number}",
        icon="tick" if game.number == running else None,
        help=Message("offer.stored_about", names=game.names, standing=about),
        does=Message("offer.play_on"),
    )


def _paged(games: Sequence[GameSummary], choice: Callable[[GameSummary], Choice]) -> list[Choice]:
    """The older ones are in folders, so that none is many presses away."""
    pages = [games[start : start + _A_PAGE] for start in range(0, len(games), _A_PAGE)]
    older = (
        folder(
            Message("offer.stored_older", first=page[0].number, last=page[-1].number),
            partial(map, choice, page),
        )
        for page in pages[1:]
    )
    return [*map(choice, games[:_A_PAGE]), *older]
