"""`pace=quick`, and the item that the box doesn't know."""

from companion.engine.errors import NotYours
from tests.support.rules import Story


def at(story):
    return story["turn"], story["prompt"]


def test_the_zombies_roll_ends_the_turn_and_says_who_moves_them():
    story = Story("zombies Ana Ben Cruz pace=quick").do("play 1 paralysis 2; roll 3; horde 2")
    assert at(story) == (3, "start")
    assert "Ana moves 2 zombies" in story.told()
    assert at(story.do("set 3 life 1; fight 1; reroll; horde 1")) == (1, "start")
    assert at(story.do("play 1 marbles; use 1 marbles; roll 1; horde")) == (2, "start")


def test_the_turn_waits_for_a_hand_that_is_dealt_or_too_large():
    assert at(Story("zombies A B pace=quick cards=dealt").do("roll; horde")) == (1, "horde")
    story = Story("zombies A B pace=quick").do("set 1 hand 4; roll; horde")
    assert (at(story), at(story.do("discard"))) == ((1, "horde"), (2, "start"))


def test_the_quick_pace_needs_the_cardboard_and_leaves_simple_mode_alone():
    assert "on the table" in Story("zoob A B map=on").why_not("rule pace quick")
    assert at(Story("zoob A B pace=quick mode=simple").do("roll; roll", 1)) == (1, "free")
    story = Story("zoob A B").do("roll 3")
    assert story.breaks("roll") == "B4"
    assert at(story.do("rule pace quick; roll")) == (2, "land")


def test_the_roll_at_a_landing_is_the_next_players_and_ends_safety():
    story = Story("zoob A B C pace=quick").do("set 1 safe 1; set 2 building 1; roll 3")
    assert [seat for seat in (1, 2, 3) if "roll" in story.options(seat)] == [3]
    assert isinstance(story.refusal("roll", 1), NotYours)
    assert isinstance(story.refusal("land zoob", 3), NotYours)
    assert at(story.do("roll", 3)) == (3, "land")
    assert story.has(1, "safe") == (False,)
    assert at(story.do("set 1 building 1").do("roll", 3)) == (3, "land")


def armed(rules=""):
    story = Story(f"zombies Ana Ben hand_size=5 {rules}")
    return story.do(
        "play 1 other-item fight 2; play 1 other-item move 3; play 1 other-item fight 1"
    )


def test_unknown_items_add_up_unless_one_weapon_counts():
    assert armed().has(1, "items", "played") == (["other-item"] * 3, False)
    assert armed().do("roll 1; fight 1")["steps"] == 4
    assert armed().do("fight 1").has(1, "kills") == (1,)
    assert armed("one_weapon=yes").do("fight 1")["need"] == 1


def test_one_of_several_unknown_items_is_lost_and_death_takes_all():
    for lose in ("drop 1", "play 2 butter 1"):
        assert armed().do(f"{lose} other-item; fight 1")["need"] == 2
        assert armed().do(f"{lose} other-item fight 1; fight 1")["need"] == 1
        assert armed().do(f"{lose} other-item move 3; roll 1")["steps"] == 1
        assert armed().breaks(f"{lose} other-item move 2") == "Z23"
    dead = armed("hit_on=6").do("set 1 life 1; fight 1; reroll; horde; end; roll; horde; end")
    assert (dead.has(1, "items"), dead.do("roll 1")["steps"]) == (([],), 1)


def test_an_unknown_item_needs_real_cards_and_a_bonus_from_1_to_6():
    assert Story("zombies A B cards=dealt").breaks("play 1 other-item", 1) == "Z22"
    for wrong in ("fight", "fight 0", "move 7", "life 1", "fight 1 move 1"):
        Story("zombies A B").refusal(f"play 1 other-item {wrong}")
