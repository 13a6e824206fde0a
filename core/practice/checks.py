"""A unit's check as a problem for a worksheet or a course site. Its topic is "check-" and the unit's name."""

import numpy as np

from core.notation import Math
from core.practice.problem import Decision, PrintedTable, Problem, Question
from core.practice.units import CheckQuestion, Unit, units

_ANSWER = Math("Answer", r"\text{Answer}")


def checks() -> dict[str, Unit]:
    """By topic."""
    return {f"check-{name}": unit for name, unit in units().items()}


def check_problem(topic: str, seed: int) -> Problem:
    """The seed puts each question's choices in order, so that neighbours' sheets differ."""
    rng = np.random.default_rng([seed, *topic.encode()])
    questions = tuple(Question(each.text, (_decision(each, rng),)) for each in checks()[topic].questions)
    return Problem("Pick one answer to each question.", PrintedTable((), ()), questions, {})


def _decision(question: CheckQuestion, rng: np.random.Generator) -> Decision:
    right = question.choices[question.right]
    options = tuple(question.choices[place].text for place in rng.permutation(len(question.choices)))
    slips = tuple((choice.why, choice.text) for choice in question.choices if not choice.right)
    return Decision(_ANSWER, options, right.text, right.why, "", slips)
