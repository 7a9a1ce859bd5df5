from pathlib import Path

import pytest

from companion.games import installed_games
from companion.packs.library import PackLibrary
from companion.packs.templates import template
from tests.support.desk import ENGLISH


@pytest.fixture
def library(tmp_path):
    return PackLibrary(tmp_path, installed_games())


def test_hidden_files_and_other_kinds_are_no_packs(library, tmp_path):
    for name in ("Mine.TOML", "._mine.toml", "photo.jpg"):
        (tmp_path / name).touch()
    assert library.files() == {"mine": tmp_path / "Mine.TOML"}


@pytest.mark.parametrize(("asked", "made"), [("mine", "mine.toml"), ("mine.CSV", "mine.csv")])
def test_a_new_file_is_a_sheet_only_if_it_is_named_as_one(library, asked, made):
    assert template(library, Path(asked), None, ENGLISH)[0] == Path(made)
