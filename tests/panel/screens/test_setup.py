from benchmarks import setting_up
from companion.panel.screens.home import Home
from tests.support.panel import FIVE_KEYS, keys_for, panel_at


def names(box):
    return [player.name for player in box.game.players]


async def test_a_game_and_a_number_start_it_with_players_named_after_their_pictures(table):
    async with panel_at(table, language="es", keys=FIVE_KEYS) as box:
        await box.pick("ZOOB", "3 jugadores")
        assert (box.game.game, names(box)) == ("zoob", ["Gato", "Pez", "Luna"])
        assert "Gato: tira el dado" in box.text


async def test_names_are_picked_from_recent_games_or_spelled(table):
    async with panel_at(table, "new zoob Lucía ' a=b'", keys=FIVE_KEYS) as box:
        await box.menu("New game", "ZOOB", "Names, rules…", "Players")
        await box.press("next", "blue")
        await box.pick("Cat", "a=b", "Fish")
        assert box.labels == ["Lucía", "Spell a name", "Fish"]
        await box.pick("Spell a name")
        await box.spell("Iñaki O'Ré")
        await box.pick("Start")
        assert names(box) == ["a=b", "Iñaki O'Ré", "Moon"]


async def test_back_rubs_out_a_letter_and_a_name_used_twice_loses_no_set_up(table):
    async with panel_at(table) as box:
        await box.pick("ZOOB", "Names, rules…", "Cat", "Spell a name")
        await box.press("blue", "blue", "blue", "back", "next", "back")
        await box.spell("fish")
        await box.pick("Start")
        assert "Two players are called Fish" in box.text
        await box.press("blue")
        assert box.labels[2:4] == ["Fish 1", "Fish 2"]


async def test_presets_house_rules_and_packs(table):
    async with panel_at(table) as box:
        await box.pick("Zombies!!!", "Names, rules…", "Players")
        await box.press("next", "blue")
        await box.pick("House rules", "Quick game")
        await box.point_at("Kills to win")
        assert "22" in box.large
        await box.pick("rule.hit_on")
        await box.press("prev", "blue")
        await box.pick("rule.death_loss", "rule.death_loss.none")
        await box.press("back")
        await box.pick("Packs", "School's Out Forever")
        await box.press("back")
        await box.pick("Start")
        rules = box.game.rules
        assert (rules.kills_to_win, rules.hit_on, rules.death_loss) == (22, 3, "none")
        assert rules.packs == ("school",)


async def test_the_piece_split_is_counted_once_and_offered_again(table):
    async with panel_at(table) as box:
        await box.pick("ZOOB", "Names, rules…", "rule.pieces", "Count them")
        await box.press("red", "prev", "prev", "blue", "prev", *["blue"] * 3, "next", "blue")
        await box.pick("Start")
        assert box.game.rules.pieces == (8, 7, 7, 7, 8)
        await box.menu("New game", "ZOOB")
        assert "8,7,7,7,8" in box.text
        await box.press("blue")
        assert box.game.rules.pieces == (8, 7, 7, 7, 8)
        await box.menu("New game", "ZOOB", "Names, rules…", "rule.pieces", "Not counted", "Start")
        assert box.game.rules.pieces == ()


async def test_a_bot_brings_the_board_and_the_dealing_with_it(table):
    async with panel_at(table) as box:
        await box.pick("Zombies!!!", "Names, rules…", "Bots", "Cat: bot")
        await box.press("back")
        await box.pick("Start")
        assert (box.game.rules.bots, box.game.rules.map) == ((1,), "on")
        rev = table.view().rev
        await box.press("blue")
        assert table.view().rev == rev
        assert "It's a bot" in box.text


async def test_a_stored_game_resumes_showing_its_counts(table):
    first = ("new zombies Ana Ben", "set 2 kills 17")
    async with panel_at(table, *first, "new zoob Cai Dan") as box:
        await box.menu("Stored games", "1. Zombies!!!")
        assert {"Check with the table", "Ben", "17"} <= set(box.panel.canvas.texts)
    async with panel_at(table) as box:
        assert {"Check with the table", "Ben", "17"} <= set(box.panel.canvas.texts)
        await box.press("blue")
        assert (isinstance(box.panel.screen, Home), box.game.prompt) == (True, "start")


async def test_a_box_with_an_old_game_reaches_a_new_first_roll_in_five_presses(table):
    async with panel_at(table, "new zoob Ana Ben"):
        pass
    async with panel_at(table) as box:
        await box.press("next", "blue", "blue", "blue", "blue")
        assert (table.view().number, box.game.prompt) == (2, "land")


async def test_four_new_names_are_within_their_targets():
    assert [figure.row() for figure in await setting_up.figures(sets=4) if not figure.met] == []
    unlisted = ("Saoirse", "Bastian", "Matilda", "Leopold")
    assert await setting_up.presses(unlisted, "seven keys", "es", "zombies") <= 100
    assert await setting_up.presses(unlisted, "a keyboard", "es", "zombies") <= 35


async def test_names_in_a_row_outlive_a_stray_key_and_a_second_press(table):
    async with panel_at(table, "new zoob Wenceslao Iñaki") as box:
        await box.menu("New game", "Zombies!!!", "Our names")
        await box.press(*keys_for("w"), "red", *keys_for("j"), "view", "blue")
        await box.menu("New game", "Zombies!!!", "Our names")
        await box.press(*keys_for("o"))
        await box.press("menu", "menu", pause=0.1)
        await box.spell("jo")
        assert "Two players are called Jo" in box.text
        await box.press("blue", "back", "back", "menu")
        assert names(box) == ["Wenceslao", "Jo"]


async def test_the_same_people_play_again(table):
    async with panel_at(table, "new zombies Ana Ben Cruz", keys=FIVE_KEYS) as box:
        await box.menu("New game", "ZOOB", "Same people")
        assert (box.game.game, names(box)) == ("zoob", ["Ana", "Ben", "Cruz"])
        await box.elsewhere("new zombies A B C D E")
        await box.menu("New game", "ZOOB")
        assert "Same people" not in box.labels


async def test_the_pace_is_remembered_past_a_game_with_bots(table):
    async with panel_at(table) as box:
        await box.pick("ZOOB", "Pace", "Fewer presses", "2 players")
        await box.menu("New game", "ZOOB", "Names, rules…", "Bots", "Fish: bot")
        await box.press("back")
        await box.pick("Start")
        assert (box.game.rules.map, box.game.rules.pace) == ("on", "steps")
        await box.menu("New game", "ZOOB", "2 players")
        assert box.game.rules.pace == "quick"
        await box.menu("New game", "ZOOB", "Pace", "Step by step", "2 players")
        await box.menu("New game", "ZOOB", "2 players")
        assert box.game.rules.pace == "steps"
