"""A round of AdaBoost: the weighted points, the errors by round, and the arithmetic of a round or a row."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from markupsafe import Markup

from core.arrays import Bools, Floats, Ints
from core.ensembles.evaluation import Evaluation
from core.ensembles.pool import Pool, Round
from core.explain import boosting
from core.explain.gradient import round_link
from core.explain.reading import scoring
from core.notation import Worked, as_printed, count, decimal, percent
from lessons.boosting.wording import growth, member_title, step_sentence, vote_working
from lessons.common.guesses import which_way
from lessons.common.member_plots import ErrorCurves, error_curves, member_view, pool_plot, tree_links
from lessons.common.plane import plotted_rows, points
from lessons.common.pools import PoolSetup, fitted
from lessons.common.sums import row_field
from lessons.common.tree_view import FOLD
from lessons.kit.cache import remembered
from lessons.kit.fields import OneOf, Role
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from render import palette
from render.charts import curve, rows_curve
from render.frame import Frame, Panel, Question, Tabs, Working, column, row
from render.layers import Layer
from render.markup import bar, fine_print, heading, invitation, legend, paragraph, row_link, swatch, tag
from render.plane import Plane
from render.tables import table

BELOW = OneOf(
    "below", "Beside the plots", "errors", Role.VIEW,
    options={"errors": "Errors", "tree": "The tree"}, style="buttons",
)  # fmt: skip

NO_MEMBERS = column(
    paragraph("There is nothing to vote with. A deeper tree, or another kind of classifier, may do better.")
)

_LEDGER_ROWS = 50
_IN_ORDER = 20  # a ledger of up to this many rows keeps the table's order
_SMALLEST, _LARGEST = 3, 34  # a point's width in pixels
_VERDICTS = ("right", tag("b", "wrong", kind="sw-wrong"))


def steps(setup: PoolSetup) -> int:
    """A dropped member has no round of its own, so the reason for stopping gets a step."""
    pool = fitted(setup).pool
    return len(pool) + pool.dropped_one


def frame(setup: PoolSetup, step: int, screen: Screen) -> Frame:
    judged = fitted(setup)
    pool = judged.pool
    if not pool.rounds:
        return Frame(pool.stopped or "", NO_MEMBERS)
    index, followed = min(step, len(pool) - 1), row_field(pool.data)
    round_, asked = pool.rounds[index], screen[followed]
    focus = round_.worst_row if asked is None else asked
    listed = _listed(round_, focus)
    rows, shows_tree = np.union1d(plotted_rows(pool.data), listed), screen[BELOW] == "tree"
    if shows_tree:
        beside = member_view(screen, pool.members[index], index)
    else:
        beside = _errors(setup).up_to(index, "The weighted vote's error after each round.")
        if setup.holds_out and asked is None:  # a followed row's working takes the room
            tested = scoring(judged.on_test.score(index), judged.test, "test")
            beside = column(beside, fine_print([f"The vote so far {tested}."]))
    tabs = {"Its tree" if shows_tree else "Errors": beside, "Weights": _ledger(judged, index, focus, listed)}
    if len(pool.data) <= _IN_ORDER and not shows_tree:  # a book's exercise is about its weights
        tabs = dict(reversed(tabs.items()))
    if round_.rivals:
        tabs = {"Classifiers": _rivals(pool, index)} | tabs
    error, alpha, *normaliser = boosting.round_working(round_)
    one_row = _row_working(judged, index, focus, normaliser)
    side = column(
        heading(member_title(pool, index)),
        Working([error, alpha]),
        *([Tabs(tabs | {"Row ◇": one_row})] if asked is None else [Tabs(tabs), one_row]),
        share=3,
    )
    in_tree, regions = tree_links(beside, pool.data, rows)
    member, vote = _planes(setup, index, focus, regions)
    counted = counted_rows(pool, index, rows)
    return Frame(
        step_sentence(judged, step),
        replace(
            row(column(member, vote, _key(setup), share=4), side), actions={"follow": screen.setter(followed)}
        ),
        within=in_tree | {row: f"{counts} {in_tree.get(row, '')}".strip() for row, counts in counted.items()},
        question=_asking(setup, index, member) if step == index else None,
    )


def _rivals(pool: Pool, index: int) -> Panel:
    """Each given classifier's error under this round's weights."""
    rivals = pool.rounds[index].rivals
    taken = [name for name, _ in rivals].index(pool.members[index].name)
    rows = [[name, decimal(error), bar(error)] for name, error in rivals]
    return column(
        table(["Classifier", "ε", ""], rows, "lrb", [taken], "Each classifier's error", "dense"),
        fine_print(["The least ε is taken, and the first on a tie. None is refitted or flipped."]),
    )


def counted_rows(pool: Pool, index: int, rows: Ints) -> dict[str, str]:
    """A frame's `within`, by which the numbers in a round's working light these rows."""
    groups, numbers = boosting.row_groups(pool.rounds[index]), pool.data.row_numbers.tolist()
    return {row_link(numbers[at]): groups[at] for at in rows.tolist()}


def _asking(setup: PoolSetup, index: int, member: Plane) -> Callable[[], Question] | None:
    """Each question is one that the round's sentence answers."""
    judged = fitted(setup)
    if not judged.pool.rounds[index].error:
        return None
    if judged.flipped.any():
        return lambda: _where_weight_goes(setup, index)
    stage = column(member, _key(setup))
    return lambda: _how_many_wrong(judged, index, stage) if index else _how_much_heavier(judged, stage)


