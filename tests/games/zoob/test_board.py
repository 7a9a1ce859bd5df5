from itertools import product
from random import Random

import pytest

from companion.engine.packs import Pack
from companion.games.zoob.board import ends
from companion.games.zoob.content import ZoobPacks
from tests.support.rules import ENGLISH, Story


def board(spaces):
    return Pack("mine", "zoob", {"en": "Mine"}, {}, {"spaces": spaces})


def a_row(*more):
    """Four STARTs, then the given spaces, in one line."""
    row = [{"kind": "start", "seat": seat} for seat in (1, 2, 3, 4)] + list(more)
    return {f"s{x}": {"at": [x, 0], "to": [f"s{x - 1}"] * (x > 0), **s} for x, s in enumerate(row)}


def test_a_space_acts_with_no_land_to_enter():
    story = Story("zoob Eva Leo map=on").do("roll 1")
    assert story.options() == ["move a6", "move b7"]
    assert story.breaks("move c7") == "B4"
    assert "sees the board" in story.why_not("land piece red")
    story.do("move b7")
    assert (story.player(1)["pieces"]["red"], story.player(1)["at"], story["turn"]) == (1, "b7", 2)


def test_a_choice_is_asked_only_where_there_is_one():
    story = Story("zoob Eva Leo map=on").do("roll 3; move d7")
    assert story["turn"] == 2
    story.do("set 1 blue 1; roll 3; move d1")
    assert story.options() == ["choose 1 blue"]
    assert story.do("set 1 blue 0")["turn"] == 1


def test_only_a_complete_player_may_stop_short_on_finish():
    story = Story("zoob Eva Leo map=on").do("card 1 2 0 0 0 0; set 1 red 1; put 1 d5; roll 4")
    assert "move d4" in story.options()
    assert "move d4" not in story.options(1)
    assert story.do("move d4").has(1, "at") == ("d5",)
    assert story.breaks("move d4") == "B4"
    story.do("set 1 red 2; set turn 1; roll 4; move d4")
    assert story.player(1)["building"]


def test_with_no_exact_move_the_pawn_stays_put():
    story = Story("zoob Eva Leo map=on", packs=[board(a_row({"kind": "finish"}))]).do("roll 6")
    assert story.told()[1] == "Eva has no exact move, and stays put"
    assert (story["turn"], story.player(1)["at"]) == (2, "s0")


@pytest.mark.parametrize("seed", range(10))
def test_exact_moves_match_a_search_of_all_sequences(seed):
    random, names = Random(seed), "abcdef"
    links = {frozenset(random.sample(names, 2)) for _ in range(8)}
    spaces = {
        a: {"at": [x, 0], "kind": "nothing", "to": [b for b in names if {a, b} in links]}
        for x, a in enumerate(names)
    }
    packs = ZoobPacks((board(spaces),))
    for steps in range(1, 6):
        walks = (("a", *rest) for rest in product(names, repeat=steps))
        legal = (w for w in walks if all({*w[i : i + 2]} in links for i in range(steps)))
        assert set(ends(packs, "a", steps)) == {w[-1] for w in legal if len(set(w)) == len(w)}


def test_a_faulty_board_has_all_its_faults_named():
    spaces = a_row({"kind": "piece"}) | {"lost": {"at": [0, 0], "kind": "zoob", "to": ["s11"]}}
    found = {(p.path[1:], ENGLISH(p.text)[:22]) for p in ZoobPacks.problems(board(spaces), ())}
    assert found == {
        (("s4",), 'A space of kind "piece'),
        (("lost", "at"), "“s0” is already drawn "),
        (("lost", "to"), "“s11” is unknown. Did "),
        ((), "A board needs a space "),
        (("lost",), "This space is unreacha"),
    }
