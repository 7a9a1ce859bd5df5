"""The letters that stand for the games' pictures, from each game's art/glyphs.json."""

import json
from typing import Literal

from companion.game_files import game_files


def glyphs(part: Literal["counters", "markers", "ground"]) -> dict[str, str]:
    """The glyphs of counters or markers by their icon, or of the ground by its kind."""
    files = (json.loads(path.read_bytes()) for path in game_files("art/glyphs.json"))
    return {name: glyph for file in files for name, glyph in file.get(part, {}).items()}
