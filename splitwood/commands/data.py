"""DATA and the flags that say how to read it."""

import argparse
import csv
import os
from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from pathlib import Path

from core import limits
from core.data import catalog, generators
from core.data.dataset import Dataset
from core.data.export import to_csv
from core.data.generators import USUAL_NOISE, USUAL_ROWS
from core.data.options import DECIMALS, NO_HEADER, PLAIN_CSV, SEPARATORS, ReadOptions
from core.data.reader import build_dataset, read_cells, read_dataset, read_like
from core.data.reader.grid import FORMATS, too_large
from core.errors import InputError, trying_to
from core.settings import SEED
from core.values import Integers, Reals
from splitwood.commands.arguments import reader

_TASKS = {"classification": False, "regression": True}
# What the reader's messages call each of its choices.
FLAGS = {
    **{choice.name: "--" + choice.name.replace("_", "-") for choice in fields(ReadOptions)},
    "header_row": "--header-row or --no-header",
    "day_first": "--dates",
    "regression": "--task",
    "merge_labels": "--no-exact-labels",
}
_DAY_FIRST = {"day-first": True, "month-first": False}


def add_data_arguments(parser: argparse.ArgumentParser) -> None:
    names = ", ".join([*catalog.CATALOG, *generators.GENERATORS])
    parser.add_argument("data", metavar="DATA", help=f"a {FORMATS} file, or one of {names}")
    add = add_column_arguments(parser)
    add("--count", metavar="COLUMN", help="a column that says how many rows each line stands for")
    add("--seed", metavar="N", type=reader(SEED.values), default=0, help="(default: 0)")

    add_file_arguments(parser)

    add = parser.add_argument_group("generated data").add_argument
    rows = reader(Integers(generators.FEWEST_ROWS, limits.GENERATED_ROWS))
    add("--size", metavar="N", type=rows, default=USUAL_ROWS, help="rows (default: %(default)s)")
    add(
        "--noise",
        metavar="X",
        type=reader(Reals(0, 1)),
        default=USUAL_NOISE,
        help="jitter (default: %(default)s)",
    )


def add_column_arguments(parser: argparse.ArgumentParser) -> Callable[..., object]:
    """Gives the way to add more flags to their group."""
    add = parser.add_argument_group(
        "data", "Give a column by its name, or by its position from 1."
    ).add_argument
    add("--target", metavar="COLUMN", help="what to predict (default: the last column)")
    add("--features", metavar="A,B", type=_names, help="exactly these columns, in this order")
    add("--task", choices=_TASKS, help="what a numeric target is for (default: classes if it has few values)")
    add("--numeric", metavar="A,B", type=_names, default=(), help="read as numbers; words become missing")
    add("--categorical", metavar="A,B", type=_names, default=(), help="read as categories")
    add(
        "--exact-labels",
        action=argparse.BooleanOptionalAction,
        help="keep labels apart that differ only in case or spaces, or merge them",
    )
    add("--dates", choices=_DAY_FIRST, help="the order in 01/02/2024")
    return add


def add_file_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("files", "Each of these is detected unless it is given.").add_argument
    line = reader(Integers(1, limits.ROWS))
    add("--header-row", metavar="LINE", type=line, help="the line of column names")
    add("--no-header", action="store_true", help="there is none")
    add("--first-row", metavar="LINE", type=line, help="the line on which the data start")
    add("--separator", metavar="S", type=_separator, help=f"one character, or {', '.join(SEPARATORS)}")
    add("--encoding", metavar="NAME", help="such as utf-8, cp1252 or gbk")
    add("--sheet", metavar="NAME", help="of a workbook")
    add("--decimal", metavar="point|comma", type=_decimal, help="the decimal mark, for 1,234 and 1.234")


def file_options(options: argparse.Namespace) -> ReadOptions:
    """What the flags say, of those that the command has. Most are named as the reader's choices are."""
    flags = vars(options)
    given = ReadOptions(**{choice: flags[choice] for choice in FLAGS if choice in flags})
    if options.no_header:
        given = replace(given, header_row=NO_HEADER, first_row=options.first_row or options.header_row)
    day_first, regression = _DAY_FIRST.get(flags.get("dates", "")), _TASKS.get(flags.get("task", ""))
    return replace(given, day_first=day_first, regression=regression, names=FLAGS)


def load_data(
    options: argparse.Namespace,
    regression: bool | None = None,
    wants_classes: bool = False,
    names: Mapping[str, str] = FLAGS,
) -> Dataset:
    """The table that DATA names. `regression` is the task that another flag implies, if one does."""
    reading, source = replace(file_options(options), wants_classes=wants_classes, names=names), options.data
    if regression is not None:
        if reading.regression not in (None, regression):
            raise InputError(f"--task {options.task} does not go with the method or criterion asked for.")
        reading = replace(reading, regression=regression)
    if source in catalog.CATALOG:
        return catalog.load_with(source, reading)
    if source in generators.GENERATORS:
        return _generated(options, reading)
    return read_dataset(_read_source(source), file_name(source), reading)


def load_like(source: str, like: Dataset, reading: ReadOptions, labelled: bool) -> Dataset:
    """Validation rows or, if not `labelled`, rows to predict, coded as `like` is."""
    if source in catalog.CATALOG:
        return catalog.load_like(source, like, labelled)
    return read_like(_read_source(source), file_name(source), like, reading, labelled)


def load_other(
    source: str | None, like: Dataset, options: argparse.Namespace, labelled: bool = True
) -> Dataset | None:
    """The file of a flag, if it was given."""
    return load_like(source, like, file_options(options), labelled) if source else None


def read_bytes(path: str | Path) -> bytes:
    with trying_to("read", path), Path(path).open("rb") as file:
        content = file.read(limits.FILE_BYTES + 1)
    if len(content) > limits.FILE_BYTES:
        raise too_large(file_name(path))
    return content


def _read_source(source: str) -> bytes:
    if source.isidentifier() and not os.path.lexists(source):
        names = ", ".join(catalog.CATALOG)
        raise InputError(f"There is no file or data set called '{source}'. The data sets are {names}.")
    return read_bytes(source)


def file_name(path: str | Path) -> str:
    """The file's name, printable even where the system cannot decode it."""
    return os.fsencode(Path(path).name).decode(errors="replace")


def _generated(options: argparse.Namespace, reading: ReadOptions) -> Dataset:
    """Generated rows go through the reader too, so that every flag means the same for them."""
    data = generators.generate(options.data, options.size, options.noise, options.seed)
    if reading.target is None and reading.regression is None:
        reading = replace(reading, regression=data.is_regression)
    return build_dataset(read_cells(to_csv(data), data.name, PLAIN_CSV), data.name, reading)


def _names(text: str) -> tuple[str, ...]:
    """A list like a line of CSV, so that a name with a comma can be quoted."""
    cells = next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True), [])
    if names := tuple(filter(None, map(str.strip, cells))):
        return names
    raise argparse.ArgumentTypeError("name at least one column")


def _separator(text: str) -> str:
    spellings = {**SEPARATORS, "\\t": "\t", "pipe": "|", "space": " ", "spaces": " ", "\\s+": " "}
    separator = spellings.get(text.lower(), text)
    if len(separator) != 1 or separator in '"\r\n':
        raise argparse.ArgumentTypeError(f"'{text}' is neither one character nor {', '.join(SEPARATORS)}")
    return separator


def _decimal(text: str) -> str:
    if DECIMALS.get(text, text) not in DECIMALS.values():
        raise argparse.ArgumentTypeError(f"'{text}' is neither point nor comma")
    return DECIMALS.get(text, text)
