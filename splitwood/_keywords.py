"""Keyword arguments go through the command's own parser, so they mean what its flags mean."""

import argparse
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import NoReturn

import numpy as np

from core.errors import InputError

_RENAMED = {"seed": "random_state", "lambda": "reg_lambda", "validation": "X_val"}
_FLAG = re.compile(r"(?<![\w'-])--([a-z][a-z-]*)")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message.removeprefix("argument ").replace("/--no-corrections", "") + ".")


def parse(
    add_arguments: Callable[[argparse.ArgumentParser], None], data: str, keywords: Mapping[str, object]
) -> argparse.Namespace:
    """The options of a command on DATA. None leaves a flag out."""
    parser = _Parser(allow_abbrev=False, add_help=False)
    add_arguments(parser)
    flags = {keyword: flag for flag, keyword in _RENAMED.items()}
    words = (
        _word(parser, flags.get(keyword, keyword.replace("_", "-")), value)
        for keyword, value in keywords.items()
        if value is not None
    )
    return parser.parse_args([*filter(None, words), "--", data])


def _word(parser: argparse.ArgumentParser, flag: str, value: object) -> str:
    if isinstance(value, list | tuple):
        value = ",".join('"' + str(name).replace('"', '""') + '"' for name in value)
    if not isinstance(value, bool | np.bool_):
        return f"--{flag}={value}"
    is_off_already = parser.get_default(flag.replace("-", "_")) is False
    return f"--{flag}" if value else "" if is_off_already else f"--no-{flag}"


@contextmanager
def keyword_errors() -> Iterator[None]:
    """Messages that name flags name keywords instead."""
    try:
        yield
    except InputError as error:
        words = _FLAG.sub(lambda flag: _RENAMED.get(flag[1], flag[1].replace("-", "_")), str(error))
        raise InputError(words) from None
