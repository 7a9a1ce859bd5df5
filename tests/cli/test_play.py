import io
import json
import socket
import subprocess
import threading
import tracemalloc
from contextlib import closing

import pytest

from companion.cli.play import read_lines
from companion.engine.errors import CompanionError
from companion.storage.lock import lock_folder
from companion.terminal import client as links
from companion.terminal.client import Client
from companion.terminal.own_table import OwnTable
from companion.terminal.socket_address import socket_address
from tests.support.box import box_process, run_command
from tests.support.desk import ENGLISH, PATIENCE, JsonPlay, call, run

ASCII_ONLY = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def test_every_line_gets_one_answer_whatever_it_holds_and_whatever_the_locale(tmp_path):
    lines = {
        "\ufeff  NEW  ZOOB 'Ana María' Iñaki\r".encode(): None,
        b"": "empty",
        b"roll \xff": "UTF-8",
        b"x" * 1_000_000: "too long",
        b"view" + b" " * 4093: "too long",
        b"view" + b" " * 4092 + b"\r": None,
        b"rol\x00l": "Did you mean “roll”",
        b"roll 'open": "quote",
        "roll\u2028".encode(): "no command",
        b"roll " + b"9" * 4000: "from 1 to 6",
        b"roll 3": None,
    }
    done = run(tmp_path, "play", "--json", typed=b"\n".join(lines), env=ASCII_ONLY)
    answers = [json.loads(line) for line in done.stdout.decode().splitlines()]
    assert (done.returncode, done.stderr) == (0, b"")
    for answer, cause in zip(answers, lines.values(), strict=True):
        assert cause in answer["error"]["message"] if cause else answer["ok"]
    assert [answer["view"]["rev"] for answer in answers] == [1] * 10 + [2]
    assert answers[-1]["view"]["players"][1]["name"] == "Iñaki"
    assert b"I?aki" in run(tmp_path, "status", env=ASCII_ONLY).stdout


def test_an_endless_line_takes_little_memory():
    stream = io.BytesIO(b"x" * 20_000_000 + b"\nroll\n")
    tracemalloc.start()
    lines = list(read_lines(stream))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (len(lines), lines[1]) == (2, "roll")
    assert peak < 1_000_000


def test_a_deep_folders_daemon_is_reached_in_the_terminals_own_language(tmp_path, capsys):
    folder = tmp_path / ("deep ?#%" * 20)
    with box_process(folder, "--lang=en"), JsonPlay(folder, "--lang=es") as play:
        assert play.ask("new zoob Ana Ben")["view"]["question"] == "Ana: tira el dado."
        assert json.loads(call(capsys, folder, "status", "--json")[1])["rev"] == 1
        assert "Ana's turn" in call(capsys, folder, "log")[1]


def test_play_outlives_its_daemon_and_lets_it_come_back(tmp_path):
    with box_process(tmp_path) as daemon, JsonPlay(tmp_path) as play:
        play.ask("new zoob Ana Ben")
        daemon.kill()
        assert play.ask("add 1 red 1")["view"]["rev"] == 2
        with box_process(tmp_path):
            assert play.ask("add 1 red 1")["view"]["rev"] == 3
        assert play.leave() == 0


def test_two_terminals_share_a_table_and_either_may_leave(tmp_path):
    with JsonPlay(tmp_path) as first:
        first.ask("new zoob Ana Ben")
        with JsonPlay(tmp_path) as second:
            assert second.ask("roll 3")["view"] == first.ask("view")["view"]
            assert first.leave() == 0
            assert second.ask("land zoob")["view"]["rev"] == 3


def test_a_daemon_that_finds_play_open_says_so_in_one_line(tmp_path):
    with JsonPlay(tmp_path) as play:
        play.ask("view")
        command = run_command(tmp_path, "--sim")
        daemon = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    (line,) = daemon.stderr.splitlines()
    assert (daemon.returncode, "already using" in line) == (1, True)


def test_a_command_that_was_done_but_never_answered_is_not_done_twice(tmp_path):
    """The holder here passes one command on to the real table, then dies without a word."""
    with closing(Client(tmp_path, "en")) as client:
        client.ask("new zoob Ana Ben")
    listener = socket.socket(socket.AF_UNIX)
    with socket_address(tmp_path) as address:
        listener.bind(address)
    listener.listen()

    def die_before_answering():
        with listener, listener.accept()[0] as terminal, terminal.makefile("rb") as requests:
            terminal.sendall(b'{"protocol": 2, "daemon": true}\n')
            request = json.loads(requests.readline())
            with closing(OwnTable(tmp_path)) as own, closing(links.Connection(own.connect())) as to:
                to.ask(**request)

    holder = threading.Thread(target=die_before_answering)
    holder.start()
    with closing(Client(tmp_path, "en")) as client:
        answer = json.loads(client.ask("add 1 red 1"))
    holder.join()
    assert (answer["ok"], answer["view"]["players"][0]["pieces"]["red"]) == (True, 1)


def test_a_holder_that_is_slow_is_waited_for_but_not_for_ever(tmp_path, monkeypatch):
    with closing(Client(tmp_path, "en")) as client:
        with lock_folder(tmp_path), monkeypatch.context() as impatient:
            impatient.setattr(links, "PATIENCE", 0.2)
            with pytest.raises(CompanionError) as refusal:
                client.ask("view")
        assert "doesn't answer" in ENGLISH(refusal.value.message)

        held = lock_folder(tmp_path)
        held.__enter__()
        threading.Timer(0.2, held.__exit__, (None, None, None)).start()
        assert json.loads(client.ask("view"))["ok"]


def test_nonsense_on_the_socket_only_ends_that_connection(tmp_path):
    with closing(Client(tmp_path, "en")) as client:
        client.ask("new zoob Ana Ben")
        for nonsense in (b"\xff\n", b"[1]\n", b'{"rev": "x"}\n', b"[" * 5000 + b"\n"):
            with socket.socket(socket.AF_UNIX) as stranger, socket_address(tmp_path) as address:
                stranger.connect(address)
                stranger.sendall(nonsense)
                assert len(stranger.makefile("rb").readlines()) == 1
        assert json.loads(client.ask("view"))["view"]["rev"] == 1
        assert (tmp_path / "companion.sock").stat().st_mode & 0o007 == 0


def test_a_folder_that_cannot_be_used_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    done = run(tmp_path / "file", "play", "--json")
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, b"", 1)


def test_status_shows_who_owns_what(tmp_path, capsys):
    assert json.loads(call(capsys, tmp_path, "status", "--json")[1])["game"] is None
    with closing(Client(tmp_path, "en")) as client:
        for command in ("new zoob Ana 小明", "set 1 red 2", "set 2 green 11"):
            client.ask(command)
    assert call(capsys, tmp_path, "status")[1].splitlines()[1:5] == [
        "          Red  Silver  Yellow  Blue  Green",
        "> 1 Ana     2       0       0     0      0",
        "  2 小明    0       0       0     0     11",
        "  24 pieces in the box",
    ]
