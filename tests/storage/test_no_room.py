import asyncio
import errno
import os
from itertools import cycle

import pytest

from companion.engine.errors import CompanionError
from companion.reports import history
from companion.storage.files import JOURNAL
from companion.storage.lock import FolderInUse
from companion.table import opening
from companion.table import table as tables
from companion.table.records import Caller
from tests.support.desk import (
    ENGLISH,
    PATIENCE,
    TABLE,
    no_room,
    overwrite,
    play,
    pull_the_plug,
    seeded_table,
    warnings_of,
)

NOT_SAVING = "Not saving! Switching off loses the latest moves."


async def give_up_saving(table):
    assert (await table.send("set 1 red 9", TABLE)).refusal.code == "unsaved"
    await play(table, "unsaved")


async def test_a_command_that_cannot_be_saved_is_refused_and_play_goes_on_with_room(table):
    before = (await play(table, "new zoob Ana Ben")).view
    with no_room():
        answer = await table.send("roll 3", TABLE)
    assert answer.view == before
    assert "it can't be saved, because the disk is full" in ENGLISH(answer.refusal.message)
    assert (await play(table, "roll 4")).view.game.roll.face == 4


async def test_unsaved_play_has_everything_and_is_saved_whole_once_there_is_room(tmp_path):
    with seeded_table(tmp_path) as table:
        await play(table, "new zoob Ana Ben", "set 1 red 1")
        with no_room():
            await give_up_saving(table)
            await play(table, "set 1 red 2", "undo", "undo", "redo", "win 1")
            await play(table, "new zombies Cruz Dani", "resume 1", "resume 2")
            for _ in range(2):
                await table.send("add 1 kills 1", TABLE, request="once")
            assert warnings_of(table) == [NOT_SAVING]
            assert len((await table.lobby()).stored) == 2
        last = (await play(table, "roll 2")).view
        assert (last.warnings, last.game.player(1).counts["kills"]) == ((), 1)
    with seeded_table(tmp_path) as table:
        assert (table.view().rev, table.view().game) == (last.rev, last.game)
        story = await table.read(lambda archive: history.transcript(archive, 1))
        assert len(story.commands) == 8
    assert (tmp_path / "backups/game-1.backup").exists()


async def test_saving_resumes_by_itself(table, monkeypatch):
    monkeypatch.setattr(tables, "RETRY_SAVING", 0.01)
    await play(table, "new zoob Ana Ben")
    told = asyncio.Event()
    with no_room():
        await give_up_saving(table)
        unsaved = (await play(table, "roll 3")).view
        table.watch(lambda _: told.set())
    await asyncio.wait_for(told.wait(), PATIENCE)
    assert (table.view().warnings, table.view().game) == ((), unsaved.game)
    assert table.view().rev > unsaved.rev


async def test_closing_saves_if_there_is_room_by_then(tmp_path):
    with seeded_table(tmp_path) as table:
        await play(table, "new zoob Ana Ben")
        with no_room():
            await give_up_saving(table)
            await play(table, "roll 3")
    with seeded_table(tmp_path) as table:
        assert (table.view().game.roll.face, warnings_of(table)) == (3, [])


async def test_after_a_power_cut_the_unsaved_moves_are_owned_up_to(tmp_path):
    with seeded_table(tmp_path / "box") as table:
        await play(table, "new zoob Ana Ben")
        with no_room():
            await give_up_saving(table)
            rev = (await play(table, "roll 3", "land zoob")).view.rev
        folder = pull_the_plug(tmp_path / "box", tmp_path / "later")
    with seeded_table(folder) as table:
        assert table.view().rev > rev
        assert warnings_of(table) == [
            "The last 2 moves weren't saved, and were lost. Check the counts."
        ]
    assert not (folder / "damaged").exists()


@pytest.mark.parametrize("journal", ["none", "sound", "damaged"])
async def test_the_box_starts_on_a_disk_that_is_already_full(tmp_path, journal):
    if journal != "none":
        with seeded_table(tmp_path) as table:
            await play(table, "new zoob Ana Ben")
    if journal == "damaged":
        overwrite(tmp_path / JOURNAL, 0, bytes(100))
    with no_room():
        opened = seeded_table(tmp_path)
        table = opened.__enter__()
        assert (table.view().game is None) == (journal == "none")
        assert (await table.send("new zoob Cruz Dani", TABLE)).refusal.code == "unsaved"
    await play(table, "new zoob Eva Fran")
    opened.__exit__(None, None, None)
    with seeded_table(tmp_path) as table:
        names = [game.names[0] for game in (await table.lobby()).stored]
        assert names == (["Eva"] if journal == "none" else ["Eva", "Ana"])


async def test_only_the_table_gives_up_saving_and_only_once_it_has_failed(table):
    await play(table, "new zoob Ana Ben")
    assert "no need" in ENGLISH((await table.send("unsaved", TABLE)).refusal.message)
    with no_room():
        await table.send("roll", TABLE)
        assert (await table.send("unsaved", Caller(1, "phone"))).refusal.code == "not-yours"


async def test_a_clock_that_jumps_changes_no_order(tmp_path, monkeypatch):
    times = cycle([4e9, 0.0, 1.7e9])
    monkeypatch.setattr(opening.time, "time", lambda: next(times))
    with seeded_table(tmp_path) as table:
        await play(table, "new zoob Ana Ben", "new zoob Cruz Dani", "new zoob Eva Fran")
    for path in tmp_path.iterdir():
        os.utime(path, (0, 0))
    with seeded_table(tmp_path) as table:
        assert [game.number for game in (await table.lobby()).stored] == [3, 2, 1]
        assert (table.view().rev, table.view().number, warnings_of(table)) == (3, 3, [])


def test_a_folder_that_cannot_be_made_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(CompanionError) as refusal, seeded_table(tmp_path / "file/data"):
        pass
    assert os.strerror(errno.ENOTDIR) in ENGLISH(refusal.value.message)


def test_a_folder_has_one_writer(table, tmp_path):
    with pytest.raises(FolderInUse), seeded_table(tmp_path / "data"):
        pass
