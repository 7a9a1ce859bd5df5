"""A player that sees only its own seat's view: it collects what its card lacks, then builds."""

from itertools import accumulate
from random import Random

from companion.engine.dice import FACES
from companion.engine.game import BotMove
from companion.engine.options import Option
from companion.engine.view import View
from companion.games.zoob.board import ends
from companion.games.zoob.content import ZoobPacks

BEATS_TO_JOIN_A_PIECE = 3
_PATIENCE = 0.8


def collector(view: View, random: Random) -> BotMove | None:
    if not (view.you and view.secret and view.secret.fields["card"]):
        return None
    if built := next((option for option in view.options if option.path[0].value == "built"), None):
        pieces = sum(view.player(view.you).counts.values())
        return BotMove(built.command, BEATS_TO_JOIN_A_PIECE * pieces + random.randrange(pieces + 1))
    if not view.options:
        return None
    wants = _Wants(view, view.you, view.secret.fields["card"])
    worth = wants.move if view.prompt == "move" else wants.choice
    scored = [(worth(option), random.random(), option.command) for option in view.options]
    return BotMove(max(scored)[2])


class _Wants:
    """What the bot's card still needs, and so what each option is worth."""

    def __init__(self, view: View, seat: int, card: dict[str, int]) -> None:
        assert isinstance(view.packs, ZoobPacks)
        self.packs = view.packs
        held = view.player(seat).counts
        self.lacking = {colour for colour, need in card.items() if held[colour] < need}
        self.spare = {colour for colour, need in card.items() if held[colour] > need}
        left = view.scene.fields["left"] or dict.fromkeys(card, view.scene.fields["box"])
        self.in_box = {colour for colour in self.lacking if left[colour]}
        rivals = [p for p in view.players if p.seat != seat and not p.standing.fields["safe"]]
        self.victims = {p.seat for p in rivals if any(p.counts.values())}
        self.holders = {p.seat for p in rivals if any(p.counts[c] for c in self.lacking)}

    def move(self, option: Option) -> float:
        """What the space gives now, and most of what the next roll can expect from there."""
        if option.at is None:
            return 0
        name = option.path[1].value
        hopes = [max(map(self._gives, ends(self.packs, name, face)), default=0) for face in FACES]
        if not self.lacking:
            # FINISH needs no exact roll then.
            hopes = list(accumulate(hopes, max))
        return self._gives(name) + _PATIENCE * sum(hopes) / len(FACES)

    def _gives(self, name: str) -> float:
        space = self.packs.spaces[name]
        robs = space.kind == "take" or space.seat
        victims = self.victims & {space.seat} if space.seat else self.victims
        if not self.lacking:
            return {"finish": 9, "zoob": 0.3, "swap": -9 * (not self.spare)}.get(space.kind, 0)
        if space.colour in self.in_box or (space.kind == "free" and self.in_box):
            return 1
        if robs and victims:
            return 1.4 if victims & self.holders else 0.4
        if space.kind == "swap" and victims:
            return (1 if self.holders else 0) if self.spare else -1
        return 0

    def choice(self, option: Option) -> float:
        """What a choice is worth. Its last colour is gained; a swap first names the one given."""
        colours = [step.value for step in option.path if step.kind == "colour"]
        gains = bool(colours) + 4 * any(colour in self.lacking for colour in colours[-1:])
        return gains + 2 * any(colour in self.spare for colour in colours[:-1])
