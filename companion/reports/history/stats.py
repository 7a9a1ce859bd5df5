"""Each player's record over many games."""

from collections.abc import Iterable

from msgspec import Struct

from companion.reports.history.dice import DiceRecord, game_dice
from companion.reports.history.transcript import transcript
from companion.storage.archive import Archive

_KILLS = "kills"


class PlayerStats(Struct):
    """`kills` adds up what that counter stood at when each game was left."""

    name: str
    games: int = 0
    finished: int = 0
    wins: int = 0
    kills: int = 0
    deaths: int = 0
    box_dice: DiceRecord = DiceRecord()
    real_dice: DiceRecord = DiceRecord()


def stats(archive: Archive, numbers: Iterable[int]) -> list[PlayerStats]:
    """The most wins first. A name is the same player in every game, whatever its case."""
    players: dict[str, PlayerStats] = {}
    for number in numbers:
        stored, told = archive.stored(number), transcript(archive, number)
        game = archive.referees[stored.kind].game
        state = archive.state(stored)
        box, real = game_dice(told, real=False), game_dice(told, real=True)
        deaths = [event.seat for event in told.standing_events() if event.kind == "death"]
        for seat, name in enumerate(stored.names, 1):
            player = players.setdefault(name.casefold(), PlayerStats(name))
            player.games += 1
            player.finished += stored.winner is not None
            player.wins += stored.winner == seat
            player.kills += game.counts(state, seat).get(_KILLS, 0)
            player.deaths += deaths.count(seat)
            player.box_dice += box[seat - 1]
            player.real_dice += real[seat - 1]
    return sorted(players.values(), key=lambda p: (-p.wins, -p.kills, p.name.casefold()))
