from fractions import Fraction

import pytest

from companion.games.zombies.advice import chance_of_dying
from tests.support.rules import ENGLISH, Story


def walking(rules=""):
    return Story(f"zombies Eva Leo {rules}").do("roll 4")


@pytest.mark.parametrize(("face", "need"), [(1, 3), (2, 2), (3, 1), (4, None), (6, None)])
def test_four_kills(face, need):
    story = walking().do(f"fight {face}")
    assert (story["need"], story.player(1)["kills"]) == (need, int(need is None))


def test_bullets_are_all_or_none_and_nobody_leaves():
    story = walking("start_bullets=2").do("fight 1")
    assert story.breaks("shoot") == story.breaks("horde") == "Z15"
    assert story.options()[0] == "reroll"
    story.do("reroll 2; shoot")
    assert (story.has(1, "life", "bullets", "kills"), story["steps"]) == ((2, 0, 1), 4)


@pytest.mark.parametrize(
    ("loss", "kept"), [("half-up", 2), ("half-down", 3), ("none", 5), ("all", 0)]
)
def test_death_costs_kills_items_and_the_move(loss, kept):
    story = walking(f"death_loss={loss} start_life=1").do(
        "set 1 kills 5; play 1 axe; fight 1; reroll"
    )
    assert story.has(1, "life", "kills", "items") == (0, kept, [])
    assert (story["prompt"], story["steps"]) == ("dead", 0)
    assert story.breaks("fight") == "Z16"


def test_dying_at_the_start_keeps_the_draw_and_the_next_turn_revives():
    story = Story("zombies Eva Leo").do(
        "play 1 other; set 1 life 1; set 1 bullets 8; fight 1; reroll"
    )
    assert story.do("horde 2").has(1, "hand", "life") == (3, 0)
    assert story.do("end; roll 1; horde 1; end").has(1, "life", "bullets") == (3, 3)


def test_a_correction_revives_without_changing_the_prompt():
    story = walking("start_life=1").do("fight 1; reroll; add 1 life 2; set 1 bullets 1")
    assert story["prompt"] == "dead"
    assert story.do("set turn 1").has(1, "life", "bullets") == (2, 1)


def test_the_last_life_can_buy_a_roll():
    story = walking("last_life=stands start_life=1").do("fight 1; reroll 2")
    assert (story["prompt"], story.player(1)["life"]) == ("lost", 0)
    assert story.do("reroll")["prompt"] == "dead"


def test_an_ambushed_player_fights_and_may_die_in_anothers_turn():
    story = walking().do("set 2 life 1; ambush 2 1")
    assert (story["turn"], story["actor"]) == (1, 2)
    assert story.refusal("shoot", seat=1).code == "not-yours"
    assert story.breaks("ambush 1") == "Z15"
    story.do("reroll", seat=2)
    assert (story["prompt"], story["steps"], story.player(2)["life"]) == ("move", 4, 0)
    assert story.breaks("ambush 2") == "Z16"


def test_a_bonus_is_for_one_roll_and_a_lasting_one_for_all():
    story = walking().do("set 1 fight_bonus -2; fight 2; bonus 3")
    assert story["die"]["sum"] == "2 - 2 bonus + 3 card = 3"
    assert story.do("reroll 2")["need"] == 4
    assert story.do("set 1 fight_bonus 2")["prompt"] == "move"
    assert story.do("set 2 move_bonus -6; horde 1; end; roll 5")["steps"] == 0


def test_guts_follow_natural_faces_and_set_the_hand_size():
    story = walking("packs=school,corps").do("fight 1; reroll 1; shoot; fight enhanced 4")
    assert (story.player(1)["guts"], story["need"]) == (1, 1)
    assert story.do("reroll 5; horde 1").breaks("end") == "Z27"
    assert story.do("set turn 1; set 1 guts 5; fight 6").player(1)["guts"] == 5
    assert story.do("ambush 1 1; reroll").player(1)["guts"] == 3


def dying_by_enumeration(story, command):
    """Try every face with the real rules; after it, shoot if possible, else roll again."""
    before, chance = story.outcome, Fraction(0)
    for face in range(1, 7):
        story.outcome = before
        story.do(f"{command} {face}")
        if story.state.prompt == "lost" and "shoot" not in story.options():
            chance += dying_by_enumeration(story, "reroll") / 6
        else:
            chance += Fraction(story.state.prompt == "dead", 6)
    story.outcome = before
    return chance


@pytest.mark.parametrize("rules", ["hit_on=6", "hit_on=6 last_life=stands", "preset=english"])
@pytest.mark.parametrize("cards", ["", "play 1 shotgun;", "play 1 axe; anyway play 1 shotgun;"])
@pytest.mark.parametrize(("life", "bullets"), [(1, 0), (2, 1), (3, 0)])
def test_advice_is_the_exact_chance_of_dying(rules, cards, life, bullets):
    story = walking(f"{rules} start_life={life} start_bullets={bullets}")
    story.do(f"{cards} anyway play 1 first-aid; fight 1")
    assert chance_of_dying(story.state) == dying_by_enumeration(story, "reroll")
    assert chance_of_dying(story.state, 1) == dying_by_enumeration(story, "use 1 first-aid")


def hints(story):
    options = story.referee.options(story.state, None)
    return {option.command: ENGLISH(option.hint) for option in options if option.hint}


def test_advice_is_off_until_asked_for():
    story = walking("start_bullets=1").do("fight 3")
    assert hints(story) == {}
    assert hints(story.do("rule advice on")) == {
        "shoot": "0% death",
        "reroll": "11% death (1/9)",
    }


def test_a_kill_is_told_with_the_new_total():
    assert walking().do("set 1 kills 6; fight 6").outcome.events[-1].text.params["n"] == 7


def test_the_advice_on_a_first_aid_kit_counts_its_one_free_roll():
    story = walking("advice=on start_life=1 start_bullets=0").do("play 1 first-aid; fight 1")
    assert hints(story)["use 1 first-aid"] == "50% death (1/2)"
