"""`companion play`: one command a line."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import closing
from importlib.util import find_spec
from typing import BinaryIO

from companion.engine.line import MAX_LINE_BYTES
from companion.locales import Words
from companion.terminal.client import Client
from companion.terminal.dialogue import Dialogue
from companion.terminal.text import prepare_output


def add_arguments(parser: ArgumentParser, words: Words) -> None:
    parser.add_argument("--json", action="store_true", help=words.say("terminal.flag.json"))


def main(args: Namespace, words: Words) -> int:
    with closing(Client(args.data, words.language)) as client:
        if args.json:
            _answer_in_json(client)
        else:
            _converse(client, words)
    return 0


def _answer_in_json(client: Client) -> None:
    client.ask("view")  # a folder that can't be used is reported before any line is read
    for line in read_lines(sys.stdin.buffer):
        sys.stdout.buffer.write(client.ask(line))
        sys.stdout.buffer.flush()


def _converse(client: Client, words: Words) -> None:
    dialogue = Dialogue(client, words, prepare_output())
    print(*dialogue.opening(), sep="\n", flush=True)
    if sys.stdin.isatty() and sys.stdout.isatty() and find_spec("readline"):
        from companion.terminal.prompt import Prompt

        Prompt(dialogue, client, words).run()
        return
    for line in read_lines(sys.stdin.buffer):
        if (reply := dialogue.reply(line)) is None:
            return
        print(*reply, sep="\n", flush=True)


def read_lines(stream: BinaryIO) -> Iterator[str]:
    """Of a line that is too long, only enough is kept for the table to refuse it."""
    enough = MAX_LINE_BYTES + len(b"\r\n") + 1
    while line := stream.readline(enough):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(1 << 16)
        yield line.removesuffix(b"\n").removesuffix(b"\r").decode(errors="surrogateescape")
