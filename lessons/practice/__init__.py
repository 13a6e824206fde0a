"""Practice problems, marked part by part."""

from pathlib import Path

from lessons.common.tree_view import TREE_FIELDS
from lessons.kit.lesson import Lesson, Run
from lessons.kit.screen import Screen
from lessons.practice.answers import ANSWER_FIELDS
from lessons.practice.problems import PROBLEMS
from lessons.practice.settings import SETTING_FIELDS, pick_problems


def prepare(screen: Screen) -> Run:
    return PROBLEMS.on(pick_problems(screen))


LESSON = Lesson(
    (*SETTING_FIELDS, *ANSWER_FIELDS, *TREE_FIELDS), prepare, Path(__file__).with_name("style.css")
)
