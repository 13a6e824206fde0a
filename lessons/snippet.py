"""The few lines of Python that rebuild a screen."""

import json
import keyword
import re

from core.data.dataset import Dataset
from lessons.contents import lesson_named
from lessons.kit.screen import CONTROLS, PROJECTOR, REVEAL, STOP, TOUR, Screen
from lessons.kit.source import DATA, LINKED, TABLE, table_on

_OF_THE_APP = (PROJECTOR.name, CONTROLS.name, TOUR.name, STOP.name, TABLE.name)
_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,9}|-?(0|[1-9][0-9]{0,5})\.[0-9]{0,3}[1-9]")
_WIDTH = 70


def as_python(name: str, screen: Screen) -> str:
    params = {key: text for key, text in screen.params.items() if key not in _OF_THE_APP}
    lines, arguments = ["import splitwood", ""], [_quoted(name)]
    shown = table_on(screen)
    table = shown.table if shown and shown.whose != "link" else None
    if (text := screen[TABLE]) and params.setdefault(DATA.name, LINKED) == LINKED:
        params |= {} if table else {TABLE.name: text}
    if not params and lesson_named(name).opening:  # with no parameter at all, it would open its example
        params[REVEAL.name] = "0"
    if table:
        del params[DATA.name]
        if table.validation:
            lines.append("# The lesson also had your validation file, which this leaves out.")
        lines.append(_call("table = splitwood.load", _load_arguments(table.data)))
        arguments += ["table", f"test={_quoted(table.test.name)}"] if table.test else ["table"]
    arguments += [f"{_keyword(key)}={_literal(text)}" for key, text in params.items()]
    return "\n".join([*lines, _call("splitwood.lesson", arguments)]) + "\n"


def _load_arguments(data: Dataset) -> list[str]:
    """The choices that the table shows. Those about the file itself, such as its sheet, are not kept."""
    arguments = {
        "target": data.target.name,
        "task": "regression" if data.is_regression else "classification",
        "features": list(data.feature_names),
        "categorical": [data.feature_names[f] for f in data.categorical],
        "count": data.count,
    }
    return [_quoted(data.name), *(f"{key}={_quoted(value)}" for key, value in arguments.items() if value)]


def _keyword(name: str) -> str:
    return name.replace("-", "_") + "_" * keyword.iskeyword(name)


def _literal(text: str) -> str:
    return text if _PLAIN_NUMBER.fullmatch(text) else _quoted(text)


def _quoted(value: object) -> str:
    """JSON's texts and lists are Python's too."""
    return json.dumps(value, ensure_ascii=False)


def _call(function: str, arguments: list[str]) -> str:
    short = f"{function}({', '.join(arguments)})"
    if len(short) <= _WIDTH:
        return short
    return "\n    ".join([f"{function}(", *(f"{each}," for each in arguments)]) + "\n)"
