"""Marking typed answers: reading a number, allowing for rounding, and naming the slip."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import permutations, product
from typing import Literal, NamedTuple

from core import limits
from core.notation import decimal, listing
from core.practice.problem import Decision, Part, Problem, Quantity

_NUMBER = r"\d+[.,]?\d*|[.,]\d+"
_ANSWER = re.compile(rf"([-+]?)\s*({_NUMBER})\s*(?:/\s*({_NUMBER})|(%))?\s*(?:bits?)?", re.ASCII)

_NOISE = 1e-9
_SLACK = 0.001  # a third decimal that is cut off, or one out, is not worth a cross
_NEAR = 0.02
_CARRIED_PLACES = (2, 3)

Outcome = Literal["blank", "unreadable", "right", "slip", "follows", "close", "wrong"]


@dataclass(frozen=True)
class Mark:
    outcome: Outcome
    message: str = ""


_WRONG = Mark("wrong", "That is not it. Try again, or take a hint.")


class _Reading(NamedTuple):
    """A typed number, and to how many decimals it was given."""

    value: float
    places: int


def mark(problem: Problem, typed: Sequence[str]) -> dict[Part, Mark]:
    """A mark for each of the problem's parts, from the text typed for it."""
    marks: dict[Part, Mark] = {}
    own: dict[Part, float] = {}
    for part, text in zip(problem.parts, map(str.strip, typed), strict=True):
        if not text:
            marks[part] = Mark("blank")
        elif isinstance(part, Decision):
            marks[part] = _mark_decision(part, text)
        elif reading := _read(text):
            own[part] = reading.value
            marks[part] = _mark_quantity(part, reading, own, marks)
        else:
            marks[part] = Mark("unreadable", "Type one number, such as 0.25, 0,25 or 1/4.")
    return marks


def _read(text: str) -> _Reading | None:
    found = len(text) <= limits.TYPED_ANSWER and _ANSWER.fullmatch(text.replace("−", "-"))
    if not found:
        return None
    sign, top, bottom, percent = (group.replace(",", ".") for group in found.groups(""))
    value, places = float(sign + top), len(top.partition(".")[2])
    if bottom:
        return _Reading(value / float(bottom), limits.TYPED_ANSWER) if float(bottom) else None
    return _Reading(value / 100, places + 2) if percent else _Reading(value, places)


def _mark_decision(part: Decision, chosen: str) -> Mark:
    if chosen == part.answer:
        return Mark("right", part.reason)
    return Mark("slip", part.feedback[chosen]) if chosen in part.feedback else _WRONG


def _mark_quantity(
    part: Quantity, reading: _Reading, own: Mapping[Part, float], marks: Mapping[Part, Mark]
) -> Mark:
    for slip, value in part.slips:
        if _fits(part, reading, value):
            return Mark("slip", slip)
    right = Mark("right", f"It is {decimal(part.answer, part.working.places)}.")
    if _fits(part, reading, *_carried(part)):
        return right
    if part.derivation and _fits(part, reading, _redone(part, own)):
        earlier = [source for source in part.derivation.inputs if isinstance(source, Quantity)]
        wrong = [
            source.label.text for source in earlier if source in own and marks[source].outcome != "right"
        ]
        return Mark("follows", f"The method is right, but mend {listing(wrong)} first.") if wrong else right
    off = abs(reading.value - part.answer)
    if part.derivation and (off <= _NEAR or (reading.places == 1 and off <= 0.05)):
        return Mark("close", "Close. Keep three decimals as you go, and in the answer.")
    return _WRONG


def _fits(part: Quantity, reading: _Reading, *values: float) -> bool:
    """Whether the reading is one of the values, or a fair rounding of one."""
    places = max(reading.places, _fewest_places(reading.value))
    room = max(10.0**-places / 2, _SLACK)
    return any(abs(reading.value - value) <= _NOISE + room * _is_rounded(part, value) for value in values)


def _is_rounded(part: Quantity, value: float) -> bool:
    """Even where the answer is exact, a slip may give thirds."""
    return part.derivation is not None or abs(value - round(value, 3)) > _NOISE


def _fewest_places(value: float) -> int:
    """Two decimals, or three significant figures. So 0.9 is read as 0.90, and does not pass for 0.94."""
    return 2 if abs(value) < 10 else 1


def _carried(part: Quantity) -> list[float]:
    """The answer, and what it becomes for a learner who rounds at every step."""
    return [part.answer, *(_rounding_to(places, part) for places in _CARRIED_PLACES)]


def _rounding_to(places: int, part: Quantity) -> float:
    if part.derivation is None:
        return part.answer
    inputs = (_rounding_to(places, x) if isinstance(x, Quantity) else x for x in part.derivation.inputs)
    # The nudge rounds a final 5 up, as people do.
    return float(part.derivation.rule(*(round(value + _NOISE, places) for value in inputs)))


def _redone(part: Quantity, own: Mapping[Part, float]) -> float:
    """The value that follows from the learner's own earlier answers. NaN if they allow none."""
    assert part.derivation is not None
    inputs = (own.get(x, x.answer) if isinstance(x, Quantity) else x for x in part.derivation.inputs)
    try:
        return float(part.derivation.rule(*inputs))
    except (ArithmeticError, ValueError):
        return float("nan")


class Tolerance(NamedTuple):
    """The numbers within `margin` of `value`."""

    value: float
    margin: float


def right_numbers(part: Quantity) -> list[Tolerance]:
    """What `mark` accepts whatever else was typed, for a course site or a marker. The answer comes first."""
    return tolerances(part, *_carried(part))


def tolerances(part: Quantity, *values: float) -> list[Tolerance]:
    """The numbers that pass for these values: those within the slack, and their fair roundings."""
    found = [Tolerance(round(value, 6) + 0.0, _SLACK * _is_rounded(part, value)) for value in values]
    for value in filter(partial(_is_rounded, part), values):
        for places, nudge in product({2, _fewest_places(value)}, (-_NOISE / 2, _NOISE / 2)):
            rounded = round(value + nudge, places) + 0.0
            if all(abs(rounded - each.value) > each.margin for each in found):
                found.append(Tolerance(rounded, 0))
    return list(dict.fromkeys(found))


def is_fair(problem: Problem) -> bool:
    """Whether, however they are rounded, no slip looks like a right answer or like another slip."""
    return all(_keeps_apart(part) for part in problem.parts if isinstance(part, Quantity))


def _keeps_apart(part: Quantity) -> bool:
    rivals = [_carried(part), *([value] for _, value in part.slips)]
    written = [[reading for value in values for reading in _roundings(part, value)] for values in rivals]
    return not any(
        _fits(part, reading, *rivals[other])
        for one, other in permutations(range(len(rivals)), 2)
        for reading in written[one]
    )


def _roundings(part: Quantity, value: float) -> set[_Reading]:
    allowed = (_fewest_places(value), 3) if _is_rounded(part, value) else (3,)
    nudges = (-_NOISE / 2, _NOISE / 2)  # a final 5 may go either way
    return {_Reading(round(value + nudge, places), places) for places in allowed for nudge in nudges}
