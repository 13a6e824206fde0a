"""The validation rows as a strip of marks, in which those that a cut mends or breaks light up."""

import numpy as np
from markupsafe import Markup

from core.arrays import Ints
from core.data.dataset import Dataset
from core.explain.pruning import Changes
from core.explain.reading import outcome_text
from core.trees.routing import row_losses
from core.trees.tree import Tree
from render import palette
from render.frame import Flow
from render.markup import node_link, row_link, tag

_MOST_MARKS, _MOST_NUMBERED, _MOST_LISTED = 100, 12, 12


def marked_rows(data: Dataset, stressed: list[int]) -> Ints:
    """All rows, or as many as have room, with the stressed ones among them as far as can be."""
    first = [*stressed[:_MOST_MARKS], *range(min(len(data), 2 * _MOST_MARKS))]
    return np.sort(list(dict.fromkeys(first))[:_MOST_MARKS])


def strip(
    tree: Tree, data: Dataset, rows: Ints, kinds: dict[int, str], role: str, is_kept: bool = False
) -> Markup:
    """`kinds` has the rows that are "mended", "broken" or "aside". `tree` is the one on screen."""
    is_wrong = np.zeros(len(rows)) if data.is_regression else row_losses(tree, data.take(rows))
    marks = []
    for row, wrong in zip(rows.tolist(), is_wrong.tolist(), strict=True):
        number, kind = int(data.row_numbers[row]), kinds.get(row, "")
        was_right = kind == "broken" or not (wrong or kind == "mended")
        links = [row_link(number), "validation", *["right"] * was_right, kind]
        sign = "●" if data.is_regression else palette.glyph(data.labels[row])
        text = {"mended": "✓", "broken": "✗"}.get(kind, sign)
        named = tag("span", f" {number}") if len(data) <= _MOST_NUMBERED else ""
        look = "" if data.is_regression else f"--class:{palette.colour(data.labels[row])}"
        marks.append(
            tag(
                "i", text, named, kind=f"{kind} {'wrong' * bool(wrong)}".strip(), style=look or None,
                title=f"Row {number}: {data.target.text(data.y[row])}", data_link=" ".join(links).strip(),
            )
        )  # fmt: skip
    some = (
        f"{len(rows)} of the {len(data):,} {role} rows"
        if len(rows) < len(data)
        else f"{role.capitalize()} rows"
    )
    title = tag("span", some, "; wrong ones are boxed" * (not data.is_regression), kind="sw-note")
    return tag("div", title, *marks, kind="sw-judges" + " sw-foreseen" * is_kept)


def flows(node: int, data: Dataset, changed: Changes) -> list[Flow]:
    """From the node that was cut to the rows that it matters to."""
    return [
        Flow(node_link(node), row_link(number), colour)
        for rows, colour in ((changed.mended, palette.GOOD), (changed.broken, palette.BAD))
        for number in data.row_numbers[rows[:_MOST_LISTED]].tolist()
    ]


def listed(tree: Tree, data: Dataset, changed: Changes, is_kept: bool) -> Markup:
    """The rows that a cut mends and breaks, with those that change alike together."""
    if is_kept:
        verbs = ("help", "hurt") if data.is_regression else ("mend", "break")
        verdicts = (f"✓ A cut would {verbs[0]}", f"✗ A cut would {verbs[1]}")
    else:
        verdicts = ("✓ Helped", "✗ Hurt") if data.is_regression else ("✓ Mended", "✗ Broken")
    lines = []
    looks = (("mended", "sw-right"), ("broken", "sw-wrong"))
    for verdict, rows, (link, look) in zip(verdicts, (changed.mended, changed.broken), looks, strict=True):
        alike: dict[str, list[Markup]] = {}
        for row in rows[:_MOST_LISTED].tolist():
            change = f"{outcome_text(tree, changed.before[row])} → {outcome_text(tree, changed.after[row])}"
            number = int(data.row_numbers[row])
            alike.setdefault("most of all" if data.is_regression else change, []).append(
                tag("span", str(number), data_link=row_link(number))
            )
        groups = Markup("; ").join(
            Markup("{}: row{} {}").format(change, "s" * (len(numbers) > 1), Markup(", ").join(numbers))
            for change, numbers in alike.items()
        )
        if len(rows):
            total = tag("b", f"{verdict} {len(rows):,}", kind=look, data_link=link)
            lines.append(tag("p", total, " ", groups, " …" * (len(rows) > _MOST_LISTED), kind="sw-changes"))
    return Markup().join(lines)
