"""The chi-square test of each split in turn, and last the tree that it leaves."""

from dataclasses import dataclass, replace

from markupsafe import Markup

from core.explain.reading import summary
from core.explain.rules import branch_texts, split_text
from core.explain.stopping import explain_test
from core.notation import count, decimal
from core.trees.stopping import Stopping, chi_square_at, stop_early
from core.trees.tree import Stop, Tree
from lessons.common.growing import TreeSetup, grown
from lessons.common.tree_view import FOLD, falling_rows, tree_view
from lessons.kit.cache import remembered
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.stop.wording import p_badge
from render.frame import Frame, Panel, Question, Working, column, row
from render.markup import fine_print, heading, legend, node_link, swatch, tag
from render.svg import Scene
from render.tables import table

_MOST_BADGES, _MOST_BRANCHES, _MOST_CLASSES, _MOST_LEAVES = 50, 12, 8, 8


@dataclass(frozen=True, eq=False)
class Tested:
    """`drawn` is the stopped `tree` with the splits that were `refused` too. `badges` are by tested node."""

    full: Tree
    tree: Tree
    drawn: Tree
    nodes: list[int]
    refused: frozenset[int]
    badges: dict[int, tuple[str, int]]


@remembered
def _tested(setup: TreeSetup) -> Tested:
    full = grown(replace(setup, stopping=Stopping()))
    tree = stop_early(full, setup.stopping)
    nodes = [node for node in tree.preorder.tolist() if not full.is_leaf[node]]
    refused = frozenset(node for node in nodes if tree.stop[node] == Stop.NOT_SIGNIFICANT)
    drawn = full.cut([child for node in refused for child in full.children(node)], Stop.WAITING)
    badges = {node: p_badge(full, node, _level(setup)) for node in nodes}
    return Tested(full, tree, drawn, nodes, refused, badges)


def _level(setup: TreeSetup) -> float:
    assert setup.stopping.significance is not None
    return setup.stopping.significance


def frame(setup: TreeSetup, step: int, screen: Screen) -> Frame:
    tested = _tested(setup)
    full, tree = tested.full, tested.tree
    if step == len(tested.nodes):
        leaves = count(len(full.leaves), "leaf", "leaves")
        left = f"The test leaves {len(tree.leaves)} of the full tree's {leaves}"
        return Frame(
            summary(tree, setup.rows.train, setup.rows.test),
            column(heading(left), _picture(screen, tested, None, step)),
        )
    node = tested.nodes[step]
    explanation = explain_test(full, node, _level(setup))
    counts = (heading("Observed rows, and (expected) if the split meant nothing"), *_observed(full, node))

    def question() -> Question:
        what = split_text(full.test(node), full.features)
        text = f"Does the split on {what} pass the test at {_level(setup):g}?"
        stage = row(_picture(screen, tested, node, step), column(*counts))
        return Question(text, stage, ["It stands", "Growth stops"], [node in tested.refused])

    arithmetic = column(*counts, Working(explanation.working), fine_print(explanation.notes))
    stage = row(_picture(screen, tested, node, step + 1), arithmetic)
    flows = [] if node in tested.refused else falling_rows(full, node)
    return Frame(explanation.sentence, stage, flows=flows, question=question)


def _picture(screen: Screen, tested: Tested, node: int | None, judged: int) -> Panel:
    """With so many nodes `judged`. The one under test shows the split that it proposes."""
    nodes, drawn = tested.nodes[:judged], tested.drawn
    scene = Scene(
        node,
        grown=None if node is None else int(drawn.position[node]) + 1,
        pruned=tested.refused.intersection(nodes),
        badges={each: tested.badges[each] for each in nodes[-_MOST_BADGES:]},
        most_leaves=None if node is None else _MOST_LEAVES,
    )

    def go_to(clicked: int) -> None:
        if clicked in tested.badges:
            screen.go(tested.nodes.index(clicked))

    note = "Faded: a split that the test refused." * bool(scene.pruned)
    return column(tree_view(screen, drawn, scene, go_to), legend(drawn.target.categories or (), note))


def _observed(tree: Tree, node: int) -> tuple[Panel, Markup]:
    """Its cells and totals have the links that the working's numbers are traced to."""
    test, chosen = chi_square_at(tree, node), tree.test(node)
    feature, (height, width) = tree.features[chosen.feature], test.observed.shape
    branches, classes = branch_texts(chosen, feature), range(min(width, _MOST_CLASSES))

    def total(value: float, link: str) -> Markup:
        return tag("span", decimal(value, 2), data_link=link)

    def cell(i: int, j: int) -> Markup:
        text = f"{decimal(test.observed[i, j], 2)} ({decimal(test.expected[i, j], 2)})"
        return tag("span", text, data_link=f"cell{i * width + j}")

    rows = [
        [
            tag("span", branches[branch], data_link=f"{node_link(tree.children(node)[branch])} branches"),
            *(cell(i, j) for j in classes),
            total(test.observed[i].sum(), f"branch{i}"),
        ]
        for i, branch in enumerate(test.rows[:_MOST_BRANCHES])
    ]
    by_class = (total(test.observed[:, j].sum(), f"class{j}") for j in classes)
    rows.append([Markup("All"), *by_class, total(test.observed.sum(), "total")])
    names = (swatch(j, tree.target.text(j)) for j in test.columns[:_MOST_CLASSES])
    header = [feature.name, *(tag("span", name, data_link="classes") for name in names), "All"]
    part = f"{len(rows) - 1} of {height:,} branches and {len(classes)} of {width:,} classes are shown."
    shown = table(header, rows, "l" + "r" * (len(header) - 1), label="Observed and expected counts")
    return shown, fine_print([part] * (height > _MOST_BRANCHES or width > _MOST_CLASSES))


CHI_SQUARE = View(frame, lambda setup: len(_tested(setup).nodes) + 1, selection=[FOLD])
