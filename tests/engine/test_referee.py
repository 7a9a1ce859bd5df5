import pytest

from companion.engine.errors import Refusal
from tests.support.rules import ENGLISH, Story


@pytest.mark.parametrize(
    "command",
    [
        "roll",
        "play 1 axe",
        "set 2 life 5",
        "add 2 life 1",
        "win 2",
        "leave 1",
        "rule hit_on 2",
        "anyway play 2 axe",
        "ambush 1",
        "drop 1 axe",
    ],
)
def test_a_seat_sends_only_its_own_commands(command):
    assert Story("zombies Eva Leo").refusal(command, seat=2).code == "not-yours"


def test_a_seat_gives_faces_only_with_real_dice():
    story = Story("zoob Eva Leo")
    assert story.refusal("roll 6", seat=1).code == "not-yours"
    assert story.do("rule dice real").do("roll 6", seat=1)["roll"] == 6


def test_in_simple_mode_a_seat_keeps_its_own_counters():
    story = Story("zoob Eva Leo mode=simple").do("roll 2; roll 5").do("add 2 red 3", seat=2)
    assert (story["roll"], story["box"]) == (5, 34)
    assert story.refusal("add 1 red 1", seat=2).code == "not-yours"
    assert "Simple mode" in story.why_not("land nothing")
    assert story.do("end")["turn"] == 2


def test_too_many_players_are_told_how_many_may_play():
    with pytest.raises(Refusal) as caught:
        Story("zoob A B C D E")
    assert "2 to 4" in ENGLISH(caught.value.message)


@pytest.mark.parametrize(("life", "kind"), [(4, "gain"), (2, "loss")])
def test_in_simple_mode_a_count_is_play_and_no_correction(life, kind):
    (event,) = Story("zombies Eva Leo mode=simple").do(f"set 1 life {life}").outcome.events
    assert (event.kind, event.text.params["old"], event.text.params["new"]) == (kind, 3, life)
