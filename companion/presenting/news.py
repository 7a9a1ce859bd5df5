"""What is announced, and to whom."""

from collections.abc import Sequence
from itertools import takewhile

from companion.engine.display import Badge
from companion.engine.events import Event
from companion.engine.messages import Message
from companion.engine.view import Player, View


def announcement(game: View, events: Sequence[Event]) -> list[Message]:
    """What is read out after a command: all that it did, and what is asked next."""
    return [*(event.text for event in events), game.scene.question]


def urgent(events: Sequence[Event]) -> list[Message]:
    """What the whole table must hear of a command, before anything else."""
    return [event.text for event in events if event.aloud or event.victim]


def notices(game: View, log: Sequence[Event], latest: Sequence[Event]) -> list[Message]:
    """What must not be missed. A seat keeps what was done to it until its own next roll."""
    if game.you is None:
        return urgent(latest)
    since = takewhile(lambda event: not (event.roll and event.seat == game.you), reversed(log))
    suffered = [event for event in since if event.victim == game.you][::-1]
    return [
        event.text for event in (*suffered, *(e for e in latest if e.aloud and e not in suffered))
    ]


def notes(game: View, events: Sequence[Event]) -> list[Message]:
    """The small print beside a name and a die, the most important first."""
    reminders, new_turn = game.scene.reminders, game.roll is None
    found = [reminder for reminder in reminders if reminder.params]
    near = tuple(p.name for p in game.players if p.standing.near_win and not p.gone)
    if near and new_turn:
        found.append(Message("offer.near_win", names=near, n=len(near)))
    found += reversed([e.text for e in events if _is_news(e, game)])
    if new_turn and (own := game.player(game.actor).standing.badges):
        found.append(Message("offer.list", all=tuple(badge.label for badge in own)))
    # A reminder that names nothing is the same in every turn, so each round shows another.
    if routine := [reminder for reminder in reminders if not reminder.params]:
        found.append(routine[(game.serial - 1) // len(game.players) % len(routine)])
    return found if reminders else [*found, game.scene.question]


def badges(game: View, player: Player) -> list[Badge]:
    """All that is said beside a player's name."""
    if player.gone:
        return [Badge(Message("offer.badge.gone")), *player.standing.badges]
    near_win = player.standing.near_win and not game.winner
    return [Badge(Message("offer.badge.near_win"), "flag")] * near_win + [*player.standing.badges]


def is_called(game: View) -> bool:
    """Whether the seat that looks must act now."""
    return not game.winner and game.you == game.actor


def is_waiting(game: View) -> bool:
    """Whether whoever looks can only wait: for bots, or for another seat."""
    people = {player.seat for player in game.people} & set(game.awaited)
    return not game.winner and (game.you not in people if game.you else not people)


def _is_news(event: Event, game: View) -> bool:
    """The name and the die tell of a new turn and of the last roll, and `urgent` has its own."""
    if urgent([event]) or event.kind == "turn" or event.text.key == "event.new":
        return False
    return event.roll is None or event.roll != game.roll
