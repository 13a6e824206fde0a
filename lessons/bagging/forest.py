"""The forest as a forest: many trees at once, and one row going through each of them into the vote."""

import math
from functools import partial

import numpy as np
from markupsafe import Markup

from core.ensembles.curves import Growth
from core.ensembles.pool import Pool, TreeMember
from core.errors import InputError
from core.explain.reading import scoring
from core.explain.rules import conditions
from core.notation import as_printed, decimal, listing, percent
from core.trees.reading import Journey, follow
from core.trees.tree import Tree
from lessons.bagging.forest_wording import VOTERS, parting, vote_sentence, vote_working, votes_link
from lessons.common.guesses import which_way
from lessons.common.plane import extent
from lessons.common.pools import PoolSetup, fitted
from lessons.common.sums import row_field, row_picker
from lessons.kit.cache import remembered
from lessons.kit.fields import Coded
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from render import palette
from render.frame import Flow, Frame, Panel, Question, Text, Working, column, line, row
from render.layers import Dots, Label, strokes
from render.markup import bar, fine_print, heading, swatch, tag
from render.plane import Axis, Plane
from render.tables import table

_AT_ONCE = 30  # trees
_LIGHTEST = 1 / 25  # of a tree's rows: a lighter node is drawn as a leaf, unless the row goes through it
_MOST_TESTS = 6


def trees_of(pool: Pool) -> list[Tree]:
    trees = [member.tree for member in pool.members if isinstance(member, TreeMember)]
    if len(trees) < len(pool):
        raise InputError("This view looks inside trees. Make each member a tree.")
    return trees


def frame(setup: PoolSetup, step: int, screen: Screen) -> Frame:
    judged, field = fitted(setup), _followed_field(setup)
    on_test, data = judged.on_test, judged.test
    followed = screen[field] or 0
    said = on_test.alone[step, followed]
    tree = trees_of(judged.pool)[step]
    journey = follow(tree, data.X[followed])
    scored = scoring(on_test.score(step), data, setup.rows_kind)
    side = column(
        line(row_picker(screen, field, data)),
        heading("The answers so far" if data.is_regression else "The vote so far"),
        (_answers if data.is_regression else _tally)(on_test, step, followed),
        Working([vote_working(on_test, step, followed)]),
        fine_print([f"The ensemble so far {scored}."]),
        heading(f"Its way down tree {step + 1}"),
        fine_print(_way(tree, journey)),
        fine_print(judged.notices),
    )
    flows = (
        [] if data.is_regression else [Flow(f"tree{step}", votes_link(int(said)), palette.colour(int(said)))]
    )
    stage = row(Text(_gallery(setup, step, followed), share=5 / 2), side)
    within = {
        f"tree{t}": VOTERS
        if data.is_regression
        else f"{VOTERS} {votes_link(int(on_test.alone[t, followed]))}"
        for t in range(step - step % _AT_ONCE, step + 1)
    }
    sentence = vote_sentence(on_test, step, followed, tree, journey)
    asks = partial(_question, setup, step, screen) if step else None
    return Frame(sentence, stage, within=within, flows=flows, question=asks)


def _followed_field(setup: PoolSetup) -> Coded[int | None]:
    judged = fitted(setup)
    return row_field(judged.test, _telling_row(judged.on_test), "test row" if setup.holds_out else "row")


def _question(setup: PoolSetup, step: int, screen: Screen) -> Question:
    """The new tree's answer is given, so the ensemble's can be worked out from the step before."""
    on_test, followed = fitted(setup).on_test, screen[_followed_field(setup)] or 0
    data = on_test.data
    said = on_test.alone[: step + 1, followed]
    stage = frame(setup, step - 1, screen).stage
    if data.is_regression:
        before, after = map(as_printed, on_test.together[step - 1 : step + 1, followed])
        return which_way(
            f"Tree {step + 1} will say {decimal(said[-1])}. What will the mean then be?", stage, before, after
        )
    voted = _contenders(on_test, followed)
    votes = np.bincount(said.astype(np.intp), minlength=len(data.classes))[voted]
    leaders = np.flatnonzero(votes == votes.max()).tolist()
    return Question(
        f"Tree {step + 1} will say {data.target.text(said[-1])}. Which class will then lead the vote?",
        stage,
        [*(data.classes[j] for j in voted), "A tie"],
        leaders if len(leaders) == 1 else [len(voted)],
    )


def _way(tree: Tree, journey: Journey) -> list[str]:
    """The tests that the row passes whole and, if it is then shared, what its leaves make of it."""
    node = parting(tree, journey)
    tests = conditions(tree, node)
    lines = [*tests[:_MOST_TESTS], "…"] if len(tests) > _MOST_TESTS else tests
    if len(journey.ends.node) == 1:
        return lines or ["It goes no further than the root."]
    lines.append(f"{tree.features[tree.feature[node]].name} is missing, so it goes down every branch.")
    if tree.is_regression:
        return lines
    likeliest = np.argsort(-journey.output, kind="stable")[:3].tolist()
    shares = (f"{percent(journey.output[j])} {tree.target.text(j)}" for j in likeliest if journey.output[j])
    return [*lines, f"By their shares of it, the leaves give {listing(shares)}."]


