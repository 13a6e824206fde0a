"""One problem a step: what is given, the boxes to fill in, the marks and the help."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from string import ascii_lowercase

from markupsafe import Markup

from core import limits
from core.errors import InputError
from core.practice.feedback import feedback, part_to_help
from core.practice.marking import Mark, mark
from core.practice.problem import Decision, Part, Problem, Quantity, Question
from core.practice.topics import TOPICS, problems
from lessons.common.tree_view import FOLD, tree_view
from lessons.kit.cache import remembered
from lessons.kit.controls import control
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.practice.answers import ANSWER_FIELDS, HELP, LATEST, answer_actions, answer_box, answer_fields
from lessons.practice.links import lesson_link
from lessons.practice.mastering import Practising, counted, standing_line
from lessons.practice.settings import PracticeSetup
from render.frame import Frame, Item, Panel, Text, Working, column, line, row
from render.markup import heading, link, paragraph, tag
from render.svg import Scene
from render.tables import table

_LARGE_ROWS, _LARGE_CHARACTERS = 7, 50  # a table within these gets large type


@remembered
def set_problems(setup: PracticeSetup) -> list[Problem]:
    """A small table may give fewer than the usual number."""
    return problems(setup.topic, setup.seed, limits.PROBLEMS, setup.data, fewest=1)


def frame(practising: Practising, step: int, screen: Screen) -> Frame:
    setup = practising.problems
    problem = set_problems(setup)[step]
    fields = answer_fields(problem)
    marks = mark(problem, [screen[field] for field in fields.values()])
    number = screen[replace(LATEST, high=len(fields))]
    latest = problem.parts[number - 1] if number else None
    helping = control(screen, HELP, labelled=False)
    actions = {
        name: counted(handler, screen, problem, practising.problem_id(step))
        for name, handler in {**helping.actions, **answer_actions(screen, fields)}.items()
    }
    offers = line(Text(helping.markup), _to_lesson(setup.topic, problem))
    sentence = feedback(marks, latest, is_last=step == len(set_problems(setup)) - 1)
    if screen[HELP] == "solution":
        sentence = "The whole solution. Each result comes from the unrounded values before it."
        work = [item for each in problem.questions for item in (_asked(problem, each), *_working(each.parts))]
    else:
        is_solved = all(each.outcome == "right" for each in marks.values())
        work = [_boxes(screen, problem, marks), standing_line(practising, step, is_solved)]
    in_hand = _help(screen[HELP], problem, part_to_help(marks, latest))
    # The help's buttons stay the second panel whatever is above them, and so keep the focus.
    answering = column(column(*work, share=0), offers, *in_hand, share=3)
    stage = row(_givens(screen, setup.topic, problem, screen[HELP] in ("worked", "solution")), answering)
    return Frame(sentence, replace(stage, actions=actions))


def _givens(screen: Screen, topic: str, problem: Problem, is_worked: bool) -> Panel:
    """Cells are linked only while working is shown, since which of them light together is a hint."""
    header, rows = problem.table.header, problem.table.rows
    width = sum(max(map(len, cells)) + 1 for cells in zip(header, *rows, strict=True))
    is_large = len(rows) <= _LARGE_ROWS and width <= _LARGE_CHARACTERS and not problem.tree
    linked = [
        [
            tag("span", cell, data_link=own) if (own := problem.table.links(i, j)) else cell
            for j, cell in enumerate(cells)
        ]
        for i, cells in enumerate(rows)
    ]
    cells = table(
        header,
        linked if is_worked else rows,
        "l" + "r" * (len(header) - 1),
        label="Given",
        kind="roomy" if is_large else "dense",
    )
    words = heading(TOPICS[topic].title) + paragraph(problem.statement)
    return column(words, tree_view(screen, problem.tree, Scene()) if problem.tree else None, cells, share=2.4)


def _to_lesson(topic: str, problem: Problem) -> Markup | None:
    try:
        page, params = lesson_link(topic, problem)
    except InputError:  # a table's names may be too long for a link
        return None
    return link(page, "Open it in its lesson →", params)


def _asked(problem: Problem, question: Question) -> Markup:
    letter = ascii_lowercase[problem.questions.index(question)]
    return paragraph(Markup("<b>{}.</b> {}").format(letter, question.text))


def _boxes(screen: Screen, problem: Problem, marks: Mapping[Part, Mark]) -> Text:
    boxes = {
        part: answer_box(part, field.name, screen[field], marks[part], part is problem.parts[-1])
        for part, field in answer_fields(problem).items()
    }
    return Text(
        Markup().join(
            _asked(problem, question)
            + tag("div", *(boxes[part] for part in question.parts), kind="sw-answers")
            for question in problem.questions
        )
    )


def _help(kind: str, problem: Problem, part: Part) -> list[Item]:
    if kind == "hint":
        return [paragraph(Markup("<b>Hint for {}.</b> {}").format(part.label.text, part.hint))]
    if kind == "worked":
        return _working(next(question.parts for question in problem.questions if part in question.parts))
    return []


def _working(parts: Sequence[Part]) -> list[Item]:
    lines = [part.working for part in parts if isinstance(part, Quantity)]
    reasons = (paragraph(part.reason) for part in parts if isinstance(part, Decision))
    return [Working(lines) if lines else None, *reasons]


PROBLEMS = View(
    frame, lambda setup: len(set_problems(setup.problems)), "Problem", selection=[*ANSWER_FIELDS, FOLD]
)
