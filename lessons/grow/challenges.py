"""The judges of the course's challenges in this lesson."""

from core.trees.routing import score
from lessons.common.growing import TreeSetup, grown
from lessons.kit.challenge import Judge, Verdict
from lessons.kit.screen import Screen

_MOST_WITHOUT_OUTLOOK = 8  # leaves
_MARGIN = 3  # to beat the greedy tree by so many rows


def _rows_right(setup: TreeSetup) -> int:
    return round(score(grown(setup), setup.rows.train) * len(setup.rows.train))


def another_root(yours: TreeSetup, opening: TreeSetup, screen: Screen) -> Verdict:
    tree, right, rows = grown(yours), _rows_right(yours), len(yours.rows.train)
    root, usual = tree.split(0), grown(opening).split(0)
    if root and usual and root.feature == usual.feature:
        name = tree.features[root.feature].name
        return Verdict(False, f"The root still asks about {name}. Pick another, and press Split here.")
    return Verdict(
        right == rows and len(tree.leaves) <= _MOST_WITHOUT_OUTLOOK,
        f"Your tree's leaves number {len(tree.leaves)}, and it gets {right} of the {rows} days right.",
    )


def beat_greedy(yours: TreeSetup, opening: TreeSetup, screen: Screen) -> Verdict:
    if not yours.moves:
        return Verdict(False, "This is still the greedy tree. A split is yours once you press Split here.")
    right, greedy = _rows_right(yours), _rows_right(opening)
    return Verdict(
        right >= greedy + _MARGIN, f"Your tree gets {right} rows right, and the greedy one {greedy}."
    )


JUDGES: dict[str, Judge] = {"first-tree": another_root, "criteria": beat_greedy}
