"""The files in the games' folders. Games are pure, so whoever needs a file finds it here."""

from pathlib import Path

import companion.games


def game_files(pattern: str) -> list[Path]:
    """The files that match `pattern` in any game's folder. No game is imported for them."""
    folders = map(Path, companion.games.__path__)
    return [path for folder in folders for path in sorted(folder.glob(f"*/{pattern}"))]
