"""AdaBoost, one round at a time."""

from lessons.boosting.rounds import BELOW, ROUNDS, ROW
from lessons.common.pools import POOL_FIELDS, pick_pool, pool_links
from lessons.common.tree_view import TREE_FIELDS
from lessons.kit.lesson import Lesson, Run
from lessons.kit.screen import Screen
from lessons.kit.source import GENERATED, REAL, TEXTBOOK, pick_source


def prepare(screen: Screen) -> Run:
    source = pick_source(screen, "moons", [*GENERATED, *TEXTBOOK, *REAL], classes_only=True, seed=None)
    setup = pick_pool(screen, source, ["adaboost"])
    screen.control(BELOW)
    pool_links(screen, setup)
    return ROUNDS.on(setup)


LESSON = Lesson((*POOL_FIELDS, ROW, BELOW, *TREE_FIELDS), prepare)
