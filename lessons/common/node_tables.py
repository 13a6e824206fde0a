"""Tables about one node: its candidates and its rows."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from core.explain.rules import split_text
from core.notation import decimal
from core.trees.criteria import Criterion
from core.trees.inspection import Candidate, Group, Inspection
from render import palette
from render.markup import bar, row_link, swatch, tag
from render.tables import Table, table

_MOST_CANDIDATES, _MOST_ROWS, _MOST_COLUMNS = 40, 40, 12
Cell = Markup | str


def candidates_table(
    inspection: Inspection,
    most: int = _MOST_CANDIDATES,
    bars: bool = True,
    at_leaf: bool = False,
    pick: str | None = None,
    picked: int | None = None,
) -> Table:
    """Every feature's best split, ranked. At a leaf none stands out, since none was taken.

    pick: the action that gets a clicked candidate's feature, counted from 1. `picked` is the one in view.
    """
    features = inspection.node.data.features
    criterion = inspection.settings.scoring
    ranked = inspection.candidates[:most]
    top = max((candidate.score for candidate in ranked), default=0) or 1
    winners = [index for index, candidate in enumerate(ranked) if candidate.is_best and not at_leaf]
    rows: list[list[Cell]] = [
        [
            choosable(split_text(c.split, features), pick, c.split.feature + 1),
            *[decimal(c.gain)] * criterion.is_ratio,
            decimal(c.score),
            _verdict(c) or bar(c.score / top, palette.ACCENT if index in winners else palette.GREY),
        ]
        for index, c in enumerate(ranked)
    ]
    header = ["Candidate", *score_titles(criterion, any(c.penalty for c in ranked)), ""]
    own: list[dict[str, object]] = [
        {
            "data_action": pick,
            "data_value": pick and c.split.feature + 1,
            "aria_current": "true" if c.split.feature == picked else None,
        }
        for c in ranked
    ]
    kept = slice(None if bars else -1)
    align = "lrrb" if criterion.is_ratio else "lrb"
    return table(
        header[kept], [row[kept] for row in rows], align[kept], winners, "Candidates, ranked", attributes=own
    )


def score_titles(criterion: Criterion, is_corrected: bool) -> list[str]:
    """Of a split's score and, before it, of the gain that a ratio comes from."""
    score = criterion.score_name[0].upper() + criterion.score_name[1:]
    if criterion.is_ratio:
        return ["Corrected gain" if is_corrected else "Gain", score]
    return ["Corrected gain" if is_corrected else score]


def choosable(text: str, action: str | None, value: object) -> Cell:
    """A row's first cell, as a button that the keyboard can reach."""
    return tag("button", text, data_action=action, data_value=value) if action else text


def _verdict(candidate: Candidate) -> str:
    if not candidate.is_valid:
        return "no gain after penalty"
    return "" if candidate.is_eligible or candidate.score <= 0 else "gain under average"


def amount_name(group: Group) -> str:
    return "Weight" if group.is_weighed else "Rows"


def rows_table(group: Group, first: Sequence[int]) -> Table:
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
        "Row",
        data.target.name,
        *["weight" if group.is_weighed else "share"] * has_fractions,
        *(data.features[f].name for f in features),
    ]
    numbers = data.row_numbers[group.rows[order[:_MOST_ROWS]]].tolist()
    links: list[dict[str, object]] = [{"data_link": row_link(number)} for number in numbers]
    if len(order) > _MOST_ROWS:
        links.append({})
        rows.append(["…", f"{len(order) - _MOST_ROWS:,} more", *[""] * (len(header) - 2)])
    return table(header, rows, "r", label="Rows", attributes=links)
