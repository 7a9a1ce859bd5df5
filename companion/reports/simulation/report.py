"""What a batch of games showed, with 95% confidence intervals."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

from companion.engine.messages import Message
from companion.games import all_statistics
from companion.reports.simulation.games import GameResult

_Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    """A figure with its 95% confidence interval."""

    value: float
    low: float
    high: float


class ReportLine(NamedTuple):
    """One line of the report: a mean, or a share of the games."""

    key: str
    label: Message
    estimate: Estimate
    is_share: bool


def mean(values: Sequence[float]) -> Estimate:
    """A mean, by the normal approximation, which needs a few dozen games."""
    average = fmean(values)
    margin = _Z * stdev(values) / sqrt(len(values))
    return Estimate(average, max(average - margin, 0), average + margin)


def share(hits: int, tries: int) -> Estimate:
    """A share, with Wilson's interval, which holds near 0 and 1 too."""
    seen, spread = hits / tries, _Z**2 / tries
    centre = (seen + spread / 2) / (1 + spread)
    margin = sqrt(spread * seen * (1 - seen) + spread**2 / 4) / (1 + spread)
    return Estimate(seen, max(centre - margin, 0), min(centre + margin, 1))


def report(results: Sequence[GameResult], players: int) -> list[ReportLine]:
    def share_row(key: str, label: Message, hits: int) -> ReportLine:
        return ReportLine(key, label, share(hits, len(results)), True)

    def mean_row(key: str, label: str, values: list[int]) -> ReportLine:
        return ReportLine(key, Message(label), mean(values), False)

    rows = [
        mean_row("turns", "simulate.turns", [result.turns for result in results]),
        mean_row("commands", "simulate.commands", [result.commands for result in results]),
    ]
    for key in (statistic.key for statistic in all_statistics() if statistic.event):
        rows.append(mean_row(key, f"stats.{key}.mean", [r.figures.get(key, 0) for r in results]))
    winners = [result.winner for result in results]
    rows += [
        share_row(f"seat.{seat}", Message("simulate.seat", seat=seat), winners.count(seat))
        for seat in range(1, players + 1)
    ]
    goals = [result.goal.key for result in results if result.goal]
    rows += [
        share_row(f"goal.{key.rpartition('.')[2]}", Message(f"{key}.goal"), goals.count(key))
        for key in sorted(set(goals))
    ]
    return [*rows, share_row("unfinished", Message("simulate.unfinished"), winners.count(None))]
