"""What a play screen must be, for someone across the table who may not read."""

from itertools import combinations, pairwise
from random import Random

import pytest

from companion.locales import LANGUAGES
from companion.panel.drawing.dice import LARGE_DIE, die
from companion.panel.drawing.fonts import LARGE, ROOMY, ROOMY_LARGE, SMALL, legible
from companion.panel.drawing.sprites import enlarged, icon
from companion.panel.screens.home import Home
from companion.panel.timing import SECONDS_TO_READ
from companion.presenting import sounds
from companion.presenting.moments import player_icon
from tests.support.panel import face_shown, panel_at

NAMES = ("Ángel", "Ben", "Мария", "Lucía")
GAMES = ["zombies kills_to_win=6", "zombies cards=dealt map=on", "zoob", "zoob map=on cards=dealt"]


def words_on(box):
    """All that isn't a name, a number, or a key's name with what it does."""
    keys = set(box.panel.screen.ui.keys.values()) | {"◀ ▶"}
    texts = [
        text
        for before, text in pairwise(["", *box.panel.canvas.texts])
        if not {before, text} & keys
    ]
    words = [word.strip(":,.!¡¿?…").removesuffix("'s") for text in texts for word in text.split()]
    return [
        w for w in words if any(map(str.isalpha, w)) and not any(n.startswith(w) for n in NAMES)
    ]


def touching(boxes):
    return [
        (a, b)
        for a, b in combinations(boxes, 2)
        if a[0] <= b[2] + 1 and b[0] <= a[2] + 1 and a[1] <= b[3] + 1 and b[1] <= a[3] + 1
    ]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
async def test_at_most_eight_words_and_nothing_touches(table, game, language):
    chance, (kind, *rules) = Random(game + language), game.split()
    async with panel_at(table, " ".join(["new", kind, *NAMES, *rules]), language=language) as box:

        def check():
            canvas = box.panel.canvas
            assert len(words_on(box)) <= 8, canvas.texts
            assert (touching(canvas.boxes), canvas.cut) == ([], []), canvas.texts
            assert len(canvas.boxes) >= 4

        for _ in range(90):
            if not (options := box.game.options):
                break
            own = [o for o in options if not (o.aside or o.confirm)]
            await box.elsewhere(
                chance.choice(own if own and chance.random() < 0.75 else options).command, pause=0.5
            )
            for _ in range(3):
                check()
                box.clock.advance(SECONDS_TO_READ)
            if isinstance(home := box.panel.screen, Home):
                icons = [item.icon for item in home.items()]
                assert all(map(icon, icons)), box.labels
                assert all(icon(a) != icon(b) for a, b in pairwise(icons)), box.labels
                await box.press(chance.choice(["prev", "next"]))
                check()


async def test_the_die_that_is_shown_is_the_one_that_is_spoken_of(table):
    async with panel_at(table, "new zombies Ana Ben kills_to_win=2", "roll 4", "fight 1") as box:
        assert (face_shown(box.hardware.frames[-1]), box.large) == (1, ["3 short"])
        await box.elsewhere("shoot")
        assert "Ana killed a zombie!" in box.text
        picture = tuple(c & (1 << LARGE_DIE) - 1 for c in box.panel.canvas.columns[-30:])
        assert picture == enlarged("kill", LARGE_DIE)
        await box.elsewhere("fight 5")
        assert (face_shown(box.hardware.frames[-1]), box.large) == (5, ["Ana"])


async def test_a_roll_off_names_its_winner(table):
    async with panel_at(table, "new zombies Ana Ben Cai", "helipad 5 5 1 2 3") as box:
        assert "Ben gets to lay the Helipad" in box.text
        two_and_three = [
            tuple(c & 0x7FFF for c in box.panel.canvas.columns[x : x + 15]) for x in (96, 113)
        ]
        assert two_and_three == [die(3, 15), die(2, 15)]


async def test_each_kind_of_die_looks_different(table):
    async with panel_at(table, "new zombies Ana Ben hit_on=2") as box:
        dice = set()
        for command in ("roll 4", "fight 4", "horde 4"):
            await box.elsewhere(command)
            dice.add(tuple(c & (1 << LARGE_DIE) - 1 for c in box.panel.canvas.columns[-LARGE_DIE:]))
        assert len(dice) == 3


async def test_each_player_has_a_picture_and_a_tone(table):
    async with panel_at(table, "new zombies A B C D E F") as box:
        tunes = set()
        for _ in range(6):
            await box.elsewhere("next")
            tunes.add(sounds.for_events(table.view().latest))
    pictures = {(icon(name), enlarged(name, 31)) for name in map(player_icon, range(1, 7))}
    assert (
        len(tunes)
        == len({small for small, _ in pictures})
        == len({big for _, big in pictures})
        == 6
    )


@pytest.mark.parametrize("font", [ROOMY, ROOMY_LARGE])
def test_a_capital_keeps_its_height_under_an_accent(font):
    plain, accented = font.render("E"), font.render("É")
    assert plain != accented
    assert all(a & p == p for a, p in zip(accented, plain, strict=True))


@pytest.mark.parametrize("font", [SMALL, LARGE])
@pytest.mark.parametrize("alphabet", ["АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЫЭЮЯ", "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"])
def test_other_alphabets_have_a_picture_for_each_letter(font, alphabet):
    for letters in (alphabet, alphabet.lower()):
        assert legible(letters) == letters
        pictures = {font.render(letter) for letter in letters} - {(), font.render("□")}
        assert len(pictures) == len(letters)
        assert max(map(max, pictures)) < 1 << 8 * font.pages
