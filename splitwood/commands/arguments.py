"""Flags from settings, and checked values for other flags."""

import argparse
from collections.abc import Callable, Iterable
from typing import Any

from core.errors import InputError
from core.settings import SEED, Setting
from core.values import Integers, Limits, Names, Structured, Switch, Values


def reader(values: Values) -> Callable[[str], Any]:
    """A flag's `type`."""

    def read(text: str) -> Any:
        try:
            return values.read(text)
        except InputError as error:
            raise argparse.ArgumentTypeError(error.naming("flag")) from None
        except ValueError:
            raise argparse.ArgumentTypeError(f"'{text}' is not {values.words}") from None

    return read


def add_flags(add: Callable[..., object], settings: Iterable[Setting], **more: object) -> None:
    """A flag for each setting. The seed's comes with DATA's, since it also generates rows."""
    for setting in settings:
        if setting.flag and setting.flag != SEED.flag:
            usual = "" if setting.default_text in ("off", "none") else f" (default: {setting.default_text})"
            about = (setting.help + usual).replace("%", "%%")
            add(f"--{setting.flag}", help=about, default=argparse.SUPPRESS, **_reading(setting), **more)


def _reading(setting: Setting) -> dict[str, object]:
    values, read = setting.values, reader(setting.values)
    match values:
        case Switch():
            return {"action": argparse.BooleanOptionalAction if setting.usual else "store_true"}
        case Names():
            return {"choices": list(values.titles)}
        case Structured():
            return {"metavar": "FILE"} if values.has_lines else {"type": read, "metavar": "TEXT"}
        case Integers():
            return {"type": read, "metavar": "N|none" if isinstance(values, Limits) else "N"}
    return {"type": read, "metavar": "X"}


def given_flags(options: argparse.Namespace, settings: Iterable[Setting]) -> dict[str, Any]:
    """The values of the flags that were given, by their settings' keywords."""
    names = {setting.keyword: (setting.flag or "").replace("-", "_") for setting in settings}
    return {keyword: getattr(options, name) for keyword, name in names.items() if hasattr(options, name)}
