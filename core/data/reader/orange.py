"""Orange's tables have two more lines under the names: each column's type, and its role."""

import re
from dataclasses import replace
from itertools import zip_longest

from core.data.numbers import MISSING
from core.data.reader.grid import Grid, Row

_TYPES = {"d": "discrete", "c": "continuous", "s": "string", "text": "string", "t": "time"}
_ROLES = {"c": "class", "m": "meta", "i": "ignore", "w": "weight"}
_GAPS = ("~", ".", "nan", "NA")  # besides ? and an empty cell
_WORD = re.compile(r"(?:\\ |\S)+")


def is_orange(grid: Grid) -> bool:
    if len(grid.rows) < 4 or grid.rows[0][0] != 1:
        return False
    (_, names), (_, types), (_, flags) = grid.rows[:3]
    roles = list(map(_role, flags))
    has_feature = "" in roles or len(roles) < len(names)  # which a row of one-letter data has not
    return (
        {"", *_TYPES.values()}.issuperset(map(_type, types))
        and {"", *_ROLES.values()}.issuperset(roles)
        and has_feature
        and len(names) > 1
        and all(names)
        and ("class" in flags or any(cell and " " not in cell for cell in types))
    )


def read_orange(grid: Grid) -> Grid:
    """The same table under its names alone, with what the two lines declare."""
    header, (_, types), (_, flags), *body = grid.rows
    body = [(line, ["?" if cell in _GAPS else cell for cell in cells]) for line, cells in body]
    declared: dict[str, tuple[str, ...] | None] = {}
    aside: dict[str, str] = {}
    holders: dict[str, str] = {}  # of the roles that only one column can have
    for place, (name, kind, flag) in enumerate(zip_longest(header[1], types, flags, fillvalue="")):
        role = _role(flag) or ("meta" if _type(kind) == "string" else "")
        if _type(kind) in ("discrete", "continuous"):
            declared[name] = _categories(kind, body, place) if _type(kind) == "discrete" else None
        if role:
            aside[name] = f"the file marks it as {role}"
        if role in ("class", "weight"):
            holders.setdefault(role, name)
    target, count = holders.get("class"), holders.get("weight")
    aside.pop(target or "", None)
    return replace(grid, rows=[header, *body], declared=declared, target=target, count=count, aside=aside)


def _type(cell: str) -> str:
    """A discrete type may be given as its list of categories."""
    return "discrete" if " " in cell else _TYPES.get(cell, cell)


def _role(cell: str) -> str:
    """Notes such as unit=cm may stand beside it."""
    flag = " ".join(word for word in _WORD.findall(cell) if "=" not in word)
    return _ROLES.get(flag, flag)


def _categories(kind: str, body: list[Row], place: int) -> tuple[str, ...]:
    """Those that the type lists, if it does, and then any that it forgot."""
    if " " not in kind:
        return ()
    in_type = [word.replace("\\ ", " ") for word in _WORD.findall(kind)]
    in_rows = [cells[place] for _, cells in body if place < len(cells) and cells[place] not in MISSING]
    return tuple(dict.fromkeys(in_type + in_rows))
