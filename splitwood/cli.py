"""The command line: parse, hand over to one command, and turn bad input into one plain message."""

import argparse
import importlib
import io
import sys
from collections.abc import Sequence
from typing import NoReturn

from core.errors import InputError, trying_to

# Each is a module of `commands` with `add_arguments(parser)` and `run(options) -> str`.
# Only the one that is asked for is imported, so that a command starts quickly.
_COMMANDS = {
    "serve": "start the app (the default)",
    "tree": "grow and prune a tree, with the working",
    "ensemble": "train an ensemble and combine its members",
    "combine": "apply every combining rule to a table of members' outputs",
    "worksheet": "make homework: a sheet to print, its answers, or questions for Moodle or Canvas",
    "export": "write a lesson, a walkthrough or the course as HTML that plays offline",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "serve")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        options = _parser(words[0]).parse_args(words)
        output = options.run(options)
        with trying_to("write", "the output"):
            print(output, end="", flush=True)
    except InputError as error:
        print(f"splitwood: {error.naming('flag')}", file=sys.stderr)
        return 2
    except (BrokenPipeError, KeyboardInterrupt):
        return 1
    return 0


def _parser(asked: str) -> argparse.ArgumentParser:
    parser = _Parser(prog="splitwood", description="Learn decision trees and ensembles step by step.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, purpose in _COMMANDS.items():
        command = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        if name == asked:
            module = importlib.import_module(f"splitwood.commands.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser
