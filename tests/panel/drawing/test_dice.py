import pytest

from companion.panel.drawing.dice import LARGE_DIE, SMALL_DIE, die, tumbling
from tests.support.panel import pips


@pytest.mark.parametrize("style", ["solid", "hollow", "ragged"])
@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_has_as_many_pips_as_its_face(face, style):
    assert pips(die(face, LARGE_DIE, style)) == face


def test_small_dice_all_differ():
    assert len({die(face, SMALL_DIE) for face in range(1, 7)}) == 6


@pytest.mark.parametrize("face", range(1, 7))
def test_a_tumble_changes_with_each_frame_and_never_gives_the_face_away(face):
    shown = [tumbling(face, frame) for frame in (0, 1, 2, 3, None)]
    assert len(set(shown)) == 5
    assert shown[-1] == face
