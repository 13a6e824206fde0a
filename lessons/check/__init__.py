"""A unit's check: one question a step. With Ask first, it is put to a room."""

from dataclasses import dataclass, replace
from pathlib import Path
from string import ascii_lowercase

from markupsafe import Markup

from core.practice.units import CheckQuestion, number_of, units
from lessons.kit.fields import OneOf, Role, as_typed
from lessons.kit.lesson import Lesson, Run, View
from lessons.kit.progress import Progress
from lessons.kit.screen import REVEAL, Screen
from lessons.kit.standing import RIGHT, WRONG, Standing, address_of, question_name
from render.frame import Frame, Question, Text, column
from render.markup import fine_print, link, paragraph, tag

UNIT = OneOf(
    "unit", "Unit", next(iter(units())), Role.DATA, style="radio",
    options={name: f"{number_of(unit)} · {unit.title}" for name, unit in units().items()},
)  # fmt: skip
CHOICE = OneOf("choice", "Your choice", "", Role.POSITION, options={})


@dataclass(frozen=True)
class Checking:
    unit: str
    standing: Standing


def prepare(screen: Screen) -> Run:
    return QUESTIONS.on(Checking(screen.control(UNIT), Standing.of(screen.visitor)))


def frame(setup: Checking, step: int, screen: Screen) -> Frame:
    unit = units()[setup.unit]
    question = unit.questions[step]
    letters = list(ascii_lowercase[: len(question.choices)])

    def ask() -> Question:
        return Question(
            question.text, column(_choices(question)), list(map(str.upper, letters)), [question.right]
        )

    if screen[REVEAL]:
        sentence = f"{question.text} The answer is {letters[question.right].upper()}."
        return Frame(sentence, column(_choices(question, question.right)), question=ask)
    field = replace(CHOICE, options=as_typed(letters))

    def note() -> None:
        outcome = RIGHT if screen[field] == letters[question.right] else WRONG
        screen.visitor.record(Progress).note("check", question_name(unit, question), outcome)

    chosen = letters.index(screen[field]) if screen[field] else None
    choices = Text(_choices(question, chosen, field.name), actions={field.name: screen.setter(field, note)})
    return Frame(question.text, column(choices, _onward(setup, step, chosen == question.right)), question=ask)


def _choices(question: CheckQuestion, chosen: int | None = None, action: str | None = None) -> Markup:
    """A wrong choice explains itself. The right one explains them all."""
    items = []
    for place, (letter, choice) in enumerate(zip(ascii_lowercase, question.choices, strict=False)):
        words = tag("b", letter.upper()) + tag("span", choice.text)
        is_told = chosen in (place, question.right)
        pressed = str(place == chosen).lower()
        pick = {"data_action": action, "data_value": letter, "aria_pressed": pressed} if action else {}
        page, params = address_of(choice.link)
        verdict = tag("b", "✓ Right." if choice.right else "✗ Not so.")
        why = verdict + f" {choice.why} " + link(page, "See it →", params) if is_told else ""
        items.append(
            tag(
                "li",
                tag("button" if action else "div", words, kind="sw-option", **pick),
                tag("p", why, aria_live="polite"),
                kind=("right" if choice.right else "wrong") if place == chosen else "",
            )
        )
    return tag("ol", *items, kind="sw-options")


def _onward(setup: Checking, step: int, is_right: bool) -> Markup:
    unit = units()[setup.unit]
    left, total = setup.standing.open_questions(unit), len(unit.questions)
    others = [at for at in left if at > step] + [at for at in left if at < step]
    back = link("course", "Back to the unit" if left else "Continue", {UNIT.name: unit.name})
    if not left:
        at_once = sum(setup.standing.answers(unit, each)[0] == RIGHT for each in unit.questions)
        tally = paragraph(f"✓ This check is done, with {at_once} of {total} right at the first try.")
        return tally + tag("p", back, kind="sw-pills sw-leading")
    onward = (
        tag("button", "Next question", kind="sw-button sw-primary", data_step=others[0]) if others else ""
    )
    how = "After a wrong answer, choose again. From a screen, your browser's Back returns here."
    tally = fine_print([f"{total - len(left)} of {total} done. {how}"])
    return tally + tag("p", onward if is_right else "", back, kind="sw-pills sw-quiet")


QUESTIONS = View(frame, lambda setup: len(units()[setup.unit].questions), "Question", selection=[CHOICE])
LESSON = Lesson(
    (UNIT, CHOICE),
    prepare,
    (Path(__file__).parents[1] / "common/page.css", Path(__file__).with_name("style.css")),
)
