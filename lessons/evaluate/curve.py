"""The ROC curve on the test rows, from the highest score down. A tree's is built leaf by leaf."""

from dataclasses import replace

import numpy as np

from core.measures import Roc, roc
from core.notation import count, decimal, fraction, name, worked
from core.trees.tree import Tree
from lessons.common.tree_view import tree_view
from lessons.evaluate.matrix import RATIOS, by_score, in_letters, other_name
from lessons.evaluate.models import Judged, trained
from lessons.kit.cache import remembered
from lessons.kit.screen import Screen
from render import palette
from render.frame import Frame, Panel, Question, Text, Working, column, row
from render.layers import Boxes, Dots, Layer, Lines, strokes
from render.markup import fine_print, paragraph
from render.plane import Axis, Plane
from render.svg import Scene

_MOST_LEAVES, _PIECES = 24, 4  # steps for a tree's curve, and for any other
_STRIPS = 200  # that shade the area
_WAYS = ("Straight up", "Straight across", "On a slant")


@remembered
def _curve(judged: Judged) -> Roc:
    answers = judged.on()
    return roc(answers.is_positive, answers.scores)


def stops(judged: Judged) -> list[int]:
    """The point that each step reaches. The last step stays at the end, for the area."""
    curve = _curve(judged)
    last = len(curve.thresholds) - 1
    pieces = min(last, _MOST_LEAVES if trained(judged.setup).tree else _PIECES) if curve.rates else 0
    return [*(-(-last * piece // pieces) for piece in range(1, pieces + 1)), last]


def roc_plane(judged: Judged, curve: Roc, upto: int | None = None, point: Layer | None = None) -> Panel:
    """The curve as far as one of its points, or all of it with its area."""
    if not curve.rates:
        return Text(paragraph(f"There is no ROC curve: {_lack(judged, curve)}."), share=1)
    across, up = (rates[: None if upto is None else upto + 1] for rates in curve.rates)
    layers: list[Layer] = [strokes(0, 0, 1, 1, dashed=True, width=1), Lines(across, up, palette.GOOD, 3)]
    if len(curve.thresholds) <= _MOST_LEAVES + 1:
        layers.append(Dots(across, up, palette.GOOD, 8))
    if upto is None and not point:
        edges = np.linspace(0, 1, _STRIPS + 1)
        heights = np.interp((edges[:-1] + edges[1:]) / 2, across, up)
        layers.insert(0, Boxes(edges[:-1], 0, edges[1:], heights, [palette.GOOD] * _STRIPS))
    x, y = Axis("false alarm rate", -0.03, 1.03), Axis("recall", -0.04, 1.04)
    return Plane(
        x, y, [*layers, *filter(None, [point])], "The ROC curve: recall against the false alarm rate."
    )


def _lack(judged: Judged, curve: Roc) -> str:
    return f"{'all' if curve.tp[-1] else 'none'} of these rows are {judged.name}, and it needs both kinds"


def frame(judged: Judged, piece: int, screen: Screen) -> Frame:
    curve, every, role = _curve(judged), stops(judged), judged.setup.role("test")
    if not curve.rates:
        sentence = f"The {role} rows have no ROC curve and no area: {_lack(judged, curve)}."
        return Frame(sentence, column(by_score(judged, "test", [], f"The {role} rows")))
    if piece == len(every) - 1:
        return _area(judged, curve, screen)
    before, now = every[piece - 1] if piece else 0, every[piece]
    found, alarms = (int(each[now] - each[before]) for each in (curve.tp, curve.fp))
    beside, who = _newcomers(judged, curve, before, now, screen)
    across, up = curve.rates
    reached = Dots(across[now], up[now], size=14, key="reached")
    working = [
        worked(RATIOS[key][0], in_letters(key), fraction(rows[now], rows[-1]), value=rows[now] / rows[-1])
        for key, rows in (("recall", curve.tp), ("false_positive_rate", curve.fp))
    ]
    brought = f"{count(found, f'{role} row')} of {judged.name} and {alarms:,} of {other_name(judged)}"
    way = 2 if found and alarms else 0 if found else 1

    def question() -> Question:
        so_far = roc_plane(judged, curve, before, Dots(across[before], up[before], size=14, key="reached"))
        text = f"The threshold falls to take in {who}: {brought}. Where does the curve's end move?"
        return Question(text, row(so_far, beside), _WAYS, [way])

    sentence = f"The threshold falls to take in {who}: {brought}. The curve's end moves {_WAYS[way].lower()}."
    stage = row(roc_plane(judged, curve, now, reached), column(beside, Working(working)))
    return Frame(sentence, stage, question=question)


def _newcomers(judged: Judged, curve: Roc, before: int, now: int, screen: Screen) -> tuple[Panel, str]:
    """A picture of what is answered positive at one point and not at an earlier one, and its name."""
    low, high, tree = curve.thresholds[now], curve.thresholds[before + 1], trained(judged.setup).tree
    scores = decimal(low) if now == before + 1 else f"{decimal(high)} down to {decimal(low)}"
    if tree is None:
        cut = strokes(low, -np.inf, low, np.inf, colour=palette.ACCENT, key="cut")
        return by_score(judged, "test", [cut]), f"the rows that score {scores}"
    shares = tree.output[tree.leaves, judged.positive].round(12)
    leaves = tree.leaves[(low <= shares) & (shares <= high)].tolist()
    who = {0: "rows that end in no one leaf, and score", 1: "the leaf that scores"}.get(
        len(leaves), f"the {len(leaves)} leaves that score"
    )
    return _scored_tree(judged, tree, low, leaves, screen), f"{who} {scores}"


def _scored_tree(judged: Judged, tree: Tree, threshold: float, new: list[int], screen: Screen) -> Panel:
    shares = dict(zip(tree.leaves.tolist(), tree.output[tree.leaves, judged.positive].round(12), strict=True))
    badges = {leaf: (decimal(share), int(share >= threshold)) for leaf, share in shares.items()}
    scene = Scene(focus=new[0] if new else None, trail=new[:_MOST_LEAVES], badges=badges)
    note = f"A leaf's score is the share of {judged.name} among its training rows."
    return column(tree_view(screen, tree, scene), fine_print([note]))


def _area(judged: Judged, curve: Roc, screen: Screen) -> Frame:
    area, role = curve.pairs_won / curve.pairs, judged.setup.role("test")
    pairs = name(f"{curve.tp[-1]} × {curve.fp[-1]}")
    working = worked(
        "Area", fraction(name("pairs won"), name("pairs")), fraction(curve.pairs_won, pairs), value=area
    )
    notes = [
        f"Each {role} row of {judged.name} is paired with each of {other_name(judged)}. The higher "
        "score wins, and a tie counts as a half. Guessing gives the dashed line, whose area is 0.5."
    ]
    sentence = (
        f"The area under the curve is {decimal(area)}: the chance that {judged.subject} scores a "
        f"{role} row of {judged.name} above one of {other_name(judged)}. It needs no threshold."
    )
    beside = column(replace(by_score(judged, "test", []), share=1), Working([working]), fine_print(notes))
    return Frame(sentence, row(roc_plane(judged, curve), beside))
