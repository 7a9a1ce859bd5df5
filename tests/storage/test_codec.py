from hashlib import sha256
from importlib.resources import files

from companion.storage.codec import decode_events, encode_events
from tests.support.desk import play


def test_the_dictionary_that_stored_games_need_never_changes():
    dictionary = files("companion.storage").joinpath("dictionary-1.zlib").read_bytes()
    assert sha256(dictionary).hexdigest()[:16] == "78801f4d092ec302"


async def test_events_come_back_as_they_were(table):
    events = (await play(table, "new zombies Iñaki Ben", "play 1 axe", "fight 3")).events
    assert decode_events(encode_events(events)) == events


async def test_games_with_the_same_packs_share_one_set(table):
    sets = []
    for _ in range(2):
        await play(table, "new zombies Ana Ben")
        sets.append(table.view().game.packs)
    assert sets[0] is sets[1]
