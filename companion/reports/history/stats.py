"""Each player's record over many games."""

from collections.abc import Iterable

from msgspec import Struct

from companion.engine.line import name_key
from companion.games import all_statistics
from companion.reports.history.dice import DiceRecord, game_dice
from companion.reports.history.transcript import transcript
from companion.storage.archive import Archive


class PlayerStats(Struct):
    """One player's record. `figures` has the sum of each game's statistics, by their keys."""

    name: str
    figures: dict[str, int]
    bot: bool = False
    games: int = 0
    finished: int = 0
    wins: int = 0
    box_dice: DiceRecord = DiceRecord()
    real_dice: DiceRecord = DiceRecord()


def stats(archive: Archive, numbers: Iterable[int]) -> list[PlayerStats]:
    """Each player's record, by wins and then by counters. Bots come last, apart from namesakes."""
    players: dict[tuple[str, bool], PlayerStats] = {}
    statistics = all_statistics()
    zeros = {key: 0 for key, _ in statistics}
    for number in numbers:
        stored, played = archive.stored(number), transcript(archive, number)
        game, state = archive.referees[stored.kind].game, archive.state(stored)
        box, real = game_dice(played, real=False), game_dice(played, real=True)
        for seat, name in enumerate(stored.names, 1):
            bot = seat in state.rules.bots
            player = players.setdefault((name_key(name), bot), PlayerStats(name, dict(zeros), bot))
            player.games += 1
            player.finished += stored.winner is not None
            player.wins += stored.winner == seat
            player.box_dice += box[seat - 1]
            player.real_dice += real[seat - 1]
            counts = game.counts(state, seat)
            for key, event in game.statistics:
                player.figures[key] += played.tally(event)[seat] if event else counts[key]

    def rank(player: PlayerStats) -> tuple[bool, int, list[int], str]:
        counters = [-player.figures[key] for key, event in statistics if not event]
        return player.bot, -player.wins, counters, player.name.casefold()

    return sorted(players.values(), key=rank)
