"""How well the bots play, and that their games end."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import Figure
from companion.games import installed_games
from companion.reports.simulation.batch import Batch, play_all

DUELS = 500
GAMES = 1000
WIN_RATES = {"zombies": 97, "zoob": 85}


def measure() -> list[Figure]:
    with TemporaryDirectory() as no_packs:
        return [figure for game in WIN_RATES for figure in _measure(game, Path(no_packs))]


def _measure(game: str, packs: Path) -> list[Figure]:
    duel = Batch(game, 2, (), packs, against_random=True)
    won = sum(r.winner == duel.bot_seat(i) for i, r in enumerate(play_all(duel, DUELS)))
    sizes = installed_games()[game].seats
    batches = (Batch(game, players, (), packs, seed=players) for players in sizes)
    count = -(-GAMES // len(sizes))
    results = [result for batch in batches for result in play_all(batch, count)]
    ended = sum(result.winner is not None for result in results)
    checked = f"{sum(result.commands for result in results)} commands checked"
    return [
        Figure(
            f"{game}: a bot beats a random player",
            100 * won / DUELS,
            "%",
            at_least=WIN_RATES[game],
            detail=f"{won} of {DUELS}",
        ),
        Figure(f"{game}: bots' games with a winner", ended, at_least=len(results), detail=checked),
    ]
