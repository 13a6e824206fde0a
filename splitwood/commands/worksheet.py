"""`splitwood worksheet`: a sheet of problems, or its key, as printable HTML."""

import argparse

from core import limits
from core.practice.sheets import USUAL_COUNT, make_sheet
from core.practice.topics import TOPICS
from render.worksheet import worksheet_html
from splitwood.commands.arguments import whole_number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--topic", required=True, choices=TOPICS, metavar="NAME", help=", ".join(TOPICS))
    parser.add_argument(
        "--seed",
        type=whole_number(0, limits.SEED),
        default=0,
        metavar="N",
        help=f"picks the numbers, from 0 (the default) to {limits.SEED:,}",
    )
    parser.add_argument(
        "--count",
        type=whole_number(1, limits.PROBLEMS),
        default=USUAL_COUNT,
        metavar="N",
        help=f"how many problems, from 1 to {limits.PROBLEMS} (default: {USUAL_COUNT})",
    )
    parser.add_argument("--key", action="store_true", help="add the answers, with their working")


def run(options: argparse.Namespace) -> str:
    return worksheet_html([make_sheet(options.topic, options.seed, options.count)], options.key)