def _where_weight_goes(setup: PoolSetup, index: int) -> Question:
    judged = fitted(setup)
    shares = judged.pool.rounds[0].before[judged.flipped].sum(), judged.flipped_weight[index]
    start, now = (percent(share, 0) for share in shares)
    return which_way(
        f"The rows with wrong labels start with {start} of the weight. "
        f"How much will they hold after round {index + 1}?",
        column(
            weights_plane(setup, "The weights at the start", judged.pool.rounds[0].before, [], None),
            legend(judged.pool.data.classes, "× is a wrong label."),
        ),
        float(start[:-1]),
        float(now[:-1]),
        ("Less", "As much", "More"),
    )


def _how_much_heavier(judged: Evaluation, stage: Panel) -> Question:
    return which_way(
        "Member 1 is wrong on the ringed rows. What happens to their weights?",
        stage,
        1,
        as_printed(growth(judged.pool.rounds[0]), 2),
        ("They shrink", "They stay", "They grow"),
    )


def _how_many_wrong(judged: Evaluation, index: int, stage: Panel) -> Question:
    before, after = (judged.on_training.together[index - 1 : index + 1] != judged.pool.data.y).sum(axis=1)
    return which_way(
        f"So far the vote is wrong on {count(before, 'training row')}. "
        f"On how many will it be wrong once member {index + 1} joins?",
        stage,
        before,
        after,
        ("Fewer", "As many", "More"),
    )


def _planes(setup: PoolSetup, index: int, focus: int, regions: list[Layer]) -> tuple[Plane, Plane]:
    """The member on the weights that it was given, and the vote on the weights that it leaves."""
    judged, back = fitted(setup), pool_plot(setup).backdrop
    round_ = judged.pool.rounds[index]
    member, vote = ([back.member(index), *regions], [back.vote(judged.pool, index)]) if back else ([], [])
    outvoted = None if back else judged.on_training.together[index] != judged.pool.data.y
    return (
        weights_plane(setup, f"Before: member {index + 1}", round_.before, member, round_.wrong, focus),
        weights_plane(setup, f"After: vote of {index + 1}", round_.after, vote, outvoted, focus),
    )


def weights_plane(
    setup: PoolSetup, title: str, weights: Floats, under: list[Layer], wrong: Bools | None, focus: int = -1
) -> Plane:
    """A point's area is in proportion to its weight, as far as it stays visible and in the picture."""
    judged, plot, even = fitted(setup), pool_plot(setup), 16 if len(weights) <= _IN_ORDER else 7
    data, size = judged.pool.data, np.clip(even * np.sqrt(weights * len(weights)), _SMALLEST, _LARGEST)
    layers = [
        *under,
        points(plot.placed(data), plot.features, plotted_rows(data), size),
        plot.marks(data, judged.flipped, np.maximum(size * 0.8, 9), "x"),
        *([] if wrong is None else [plot.marks(data, wrong, size + 7)]),
        plot.marks(data, np.arange(len(data)) == focus, size + 13, "diamond-ring", palette.ACCENT),
    ]
    alt = f"{title}. The training rows, sized by their weights."
    return Plane(*plot.axes(data), layers, alt, title, pick="follow" if focus >= 0 else None)


