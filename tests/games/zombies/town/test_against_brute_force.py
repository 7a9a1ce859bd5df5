"""The town's geometry, held against plain searches over the tiles' printed letters."""

from itertools import product
from random import Random

import pytest

from companion.engine.errors import Refusal
from tests.support.rules import Story

SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def letters(story, tile, spot, degrees):
    """Each square's letter, and the square that its door opens on."""
    rows = [list(row) for row in story.state.packs.tiles[tile].squares.split("/")]
    for _ in range(degrees // 90):
        rows = [list(row) for row in zip(*rows[::-1], strict=True)]
    x, y = 3 * spot[0], 3 * spot[1]
    south = SIDES[(2 + degrees // 90) % 4]
    doorstep = (x + south[0], y + south[1]) if rows[1][1] == "D" else (x, y)
    return {(x + c - 1, y + 1 - r): (rows[r][c], doorstep) for r, c in product(range(3), repeat=2)}


def whole_map(story):
    return {
        at: square
        for laid in story.state.town.tiles
        for at, square in letters(story, laid.tile, laid.spot, laid.degrees).items()
    }


def fits(laid, new, spot):
    x, y = 3 * spot[0], 3 * spot[1]
    meetings = [
        (new[x + dx, y + dy][0] == "r", laid[x + 2 * dx, y + 2 * dy][0] == "r")
        for dx, dy in SIDES
        if (x + 2 * dx, y + 2 * dy) in laid
    ]
    return (x, y) not in laid and (True, True) in meetings and all(a == b for a, b in meetings)


def can_step(laid, a, b):
    if b not in laid:
        return False
    (mine, my_door), (theirs, their_door) = laid[a], laid[b]
    if mine in "BD" and theirs in "BD":
        return my_door == their_door
    return (mine, theirs) == ("r", "r") or ("D", b) == laid[a] or ("D", a) == laid[b]


def reach(laid, here, steps):
    beside = ((here[0] + dx, here[1] + dy) for dx, dy in SIDES)
    onward = (there for there in beside if steps and can_step(laid, here, there))
    return {here}.union(*(reach(laid, there, steps - 1) for there in onward))


def accepted(story, command):
    try:
        return bool(story.judged(command))
    except Refusal:
        return False


def growing_town(seed):
    story, random = Story("zombies Eva Leo map=on kills_to_win=1"), Random(seed)
    while story.state.prompt == "tile":
        yield story, random
        story.do(random.choice([o for o in story.options() if o.startswith("tile")]))
        story.do("put pawn 1 0 0; set turn 1")


@pytest.mark.parametrize("seed", range(4))
def test_placements(seed):
    for story, random in growing_town(seed):
        laid, tile = whole_map(story), random.choice(story.state.town.deck)
        spots = [each.spot for each in story.state.town.tiles]
        near = {(x + dx, y + dy) for x, y in spots for dx, dy in SIDES}
        legal = set()
        for spot, degrees in product(sorted(near), (0, 90, 180, 270)):
            new = letters(story, tile, spot, degrees)
            command = f"tile {tile} {spot[0]} {spot[1]} {degrees}"
            assert accepted(story, command) == fits(laid, new, spot), command
            legal |= {_look(new)} if fits(laid, new, spot) else set()
        offered = [o.split()[2:] for o in story.options() if o.startswith(f"tile {tile} ")]
        looks = [_look(letters(story, tile, (int(x), int(y)), int(d))) for x, y, d in offered]
        assert sorted(looks) == sorted(legal)


@pytest.mark.parametrize("seed", range(4))
def test_paths(seed):
    for story, random in growing_town(seed):
        before = story.outcome
        story.do(next(o for o in story.options() if o.startswith("tile")))
        laid, steps = whole_map(story), random.randint(1, 6)
        here = random.choice([at for at, (letter, _) in laid.items() if letter != "."])
        if story.state.turn == 1:
            story.do(f"put pawn 1 {here[0]} {here[1]}; roll {steps}")
            walks = {
                o.at for o in story.referee.options(story.state, 1) if o.path[0].value == "walk"
            }
            assert walks == reach(laid, here, steps) - {here}
        story.outcome = before


def _look(squares):
    return tuple(sorted((at, letter) for at, (letter, _) in squares.items()))
