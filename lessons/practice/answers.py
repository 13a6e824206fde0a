"""A learner's answers: their URL parameters, and the boxes and buttons that take them."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from markupsafe import Markup

from core import limits
from core.practice.marking import Mark
from core.practice.problem import Decision, Part, Problem
from lessons.kit.fields import Coded, Fields, OneOf, Role, Whole
from lessons.kit.screen import Screen
from render.frame import Handler
from render.markup import tag, text_box

_MOST_PARTS = 12
# A mark's sign, its CSS class and its words. Any other outcome is a cross.
_SIGNS = {
    "blank": ("", "", ""),
    "right": ("✓", "right", "right"),
    "unreadable": ("?", "wrong", "not a number"),
}
_CROSS = ("✗", "wrong", "wrong")


def _read(options: tuple[str, ...], text: str) -> str:
    if len(text) > limits.TYPED_ANSWER:
        raise ValueError(f"type at most {limits.TYPED_ANSWER} characters.")
    if options and text not in options:
        raise ValueError("pick one of the options.")
    return text


_ANSWERS = tuple(
    Coded(f"a{number}", "Answer", "", Role.WORK, read=str, write=str) for number in range(1, _MOST_PARTS + 1)
)
LATEST = Whole("part", "The part last answered", 0, Role.WORK, low=0, high=_MOST_PARTS)
HELP = OneOf(
    "help", "Help", "none", Role.WORK, style="buttons",
    options={"none": "No help", "hint": "Hint", "worked": "Work this question", "solution": "Whole solution"},
)  # fmt: skip
ANSWER_FIELDS: Fields = (*_ANSWERS, LATEST, HELP)


def answer_fields(problem: Problem) -> dict[Part, Coded[str]]:
    return {
        part: replace(field, read=partial(_read, part.options if isinstance(part, Decision) else ()))
        for part, field in zip(problem.parts, _ANSWERS[: len(problem.parts)], strict=True)
    }


def answer_actions(screen: Screen, fields: Mapping[Part, Coded[str]]) -> dict[str, Handler]:
    """Each is named as its field is. A new answer puts the help away."""

    def answered(number: int) -> None:
        screen[LATEST] = number
        screen.clear(HELP)

    numbered = enumerate(fields.values(), start=1)
    return {field.name: screen.setter(field, partial(answered, number)) for number, field in numbered}


def answer_box(part: Part, action: str, typed: str, mark: Mark, is_last: bool) -> Markup:
    """A text box, or a button for each option. Its mark has room from the start, so nothing moves."""
    label, (sign, kind, words) = part.label.text, _SIGNS.get(mark.outcome, _CROSS)
    if isinstance(part, Decision):
        buttons = (
            tag("button", each, data_action=action, data_value=each, aria_pressed=str(each == typed).lower())
            for each in part.options
        )
        entry = tag("span", *buttons, kind="sw-choices", role="group", aria_label=label)
    else:
        entry = text_box(
            action, typed, label, maxlength=limits.TYPED_ANSWER, enterkeyhint="done" if is_last else "next",
            aria_invalid="true" if kind == "wrong" else None,
        )  # fmt: skip
    shown = tag("b", sign, kind="sign", role="img" if sign else None, aria_label=words or None)
    return tag("div", tag("span", label, shown), entry, kind=f"sw-answer {kind}")
