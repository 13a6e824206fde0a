"""One practice problem on the page: what is given, the boxes to fill in, the marks and the help."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import Any

import streamlit as st
from markupsafe import Markup

from core import limits
from core.practice.feedback import feedback, part_to_help
from core.practice.marking import Mark, mark
from core.practice.problem import Decision, Part, Problem, Quantity, Question
from core.practice.topics import TOPICS, problems
from render.svg import Scene
from ui.cache import remembered
from ui.component import asset
from ui.fields import Choice, Field, Fields, Role, Whole
from ui.lesson import say, work
from ui.practice_links import lesson_link
from ui.screen import Screen, link_to
from ui.text import heading, paragraph, plain, show, table
from ui.tree_view import TREE_FIELDS, tree_view

_MOST_PARTS = 12
_TREE_SHARE = 0.48  # of the height
_SIGNS = {"blank": "", "right": " ✓", "unreadable": " ?"}  # any other outcome is a cross
_HELP = {"none": "No help", "hint": "Hint", "worked": "Work this question", "solution": "Whole solution"}


@dataclass(frozen=True)
class _Entry(Field[str]):
    """A box to type in or, given `options`, a choice that may be left open."""

    options: tuple[str, ...] = ()

    def parse(self, text: str) -> str:
        if len(text) > limits.TYPED_ANSWER or (self.options and text not in self.options):
            raise ValueError(text)
        return text

    def widget(self, **options: Any) -> None:
        if self.options:
            st.segmented_control(plain(self.label), self.options, **options)
        else:
            st.text_input(plain(self.label), max_chars=limits.TYPED_ANSWER, autocomplete="off", **options)

    def to_widget(self, value: str) -> str | None:
        return (value or None) if self.options else value

    def from_widget(self, value: str | None) -> str:
        return value or ""


_ANSWERS = tuple(_Entry(f"a{number}", "Answer", "", Role.WORK) for number in range(1, _MOST_PARTS + 1))
_LATEST = Whole("part", "The part last answered", 0, Role.WORK, low=0, high=_MOST_PARTS)
_SHOWN = Choice("help", "Help", "none", Role.WORK, options=_HELP, style="buttons")
DESK_FIELDS: Fields = (*_ANSWERS, _LATEST, _SHOWN, *TREE_FIELDS)


@remembered(64)
def seeded_problems(topic: str, seed: int) -> list[Problem]:
    return problems(topic, seed, limits.PROBLEMS)


def show_problem(screen: Screen, topic: str, problem: Problem) -> None:
    entries = dict(zip(problem.parts, map(_entry, problem.parts, _ANSWERS), strict=False))
    marks = mark(problem, [screen[entry] for entry in entries.values()])
    number = screen[replace(_LATEST, high=len(entries))]
    latest = problem.parts[number - 1] if number else None
    say(screen, feedback(marks, latest))
    st.html(f"<style>{asset('practice.css')}</style>")
    left, right = st.columns([2, 3], gap="medium")
    given = left.container(height=screen.height, border=False)
    desk = right.container(height=screen.height, border=False, key="desk")
    with desk if problem.tree else given:  # a tree and its table fill their column
        show(heading(TOPICS[topic].title), paragraph(problem.statement))
    with given:
        _show_given(screen, problem)
    with desk:
        if screen[_SHOWN] != "solution":
            for question in problem.questions:
                show(_question_text(problem, question))
                _show_boxes(screen, question, entries, marks)
        with st.container(horizontal=True, vertical_alignment="center", key="help"):
            shown = screen.control(_SHOWN, label_visibility="collapsed")
            page, params = lesson_link(topic, problem)
            link_to(page, "Open it in its lesson", params, icon=":material/arrow_forward:")
        _show_help(screen, shown, problem, part_to_help(marks, latest))


def _entry(part: Part, entry: _Entry) -> _Entry:
    return replace(entry, options=part.options) if isinstance(part, Decision) else entry


def _show_given(screen: Screen, problem: Problem) -> None:
    header, rows = problem.table.header, problem.table.rows
    cells = table(header, rows, "l" + "r" * (len(header) - 1), label="Given")
    if problem.tree:
        tree_view(screen, problem.tree, Scene(), int(screen.height * _TREE_SHARE))
    show(Markup('<div class="sw-given{}">{}</div>').format("" if problem.tree else " large", cells))


def _question_text(problem: Problem, question: Question) -> Markup:
    letter = ascii_lowercase[problem.questions.index(question)]
    return paragraph(Markup("<b>{}.</b> {}").format(letter, question.text))


def _show_boxes(
    screen: Screen, question: Question, entries: Mapping[Part, _Entry], marks: Mapping[Part, Mark]
) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        for part in question.parts:

            def answered(number: int = list(entries).index(part) + 1) -> None:
                screen[_LATEST] = number
                screen.clear(_SHOWN)

            label = part.label.text + _SIGNS.get(marks[part].outcome, " ✗")
            width = "content" if isinstance(part, Decision) else 140
            screen.control(replace(entries[part], label=label), answered, width=width)


def _show_help(screen: Screen, shown: str, problem: Problem, in_view: Part) -> None:
    if shown == "hint":
        show(paragraph(Markup("<b>Hint for {}.</b> {}").format(in_view.label.text, in_view.hint)))
    elif shown == "worked":
        _show_working(screen, next(q.parts for q in problem.questions if in_view in q.parts))
    elif shown == "solution":
        for question in problem.questions:
            show(_question_text(problem, question))
            _show_working(screen, question.parts)


def _show_working(screen: Screen, parts: tuple[Part, ...]) -> None:
    work(screen, [part.working for part in parts if isinstance(part, Quantity)])
    show(*(paragraph(part.reason) for part in parts if isinstance(part, Decision)))
