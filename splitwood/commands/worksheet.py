"""`splitwood worksheet`: problems to print, their key or answers, or questions for a course site."""

import argparse
import os
from pathlib import Path

from core import limits
from core.data.generators import USUAL_NOISE, USUAL_ROWS
from core.errors import InputError, trying_to
from core.practice.from_table import FROM_TABLE
from core.practice.sheets import (
    USUAL_COUNT,
    USUAL_VARIANTS,
    Worksheet,
    class_list,
    class_set,
    make_sheet,
    sheet_topics,
)
from core.settings import SEED
from core.values import Integers
from render.course_site import COURSE_SITES
from render.worksheet import answers_csv, worksheet_html
from splitwood.commands.arguments import reader
from splitwood.commands.data import add_column_arguments, add_file_arguments, load_data, read_bytes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    topics = f"one or more of {', '.join(sheet_topics())}"
    add("--topic", required=True, type=_topics, metavar="A,B,C", help=topics)
    seeds = f"picks the numbers, from 0 (the default) to {limits.SEED:,}"
    add("--seed", type=reader(SEED.values), default=0, metavar="N", help=seeds)
    counts = (
        f"problems of each topic, up to {limits.PROBLEMS} (default: {USUAL_COUNT}); "
        f"for a course site, variants of each, up to {limits.VARIANTS} (default: {USUAL_VARIANTS})"
    )
    add("--count", dest="problems", metavar="N", help=counts)
    add("--key", action="store_true", help="add the answers to the HTML, with their working")
    formats = "a sheet to print (the default), Moodle XML, a QTI package for Canvas, or the answers"
    add("--format", choices=["html", *COURSE_SITES, "csv"], default="html", help=formats)
    add("--output", metavar="FILE", help="write it there; qti, which is a zip, needs this")
    add("--names", metavar="FILE", help="a different sheet for each student, named on the lines of this file")
    tables = f"a file or a bundled name that gives the rows for {', '.join(FROM_TABLE)}"
    add("--data", metavar="DATA", help=tables)
    add_column_arguments(parser)
    add_file_arguments(parser)
    parser.set_defaults(size=USUAL_ROWS, noise=USUAL_NOISE)  # of generated data, which has no flags here


def run(options: argparse.Namespace) -> str:
    _check(options)
    sheets = _sheets(options)
    if options.format in COURSE_SITES:
        content = COURSE_SITES[options.format](sheets[0])
    elif options.format == "csv":
        content = answers_csv(sheets)
    else:
        content = worksheet_html(sheets, options.key).encode()
    if not options.output:
        return content.decode("utf-8-sig").replace("\r\n", "\n")
    with trying_to("write", options.output):
        Path(options.output).write_bytes(content)
    return f"Wrote {options.output}.\n"


def _check(options: argparse.Namespace) -> None:
    if options.format == "qti" and not options.output:
        raise InputError("A QTI package is a zip. Name it with --output, such as --output quiz.zip.")
    if options.names and options.format in COURSE_SITES:
        raise InputError("A course site gives each student a variant itself, so leave out --names.")
    if options.data and not FROM_TABLE.keys() & options.topic:
        raise InputError(f"--data needs one of the topics that can use a table: {', '.join(FROM_TABLE)}.")
    inputs = [
        os.path.realpath(path) for path in (options.data, options.names) if path and Path(path).is_file()
    ]
    if options.output and os.path.realpath(options.output) in inputs:
        raise InputError(f"--output would overwrite {options.output}, which it reads. Give another name.")


def _sheets(options: argparse.Namespace) -> list[Worksheet]:
    topic, count = ",".join(options.topic), _count(options)
    data = load_data(options) if options.data else None
    if not options.names:
        return [make_sheet(topic, options.seed, count, data=data)]
    try:
        names = read_bytes(options.names).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(
            f"{options.names} is not UTF-8 text. Save it as that, with a name on each line."
        ) from None
    if not (students := class_list(names, 0, count * len(options.topic))):
        raise InputError(f"{options.names} has no names.")
    return class_set(topic, options.seed, count, students, data)


def _count(options: argparse.Namespace) -> int:
    is_for_site = options.format in COURSE_SITES
    usual, most = (USUAL_VARIANTS, limits.VARIANTS) if is_for_site else (USUAL_COUNT, limits.PROBLEMS)
    try:
        return usual if options.problems is None else reader(Integers(1, most))(options.problems)
    except argparse.ArgumentTypeError as error:
        raise InputError(f"argument --count: {error}") from None


def _topics(text: str) -> list[str]:
    topics = list(dict.fromkeys(map(str.strip, text.split(","))))
    for topic in topics:
        if topic not in sheet_topics():
            raise argparse.ArgumentTypeError(
                f"'{topic[:40]}' is no topic. They are {', '.join(sheet_topics())}"
            )
    return topics
