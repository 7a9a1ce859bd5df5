import pytest

from companion.engine.packs import Pack
from tests.support.rules import Story


def test_a_known_card_sends_the_extras_back_by_itself():
    story = Story("zoob Eva Leo").do("card 1 0 0 2 1 0; set 1 yellow 4; set 1 red 1; roll 1")
    assert story.view(1)["secret"]["missing"]["blue"] == 1
    story.do("land finish")
    assert story.has(1, "safe", "building") == (True, False)
    story.do("roll 1; land nothing; add 1 blue 1; roll 1; land finish")
    assert story.has(1, "building") == (True,)
    assert story.referee.view(story.state, None).player(1).standing.near_win
    assert story["box"] == 34
    assert story.do("roll 1; land nothing")["turn"] == 2
    assert story.breaks("set turn 1") == "B14"
    assert story.breaks("built 2") == "B15"
    assert story.do("built 1")["winner"] == 1


def test_an_unknown_card_is_asked_about():
    story = Story("zoob Eva Leo").do("set 1 green 2; roll 1; land finish")
    assert story.options() == ["ready", "return green", "wait"]
    assert story.breaks("return red") == "B12"
    assert story.do("return green").breaks("wait") == "B12"
    assert story.do("ready").player(1)["pieces"]["green"] == 1


def test_a_wild_creation_wins_the_race_only_with_a_name():
    story = Story("zoob Eva Leo").do("card 1 1 0 0 0 0 WILD; set 1 red 1; roll 1; land finish")
    story.do("set 2 red 1; roll 1; land finish; ready")
    assert (story["prompt"], story.options()) == ("race", ["built 1 -", "built 2"])
    assert story.breaks("built 1") == "B16"
    assert story.do("built 1 Moon crab").told() == ["Eva wins: “Moon crab” is built"]


def test_a_card_is_seen_only_by_its_seat():
    one, other = (Story("zoob Eva Leo").do(f"card 1 {c}") for c in ("1 2 3 0 0", "0 0 0 4 4 wild"))
    assert one.outcome.public == "card 1"
    assert (one.sent(), one.sent(2)) == (other.sent(), other.sent(2))
    assert one.view(1)["secret"]["card"] == {
        "red": 1,
        "silver": 2,
        "yellow": 3,
        "blue": 0,
        "green": 0,
    }
    assert one.refusal("card 1 1 1 1 1 1", seat=2).code == "not-yours"


@pytest.mark.parametrize("split", ["1,9,9,9,9", "0,0,0,0,30", "2,2,2,2,2", "1,0,1,1,1"])
def test_our_own_cards_can_all_be_met_at_once(split):
    for seed in range(20):
        story = Story(f"zoob A B C D cards=dealt pieces={split}", str(seed))
        cards = [story.view(seat)["secret"] for seat in (1, 2, 3, 4)]
        assert all(c["wild"] and c["title"].startswith("Our own") for c in cards)
        assert all(sum(card["card"].values()) for card in cards)
        for colour, left in story["left"].items():
            assert sum(card["card"][colour] for card in cards) <= left


def test_the_owners_cards_are_dealt_unless_the_pieces_fall_short():
    cards = {"ant": {"title": "Ant", "red": 1}, "bee": {"title": "Bee", "blue": 2}}
    pack = Pack("mine", "zoob", {"en": "Mine"}, {}, {"cards": cards | {"big": {"red": 9}}})
    for seed in range(10):
        story = Story("zoob Eva Leo cards=dealt pieces=3,3,3,3,3", str(seed), [pack])
        assert {story.view(seat)["secret"]["title"] for seat in (1, 2)} == {"Ant", "Bee"}
    assert story.breaks("card 1 1 0 0 0 0") == "B3"


def test_a_card_told_on_finish_settles_the_claim():
    story = Story("zoob Eva Leo").do("set 1 red 3; roll 1; land finish; card 1 1 0 0 0 0")
    assert (story.has(1, "building"), story["box"], story["turn"]) == ((True,), 36, 2)
