"""The link that opens a practice problem, with its own numbers, in the lesson that teaches it."""

from core.ensembles.profiles import Profile
from core.ensembles.samples import write_samples
from core.practice.gradient import RATE
from core.practice.problem import Problem, Rows
from core.practice.stopping import SIGNIFICANCE
from lessons.common.profile_links import profile_params, write_rows
from lessons.kit.own_table import OwnTable, pack
from lessons.kit.source import DATA, LINKED, TABLE

# For each topic: the page, and the settings under which it does what the problem asks.
_LESSONS = {
    "entropy": ("impurity", {}),
    "information-gain": ("impurity", {}),
    "gain-ratio": ("impurity", {"measure": "gain-ratio"}),
    "gini": ("impurity", {"measure": "gini"}),
    "variance": ("impurity", {"target": "number"}),
    "whole-tree": ("grow", {"algorithm": "id3"}),
    "cross-validation": ("prune", {"view": "cross-validation", "step": "last"}),
    "chi-square": ("stop", {"view": "chi-square", "level": str(SIGNIFICANCE)}),
    "pruning": ("prune", {"algorithm": "id3"}),
    "measures": ("evaluate", {"positive": "yes", "step": "2"}),
    "out-of-bag": ("bagging", {"view": "out-of-bag", "depth": "1", "step": "last"}),
    "adaboost": ("boosting", {"members": "2"}),
    "gradient-boosting": ("gradient", {"members": "2", "depth": "1", "learning-rate": str(RATE)}),
    "voting": ("combine", {"step": "2"}),
    "probability-rules": ("combine", {"step": "4"}),
    "borda": ("combine", {"step": "10"}),
}


def lesson_link(topic: str, problem: Problem) -> tuple[str, dict[str, str]]:
    """The page, and its URL parameters."""
    page, settings = _LESSONS[topic]
    return page, {**_numbers(problem), **settings}


def _numbers(problem: Problem) -> dict[str, str]:
    given = problem.given
    if isinstance(given, Profile):
        return profile_params(given)
    if not isinstance(given, Rows):
        return {name: write_rows(lines) for name, lines in given.items()}
    samples = {"samples": write_samples(given.samples, ":")} if given.samples else {}
    return {DATA.name: LINKED, TABLE.name: pack(OwnTable(given.train, given.validation)), **samples}
