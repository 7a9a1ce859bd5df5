import json
import os
import pty
import select
import subprocess
from contextlib import closing
from random import Random

import pytest

from companion.terminal.client import Client
from companion.terminal.dialogue import Dialogue
from companion.terminal.menu import Menu
from companion.terminal.text import Ink
from tests.support.desk import ENGLISH, PATIENCE, command_line


@pytest.fixture
def client(tmp_path):
    with closing(Client(tmp_path, "en")) as client:
        yield client


@pytest.fixture
def dialogue(client):
    return Dialogue(client, ENGLISH, Ink(False))


def say(dialogue, *lines):
    return "\n".join([dialogue.reply(line) for line in lines][-1])


def test_a_newcomer_is_told_how_to_begin_and_to_leave(dialogue):
    assert "new GAME NAME NAME" in "\n".join(dialogue.opening())
    assert "rematch" in say(dialogue, "?")
    assert dialogue.reply(" Quit ") is None


def test_enter_rolls_but_never_lands(dialogue):
    assert "[Enter]" in say(dialogue, "new zoob Ana Ben")
    assert "Ana rolls" in say(dialogue, "")
    assert "Type the number" in say(dialogue, "")
    assert "Choose an option from 1 to" in say(dialogue, "99")
    assert "Ana gets a silver piece" in say(dialogue, "2")


def test_a_number_is_refused_once_the_game_has_moved_on(dialogue, client):
    say(dialogue, "new zombies Ana Ben")
    client.ask("roll 3")
    assert "moved on" in say(dialogue, "1")
    assert (dialogue.view["rev"], dialogue.view["prompt"]) == (2, "move")


def test_a_bots_turn_offers_no_options(dialogue):
    shown = say(dialogue, "new zoob Ana Ben cards=dealt map=on bots=1")
    assert shown.endswith("A bot is playing…")


def test_a_refusal_that_may_be_overruled_says_how(dialogue):
    assert "anyway play 1 fear 1" in say(dialogue, "new zombies Ana Ben", "play 1 fear 1")


@pytest.mark.parametrize("game", ["zoob Ana Ben Cruz Dani", "zombies Ana Ben Cruz"])
def test_numbers_reach_every_option_once(client, game):
    def reached(menu):
        assert len(menu.entries) <= 40
        for entry in menu.entries:
            whole = len(entry.options) == 1
            yield from [entry.command] if whole else reached(Menu(view, entry))

    chance, command = Random(3), f"new {game}"
    for _ in range(30):
        view = json.loads(client.ask(command))["view"]
        commands = [option["command"] for option in view["options"]]
        assert sorted(reached(Menu(view))) == sorted(commands)
        command = chance.choice(commands[:6] or ["undo"])


def test_at_a_terminal_tab_completes_and_others_moves_appear(tmp_path, client):
    client.ask("new zoob Ana Ben")
    ours, theirs = pty.openpty()
    ends = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)

    def wait_for(text):
        shown = b""
        while text.encode() not in shown:
            assert select.select([ours], [], [], PATIENCE)[0], shown
            shown += os.read(ours, 1)

    with subprocess.Popen(command_line(tmp_path, "play"), **ends) as play:
        try:
            wait_for("[Enter]")
            client.ask("roll 5")
            wait_for("Ana: move 5")
            wait_for("> ")
            os.write(ours, b"land z\t\r")
            wait_for("Ben: roll")
            os.write(ours, b"quit\r")
            assert play.wait(PATIENCE) == 0
        finally:
            play.kill()
            os.close(ours)
            os.close(theirs)
