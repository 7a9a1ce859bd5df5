import re
import shlex

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from companion.engine.errors import Invalid, Refusal
from companion.engine.line import split
from tests.support.rules import ENGLISH, Story


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("rol", "Did you mean “roll”?"),
        ("roll 7", "from 1 to 6"),
        ("roll " + "9" * 4000, "from 1 to 6"),
        ("roll ³", "from 1 to 6"),
        ("roll 1 2", "“2” is one word too many"),
        ("set 3 life 1", "The seats: 1 Eva, 2 Leo"),
        ("set 1 lives 1", "Did you mean “life”?"),
        ("set 1 life", "also needs Life"),
        ("play 1 shotgan", "Did you mean “shotgun”?"),
        ("anyway", "also needs a command"),
        ("anyway undo", "“undo” is no move of the game"),
        ("step north", "map=on"),
        ("roll 'x", "left open"),
        ("roll \udcff", "isn't UTF-8"),
        ("roll " + "ñ" * 2100, "4096 bytes"),
        ("\x1b[2J", "“?[2j”"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_bad_input_is_told_its_cause(command, cause):
    assert cause in Story("zombies Eva Leo").why_not(command)


def test_letter_case_and_spaces_do_not_matter():
    story = Story("zombies Eva Leo HIT_ON=2 Last_Life=Stands").do("  ROLL\t3 ; Set leo KILLS +2")
    assert (story["steps"], story.player(2)["kills"], story.state.rules.hit_on) == (3, 2, 2)


@pytest.mark.parametrize("name", ["<img onerror=x>", "=1+1", "{name}", "1+1=2", "ñ" * 24, "李"])
def test_a_name_stays_text(name):
    story = Story(f"zoob {shlex.quote(name)} Leo")
    assert (story.player(1)["name"], story["question"]) == (name, f"{name}: roll the die.")


@pytest.mark.parametrize("name", ["''", "' '", "x" * 25, "'a\tb'", "JOSÉ", "Jose\u0301"])
def test_a_name_must_be_short_printable_and_distinct(name):
    with pytest.raises(Invalid):
        Story(f"zoob José {name}")


@given(st.text("ab \t'\"\\#\xa0ñ", max_size=12))
def test_a_line_is_split_as_a_shell_would(text):
    assume(not re.search(r"\w'\w", text))
    try:
        expected = shlex.split(text)
    except ValueError:
        with pytest.raises(Refusal) as caught:
            split(text)
        assert "left open" in ENGLISH(caught.value.message)
    else:
        assert split(text) == expected
