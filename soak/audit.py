"""Whether a journal holds exactly what was acknowledged, and each command whole."""

from pathlib import Path

from companion.engine.line import split
from companion.games import installed_games
from companion.storage.archive import Archive
from companion.storage.codec import decode_events
from companion.storage.reader import JournalReader
from companion.table.opening import open_snapshot


def audit(folder: Path, acknowledged: dict[int, str]) -> int:
    """Each move is judged again from its parent's state. Returns the number of entries."""
    found = {}
    with open_snapshot(folder) as database:
        database.verify()
        assert database.query("PRAGMA database_list")[0][2], "the file itself could not be read"
        archive = Archive(JournalReader(database), installed_games())
        for game in archive.games():
            referee = archive.referees[game.kind]
            for entry in archive.journal.entries(game.number):
                found[entry.rev] = entry.text
                if entry.state and entry.parent:
                    before = archive.state_after(game, archive.journal.entry(entry.parent))
                    again = referee.judge(before, split(entry.text), game.seed, entry.seat)
                    assert again.state == archive.state_after(game, entry), f"rev {entry.rev}"
                    assert again.events == decode_events(entry.events), f"rev {entry.rev}"
                    referee.game.check(again.state)
    lost = sorted(rev for rev, text in acknowledged.items() if found.get(rev) != text)
    assert not lost, f"acknowledged, but lost: revs {lost}"
    return len(found)