def _key(setup: PoolSetup) -> Markup:
    judged, plot = fitted(setup), pool_plot(setup)
    notes = [
        "Area is weight. Ringed rows are wrong, and ◇ is followed.",
        *["Fainter is a closer vote."] * bool(plot.backdrop),
        *["× is a wrong label."] * bool(judged.flipped.any()),
        *plot.notes(judged.pool.data),
        *judged.notices,
    ]
    return legend(judged.pool.data.classes, " ".join(notes))


@remembered
def _errors(setup: PoolSetup) -> ErrorCurves:
    judged = fitted(setup)
    traces = [rows_curve(None, judged.on_training.errors, "training")]
    if setup.holds_out:
        traces.append(rows_curve(None, judged.on_test.errors, "test"))
    if judged.flipped.any():
        traces.append(curve(None, judged.flipped_weight, "weight on wrong labels", palette.BAD))
    return error_curves(traces, judged.pool.data, "round")


def _row_working(judged: Evaluation, index: int, focus: int, normaliser: list[Worked]) -> Panel:
    pool, number = judged.pool, int(judged.pool.data.row_numbers[focus])
    said = judged.on_training.alone[: index + 1, focus]
    votes = vote_working(pool, said, is_drawn=True)
    classes = len(pool.data.classes)
    return column(
        heading(f"Row {number} " + invitation("(click a point to follow another)")),
        Working([*normaliser, boosting.update_working(pool.rounds[index], focus, row_link(number)), *votes]),
        _said_by_members(pool, said, votes),
        fine_print([f"The {len(votes)} largest of {classes} classes' votes."] * (classes > len(votes))),
        share=0,
    )


def _said_by_members(pool: Pool, said: Floats, votes: list[Worked]) -> Markup:
    """The members whose α the votes print. said: (members so far,), their classes on one row."""
    classes, printed = pool.data.classes, {link for vote in votes for link in vote.links}
    chips = [
        tag("span", str(t), swatch(j), data_link=round_link(t), title=f"Member {t} says {classes[j]}")
        for t, j in enumerate(said.astype(np.intp).tolist(), 1)
        if round_link(t) in printed
    ]
    return tag("p", "These α are from members ", Markup(" ").join(chips), kind="sw-note sw-said")


def _listed(round_: Round, focus: int) -> list[int]:
    """A small table in order. Of a larger one, the row in focus and then the heaviest."""
    if len(round_.after) <= _IN_ORDER:
        return list(range(len(round_.after)))
    return list(dict.fromkeys([focus, *np.argsort(-round_.after, kind="stable")[:_LEDGER_ROWS].tolist()]))


def _ledger(judged: Evaluation, index: int, focus: int, rows: list[int]) -> Panel:
    data, round_ = judged.pool.data, judged.pool.rounds[index]
    some = "All" if len(rows) == len(data) else f"{len(rows)} of the"
    notes = [f"{some} {len(data):,} rows: the one followed, then the heaviest."] * (len(data) > _IN_ORDER)
    outvoted = judged.on_training.together[index] != data.y
    classes = [swatch(j, name) for j, name in enumerate(data.classes)]
    numbers = data.row_numbers[rows].tolist()
    cells = [
        [
            f"{number}{' ×' * bool(judged.flipped[at])}",
            decimal(float(round_.before[at]), boosting.WEIGHT_PLACES),
            _VERDICTS[bool(round_.wrong[at])],
            decimal(float(round_.after[at]), boosting.WEIGHT_PLACES),
            _VERDICTS[bool(outvoted[at])],
            classes[data.labels[at]],
        ]
        for at, number in zip(rows, numbers, strict=True)
    ]
    header = ["Row", "Before", "Member", "After", "Vote", "Class"]
    own = [
        {"data_link": row_link(number), "data_action": "follow", "data_value": number} for number in numbers
    ]
    label = "Each row's weight before and after"
    return column(
        table(header, cells, "lrlrll", [rows.index(focus)], label, attributes=own), fine_print(notes)
    )


ROUNDS = View(frame, steps, "Round", selection=[FOLD])
