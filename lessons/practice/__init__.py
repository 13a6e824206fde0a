"""Practice problems, marked part by part."""

from pathlib import Path

from lessons.common.tree_view import TREE_FIELDS
from lessons.kit.lesson import Lesson, Run
from lessons.kit.screen import Screen
from lessons.kit.standing import Standing
from lessons.practice.answers import ANSWER_FIELDS
from lessons.practice.mastering import Practising
from lessons.practice.problems import PROBLEMS
from lessons.practice.settings import SETTING_FIELDS, pick_problems


def prepare(screen: Screen) -> Run:
    return PROBLEMS.on(Practising(pick_problems(screen), Standing.of(screen.visitor)))


LESSON = Lesson(
    (*SETTING_FIELDS, *ANSWER_FIELDS, *TREE_FIELDS), prepare, Path(__file__).with_name("style.css")
)
