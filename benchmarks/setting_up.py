"""Key presses from switching on to the start of a game with four new names.

Half of the seeded names are in no list of the box's. The player spells until the screen offers
the very name, and then takes it.
"""

import asyncio
from random import Random
from statistics import mean

from benchmarks import Figure
from benchmarks._evenings import scratch_table
from companion.locales import common_names
from companion.panel.widgets.spelling import Speller
from companion.presenting.keys import KEYS
from tests.support.panel import FIVE_KEYS, Hands, keys_for, panel_at

USUAL = ("Ana", "Ben", "Cruz", "Dan")
UNLISTED = (
    "Aroa Bastian Cosme Dagny Eneko Farid Greta Hamza Idris Jasper Kenji Leire Maite Nadia Otto "
    "Priya Rasmus Saoirse Tariq Uxue Vera Wanda Xabier Yusuf Zainab Matilda Leopold Íñigo Noé"
)
TARGETS = {"seven keys": 100, "five keys": None, "a keyboard": 35}


def measure() -> list[Figure]:
    return asyncio.run(figures(sets=40))


async def figures(sets: int) -> list[Figure]:
    found = []
    for way, target in TARGETS.items():
        usual = await presses(USUAL, way, "en", "zoob")
        seeded = [await presses(*_seeded(seed, way)) for seed in range(sets)]
        detail = f"{sets} sets, from {min(seeded)} to {max(seeded)}"
        found += [
            Figure(f"Setting up {', '.join(USUAL)}: {way}", usual, "presses", target),
            Figure(f"Setting up four names: {way}", mean(seeded), "presses", target, detail=detail),
        ]
    return found


def _seeded(seed: int, way: str) -> tuple[tuple[str, ...], str, str, str]:
    chance, language = Random(seed), ("en", "es")[seed % 2]
    names = chance.sample(common_names(language), 2) + chance.sample(UNLISTED.split(), 2)
    return tuple(chance.sample(names, 4)), way, language, chance.choice(("zombies", "zoob"))


async def presses(names: tuple[str, ...], way: str, language: str, game: str) -> int:
    keys, typing = FIVE_KEYS if way == "five keys" else KEYS, way == "a keyboard"
    with scratch_table() as table:
        async with panel_at(table, language=language, keys=keys) as box:
            await box.pick(f"{game}.title")
            if not typing:
                await (box.press("red") if "red" in keys else box.pick("panel.names"))
            for name in names:
                await _enter(box, name, typing)
            if not box.game:
                await box.press("blue" if typing else "menu")
            assert tuple(player.name for player in box.game.players) == names
            return int(box.presses)


async def _enter(box: Hands, name: str, typing: bool) -> None:
    for letter in name.lower():
        if typing:
            # An accent is a dead key first.
            box.presses += 1 if letter.isascii() else 2
            box.panel.typed(letter)
            await box.panel.settled()
        else:
            await box.press(*keys_for(letter))
        if isinstance(screen := box.panel.screen, Speller) and screen.offered == name:
            await box.press("red")
            return
    await box.press("blue" if typing else "menu")
