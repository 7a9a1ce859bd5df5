"""`companion status`: who has what."""

import json
import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing

from companion.locales import Words
from companion.terminal.client import Client
from companion.terminal.scoreboard import scoreboard
from companion.terminal.text import prepare_output


def add_arguments(parser: ArgumentParser, words: Words) -> None:
    parser.add_argument("--json", action="store_true", help=words.say("terminal.flag.view"))


def main(args: Namespace, words: Words) -> int:
    with closing(Client(args.data, words.language)) as client:
        view = json.loads(client.ask("view"))["view"]
    if args.json:
        sys.stdout.buffer.write(json.dumps(view, ensure_ascii=False).encode() + b"\n")
        return 0
    print(*scoreboard(view, words, prepare_output()), sep="\n")
    if view["game"]:
        print(view["question"])
    return 0
