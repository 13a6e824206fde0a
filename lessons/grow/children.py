"""A node beside its children, under both entropy and Gini, or under variance."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from core.explain.rules import branch_texts
from core.notation import decimal, rounded
from core.trees.criteria import ENTROPY, GINI, VARIANCE, ImpurityMeasure
from core.trees.inspection import Division, Group, Inspection
from core.trees.sweep import Sweep
from lessons.common.node_tables import amount_name
from render.markup import fine_print, swatch, tag
from render.tables import Table, table

_MOST_BRANCHES, _MOST_OFFERED, _MOST_CLASSES = 12, 4, 4
_ROUNDING = "Numbers are rounded only when printed, so a last digit may seem off by one."


def measures_of(inspection: Inspection) -> list[ImpurityMeasure]:
    if inspection.node.data.is_regression:
        return [VARIANCE]
    return list(dict.fromkeys([ENTROPY, GINI, inspection.settings.scoring.measure]))


def children_table(
    node: Group, division: Division | None, measures: Sequence[ImpurityMeasure], links: Sequence[str]
) -> Table:
    """`links` are the node's and then its children's. What a threshold changes is in `slot_texts`."""

    def impurities(group: Group) -> list[str]:
        return [decimal(group.impurity(measure)) for measure in measures]

    rows: list[list[str]] = [["This node", _contents(node), *impurities(node)]]
    linked: list[str | None] = [links[0]]
    if division and division.missing_rows:
        rows.append(["  with a value", _contents(division.known), *impurities(division.known)])
        linked.append(None)
    if division:
        rows += _branch_rows(division, measures)
        linked += links[1 : _MOST_BRANCHES + 1]
    if division and measures:
        remaining = [_slot(f"{each.name}-mean", decimal(division.remaining(each))) for each in measures]
        gains = [_slot(f"{each.name}-gain", decimal(division.gain(each))) for each in measures]
        share = f"× {decimal(division.known.weight, 2)}/{decimal(node.weight, 2)}" * bool(
            division.missing_rows
        )
        rows += [["Children, weighted", "", *remaining], ["Removed by the split", share, *gains]]
    header = ["", amount_name(node), *(measure.name.capitalize() for measure in measures)]
    own: list[dict[str, object]] = [{"data_link": link} for link in linked]
    return table(
        header, rows, "ll" + "r" * len(measures), [len(rows) - 1] if division and measures else [],
        "Impurity of the node and its children", attributes=own + [{}] * (len(rows) - len(own)),
    )  # fmt: skip


def offers_table(divisions: Sequence[Division]) -> Table:
    """What each split would put in its branches, with no score."""
    rows = []
    for division in divisions:
        column = division.node.data.features[division.split.feature]
        sides = zip(branch_texts(division.split, column), division.branches[:_MOST_OFFERED], strict=False)
        cells = [tag("span", tag("small", label), _contents(side)) for label, side in sides if side.weight]
        more = len(division.branches) - _MOST_OFFERED
        rows.append([column.name, tag("div", *cells, f"and {more:,} more" * (more > 0))])
    return table(
        ["Split on", f"{amount_name(divisions[0].node)} in each branch"],
        rows,
        label="The splits on offer",
        kind="sw-offers",
    )


def rounding_note(division: Division | None, measures: Sequence[ImpurityMeasure]) -> Markup:
    """If the table's printed differences are not exactly its printed gains."""
    if division is None or division.missing_rows:
        return Markup()
    slips = (
        rounded(division.node.impurity(each), 3)
        - rounded(division.remaining(each), 3)
        - rounded(division.gain(each), 3)
        for each in measures
    )
    return fine_print([_ROUNDING] * any(abs(slip) > 1e-4 for slip in slips))


def slot_texts(
    sweep: Sweep, labels: Sequence[Sequence[str]], measures: Sequence[ImpurityMeasure]
) -> dict[str, list[str]]:
    """What the table says at each of a sweep's thresholds. `labels` has the two branches' at each."""
    texts, node = {}, sweep.node
    for side in (0, 1):
        texts[f"label{side}"] = [pair[side] for pair in labels]
        if node.data.is_regression:
            texts[f"mean{side}"] = _decimals(sweep.means[side], 2)
        if classes := _listed_classes(node):
            texts |= {f"class{j}-{side}": _decimals(sweep.counts[j, side], 2) for j in classes}
        else:
            texts[f"rows{side}"] = _decimals(sweep.sides[side], 2)
    for measure in measures:
        texts |= {
            f"{measure.name}{side}": _decimals(own) for side, own in enumerate(sweep.impurities(measure))
        }
        texts[f"{measure.name}-mean"] = _decimals(sweep.remaining(measure))
        texts[f"{measure.name}-gain"] = _decimals(sweep.gains(measure))
    return texts


def _decimals(values: np.ndarray, places: int = 3) -> list[str]:
    return [decimal(value, places) for value in values.tolist()]


def _slot(name: str, text: str) -> Markup:
    return tag("span", text, data_slot=name)


def _branch_rows(division: Division, measures: Sequence[ImpurityMeasure]) -> list[list[str]]:
    split, node = division.split, division.node
    labels = branch_texts(split, node.data.features[split.feature])
    rows: list[list[str]] = [
        [
            Markup("  → ") + _slot(f"label{side}", label),
            _contents(branch) if split.threshold is None else _side_contents(branch, side, node),
            *(_slot(f"{each.name}{side}", decimal(branch.impurity(each))) for each in measures),
        ]
        for side, (label, branch) in enumerate(zip(labels, division.branches[:_MOST_BRANCHES], strict=False))
    ]
    if len(labels) > _MOST_BRANCHES:
        rows.append([f"  and {len(labels) - _MOST_BRANCHES:,} more", "", *[""] * len(measures)])
    return rows


def _listed_classes(group: Group) -> list[int]:
    """Those of its rows, if they are few enough to count one by one."""
    present: list[int] = [] if group.data.is_regression else np.flatnonzero(group.counts).tolist()
    return present if len(present) <= _MOST_CLASSES else []


def _contents(group: Group) -> str:
    if not group.weight:
        return "none"
    if group.data.is_regression:
        return f"{decimal(group.weight, 2)}, mean {decimal(group.mean, 2)}"
    if classes := _listed_classes(group):
        return Markup("  ").join(swatch(j, decimal(group.counts[j], 2)) for j in classes)
    return f"{decimal(group.weight, 2)} in {np.count_nonzero(group.counts)} classes"


def _side_contents(branch: Group, side: int, node: Group) -> str:
    """One side of a threshold has a place for each of the node's classes, since dragging may fill it."""
    if classes := _listed_classes(node):
        counts = (swatch(j, _slot(f"class{j}-{side}", decimal(branch.counts[j], 2))) for j in classes)
        return Markup("  ").join(counts)
    rows = _slot(f"rows{side}", decimal(branch.weight, 2))
    if node.data.is_regression and branch.weight:
        return rows + ", mean " + _slot(f"mean{side}", decimal(branch.mean, 2))
    return rows
