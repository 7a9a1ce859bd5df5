from random import Random

import pytest

from companion.games.zombies.bot import Hunter
from tests.support.rules import Story


def choices(story):
    view = story.referee.view(story.state, 1)
    return {Hunter()(view, Random(seed)).command for seed in range(8)}


def dealt(story, *cards):
    story.outcome = story.outcome._replace(state=story.state.with_player(1, cards=cards))
    return story


@pytest.mark.parametrize(("life", "walk"), [(4, "walk -1 0"), (5, "walk 1 0")])
def test_it_walks_to_a_life_only_while_it_has_room_for_one(life, walk):
    story = Story("zombies Eva Leo map=on").do(f"tile hospital 0 1 0; set 1 life {life}")
    assert choices(story.do("put life -1 0; put bullet 1 0; roll 1; set 1 hand 0")) == {walk}


def test_it_discards_an_item_whose_building_it_is_not_in():
    story = Story("zombies Eva Leo map=on cards=dealt")
    while not story.options(1)[0].startswith("end"):
        story.do(story.options(1)[0])
    assert choices(dealt(story, "axe")) == {"discard axe"}