def _telling_row(on_test: Growth) -> int:
    """One that about two trees in three get right or, for a number, one that the mean answers as usual."""
    data = on_test.data
    if data.is_regression:
        return int(np.abs(on_test.together[-1] - data.y).argsort(kind="stable")[len(data) // 2])
    return int(np.abs((on_test.alone == data.y).mean(axis=0) - 2 / 3).argmin())


def _gallery(setup: PoolSetup, step: int, followed: int) -> Markup:
    judged, first = fitted(setup), step - step % _AT_ONCE
    data, members = judged.test, range(first, min(first + _AT_ONCE, len(judged.pool)))
    cards = []
    for t in members:
        said = judged.on_test.alone[t, followed]
        answer = decimal(said, 2) if data.is_regression else swatch(int(said), data.classes[int(said)])
        caption = tag("span", str(t + 1), *((": ", tag("b", answer)) if t <= step else ()))
        waiting, answered = _sketches(setup, t, followed)
        sketch, current = answered if t <= step else waiting, "true" if t == step else None
        cards.append(tag("button", sketch, caption, data_step=t, data_link=f"tree{t}", aria_current=current))
    across = math.ceil(math.sqrt(min(_AT_ONCE, len(judged.pool))))
    return tag(
        "div", *cards, kind="sw-forest", style=f"--across:{across}", role="group", aria_label="The trees"
    )


@remembered
def _sketches(setup: PoolSetup, member: int, followed: int) -> tuple[Markup, Markup]:
    """A tree in outline, before and after the row goes down it."""
    judged = fitted(setup)
    whole = trees_of(judged.pool)[member]
    journey = follow(whole, judged.test.X[followed])
    tree = whole.cut(np.setdiff1d(np.flatnonzero(whole.weight < _LIGHTEST * whole.weight[0]), journey.trail))
    places = np.zeros(len(tree.feature))
    places[tree.leaves] = (np.arange(len(tree.leaves)) + 0.5) * 100 / len(tree.leaves)
    points = {}
    for depth, level in reversed(list(enumerate(tree.levels))):
        for node in level.tolist():
            places[node] = places[node] if tree.is_leaf[node] else places[tree.children(node)].mean()
            points[node] = f"{places[node]:.0f} {8 + 84 * depth / max(tree.depth, 1):.0f}"

    def edges(nodes: list[int], kind: str) -> Markup:
        return tag("path", d="".join(f"M{points[tree.parent[n]]}L{points[n]}" for n in nodes if n), kind=kind)

    def dots(nodes: list[int], kind: str) -> Markup:
        colours = [palette.NUMBER if tree.is_regression else palette.colour(tree.label[n]) for n in nodes]
        outlines = {
            each: "".join(f"M{points[n]}h0" for n, own in zip(nodes, colours, strict=True) if own == each)
            for each in colours
        }
        return Markup().join(tag("path", d=d, stroke=colour, kind=kind) for colour, d in outlines.items())

    outline = edges(tree.preorder.tolist(), "edges") + dots(tree.leaves.tolist(), "leaves")
    way = edges(journey.trail.tolist(), "way") + dots(journey.ends.node.tolist(), "end")
    box = {"viewBox": "0 0 100 100", "preserveAspectRatio": "none", "aria_hidden": "true"}
    return tag("svg", outline, kind="waiting", **box), tag("svg", outline, way, kind="", **box)


def _contenders(on_test: Growth, followed: int) -> list[int]:
    """Each class that ever gets a vote, and the true one."""
    return sorted({*on_test.alone[:, followed].astype(np.intp).tolist(), int(on_test.data.labels[followed])})


def _tally(on_test: Growth, step: int, followed: int) -> Panel:
    data, said = on_test.data, on_test.alone[:, followed].astype(np.intp)
    votes = np.bincount(said[: step + 1], minlength=len(data.classes))
    shown = _contenders(on_test, followed)
    rows = [
        [swatch(j, data.classes[j]), bar(votes[j] / len(said), palette.colour(j)), str(votes[j])]
        for j in shown
    ]
    links: list[dict[str, object]] = [{"data_link": votes_link(j)} for j in shown]
    leader = [shown.index(int(on_test.together[step, followed]))]
    return table(["Class", "", "Votes"], rows, "lbr", leader, "The votes", "roomy sw-poll", links)


def _answers(on_test: Growth, step: int, followed: int) -> Panel:
    said, truth = on_test.alone[:, followed], on_test.data.y[followed]
    trees = Axis("tree", 0, 1.3 * len(said) + 1)
    layers = [
        strokes(truth, 0, truth, len(said), colour=palette.GOOD, dashed=True),
        Label(truth, len(said), "truth"),
        Dots(said[: step + 1], np.arange(1, step + 2), palette.NUMBER, 7),
        Dots(on_test.together[step, followed], step + 1, size=14, shape="diamond", key="mean"),
    ]
    x = Axis(on_test.data.target.name, *extent(np.append(said, truth)))
    return Plane(x, trees, layers, "Each tree's answer, with their mean as a diamond.")


FOREST = View(frame, lambda setup: len(fitted(setup).pool), "Tree")
