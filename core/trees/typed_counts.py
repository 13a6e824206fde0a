"""What a typed node's brackets say of its rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.data.dataset import Column
from core.notation import decimal
from core.trees.outline import Line

ROUNDING = 0.0051  # of a count that was printed with two decimals

_TOTAL = re.compile(r"no rows|([\d,.]+) rows?(?:[:,]\s*|$)")
_AMOUNT = r"(?P<amount>\d+(?:\.\d+)?)"
_BETWEEN = r"(?:\s*[,;/]\s*|\s+and\s+|\s+|$)"
# Pairs of classes for which + and − can mean only one thing.
_SIGNED = [("yes", "no"), ("y", "n"), ("true", "false"), ("positive", "negative"), ("pos", "neg"), ("1", "0")]


@dataclass(frozen=True)
class Contents:
    """The rows of each class by its name, or how many rows and their mean."""

    counts: dict[str, float] | None = None
    rows: float | None = None
    mean: float | None = None


def read_contents(line: Line, target: Column) -> Contents:
    if line.contents is None:
        return Contents()
    total = _TOTAL.match(line.contents)
    rest = line.contents[total.end() :] if total else line.contents
    rows = line.number_in((total[1] or "0").replace(",", "")) if total else None
    if target.categories is None:
        if rest and not rest.startswith("mean"):
            raise line.fault("give the rows and their mean, such as '(5 rows: mean 3.2)'")
        return Contents(
            rows=rows, mean=line.number_in(rest.removeprefix("mean").strip(" =:")) if rest else None
        )
    counts = _counts(rest, target.categories) if rest or not rows else None
    if counts is None:
        example = ", ".join(
            f"{amount} {name}" for amount, name in zip((3, 2), target.categories, strict=False)
        )
        raise line.fault(f"count the rows by class, such as '({example})'")
    if rows is not None and abs(sum(counts.values()) - rows) > ROUNDING * (len(counts) + 1):
        raise line.fault(
            f"its classes add up to {decimal(sum(counts.values()), 2)} rows, not {decimal(rows, 2)}"
        )
    return Contents(counts, sum(counts.values()))


def _counts(text: str, classes: Sequence[str]) -> dict[str, float] | None:
    """ "3 yes, 4 no", "yes: 3, no: 4" or "3+, 4-". None if it is none of those, or names a class twice."""
    meanings = _signs(classes) | {name.lower(): name for name in classes}
    known = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True)))
    forms = (
        rf"{_AMOUNT}(?:\s+|(?![\d.]))(?P<name>{known})",
        rf"(?P<name>{known})(?:\s*[:=]\s*|\s+){_AMOUNT}",
        rf"{_AMOUNT}\s+(?P<name>{known}|[^\W\d][^,;:=]*)",  # with a class that no row has
    )
    for form in forms:
        found = list(re.finditer(form + _BETWEEN, text, re.IGNORECASE))
        counts = {meanings.get(each["name"].lower(), each["name"]): float(each["amount"]) for each in found}
        counts = {each["name"]: float(each["amount"]) for each in found} if _are_cased(classes) else counts
        if "".join(each[0] for each in found) == text and len(counts) == len(found):
            return counts
    return None


def _are_cased(classes: Sequence[str]) -> bool:
    """As AA, Aa and aa are."""
    return len({name.lower() for name in classes}) < len(classes)


def _signs(classes: Sequence[str]) -> dict[str, str]:
    named = {name.lower(): name for name in classes}
    for plus, minus in (*_SIGNED, ("+", "-"), ("+", "−")):
        if named.keys() == {plus, minus}:
            return {"+": named[plus], "-": named[minus], "−": named[minus]}
    return {}
