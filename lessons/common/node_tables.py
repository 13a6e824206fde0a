"""Tables about one node: its candidates, its children and its rows."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from core.explain.rules import branch_texts, split_text
from core.explain.worked import decimal
from core.trees.criteria import ENTROPY, GINI, VARIANCE, ImpurityMeasure
from core.trees.inspection import Candidate, Division, Group, Inspection
from render import palette
from render.markup import bar, row_link, swatch
from render.tables import Table, table

_MOST_CANDIDATES, _MOST_ROWS, _MOST_COLUMNS, _MOST_BRANCHES = 200, 40, 12, 12
Cell = Markup | str


def candidates_table(
    inspection: Inspection,
    most: int = _MOST_CANDIDATES,
    bars: bool = True,
    at_leaf: bool = False,
) -> Table:
    """Every feature's best split, ranked. At a leaf none stands out, since none was taken."""
    features, criterion, ranked = (
        inspection.node.data.features,
        inspection.settings.scoring,
        inspection.candidates[:most],
    )
    top = max((candidate.score for candidate in ranked), default=0) or 1
    winners = [index for index, candidate in enumerate(ranked) if candidate.is_best and not at_leaf]
    rows: list[list[Cell]] = [
        [
            split_text(c.split, features[c.split.feature]),
            *[decimal(c.gain)] * criterion.is_ratio,
            decimal(c.score),
            _verdict(c) or bar(c.score / top, palette.ACCENT if index in winners else palette.GREY),
        ]
        for index, c in enumerate(ranked)
    ]
    header = [
        "Candidate",
        *["Gain"] * criterion.is_ratio,
        criterion.score_name[0].upper() + criterion.score_name[1:],
        "",
    ]
    kept = slice(None if bars else -1)
    align = "lrrb" if criterion.is_ratio else "lrb"
    return table(header[kept], [row[kept] for row in rows], align[kept], winners, "Candidates, ranked")


def _verdict(candidate: Candidate) -> str:
    if not candidate.is_valid:
        return "no gain after penalty"
    return "" if candidate.is_eligible or candidate.score <= 0 else "gain under average"


def impurity_table(
    node: Group, division: Division | None, scored_by: ImpurityMeasure, scores: bool = True
) -> Table:
    """The node and its children under both entropy and Gini, or under variance."""
    data = node.data
    measures = [VARIANCE] if data.is_regression else list(dict.fromkeys([ENTROPY, GINI, scored_by]))
    measures = measures if scores else []
    groups = [("This node", node)]
    if division:
        labels = branch_texts(division.split, data.features[division.split.feature])
        groups += [("  with a value", division.known)] * bool(division.missing_rows)
        groups += [(f"  → {text}", group) for text, group in zip(labels, division.branches, strict=True)]
    rows: list[list[Cell]] = [
        [text, _contents(group), *(decimal(group.impurity(measure)) for measure in measures)]
        for text, group in groups[:_MOST_BRANCHES]
    ]
    if len(groups) > _MOST_BRANCHES:
        rows.append([f"  and {len(groups) - _MOST_BRANCHES} more", "", *[""] * len(measures)])
    if division and measures:
        rows.append(["Removed by the split", "", *(decimal(division.gain(measure)) for measure in measures)])
    header = ["", "Rows", *(measure.name.capitalize() for measure in measures)]
    marked = [len(rows) - 1] if division and measures else []
    return table(
        header, rows, "ll" + "r" * len(measures), marked, label="Impurity of the node and its children"
    )


def _contents(group: Group) -> Cell:
    if not group.weight:
        return "none"
    if group.data.is_regression:
        return f"{decimal(group.weight, 2)}, mean {decimal(group.mean, 2)}"
    present = np.flatnonzero(group.counts).tolist()
    if len(present) > 4:
        return f"{decimal(group.weight, 2)} in {len(present)} classes"
    return Markup("  ").join(swatch(j, decimal(group.counts[j], 2)) for j in present)


def rows_table(group: Group, first: Sequence[int], caption: str = "Row") -> Table:
    """The group's rows, with the features of `first` leading and in order of the first of them."""
    data = group.data
    features = list(dict.fromkeys([*first, *range(len(data.features))]))[:_MOST_COLUMNS]
    order = np.argsort(data.X[group.rows, first[0]], kind="stable") if first else np.arange(len(group.rows))
    has_fractions = bool((group.weights != 1).any())
    rows: list[list[Cell]] = []
    for row, weight in zip(group.rows[order[:_MOST_ROWS]], group.weights[order[:_MOST_ROWS]], strict=True):
        target = data.target.text(data.y[row])
        rows.append([
            str(data.row_numbers[row]),
            target if data.is_regression else swatch(data.labels[row], target),
            *[decimal(weight, 2)] * has_fractions,
            *(data.features[f].text(data.X[row, f]) for f in features),
        ])  # fmt: skip
    header = [
        caption,
        data.target.name,
        *["share"] * has_fractions,
        *(data.features[f].name for f in features),
    ]
    numbers = data.row_numbers[group.rows[order[:_MOST_ROWS]]].tolist()
    links: list[dict[str, object]] = [{"data_link": row_link(number)} for number in numbers]
    if len(order) > _MOST_ROWS:
        links.append({})
        rows.append(["…", f"{len(order) - _MOST_ROWS:,} more", *[""] * (len(header) - 2)])
    return table(header, rows, "r", label="Rows", attributes=links)
