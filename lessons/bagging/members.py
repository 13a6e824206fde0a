"""Add one member a step: its sample, its tree and its answers, and what the ensemble makes of it."""

from functools import partial

import numpy as np

from core.explain import bagging
from lessons.bagging.answers import answers, shows_table
from lessons.bagging.sample import GRID_ROWS, sample_grid, unsampled_grid
from lessons.bagging.wording import gain_sentence, share_working, shown_error
from lessons.common.member_plots import ErrorCurves, error_curves, member_view, pool_plot, tree_links
from lessons.common.pools import PoolSetup, fitted
from lessons.common.tree_view import FOLD
from lessons.kit.cache import remembered
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from render import palette
from render.charts import Chart, curve, rows_curve
from render.frame import Frame, Question, Tabs, Working, column, row
from render.markup import heading, paragraph

_OUT_OF_BAG = {"None": 0, "About a third": 1 / 3, "About two thirds": 2 / 3}


def frame(setup: PoolSetup, step: int, screen: Screen) -> Frame:
    judged = fitted(setup)
    pool = judged.pool
    working = Working(share_working(pool, step)) if pool.draws is not None else None
    tree, errors = member_view(screen, pool.members[step], step), _errors_up_to(setup, step)
    shown = pool.data if pool_plot(setup).backdrop else judged.test
    within, regions = tree_links(tree, shown, np.arange(len(shown) if len(shown) <= 2 * GRID_ROWS else 0))
    picture = answers(setup, step, regions)
    if shows_table(setup) and not setup.holds_out:  # the table shows the draws itself
        sample = column(heading("The share of the rows drawn"), working, share=0) if working else None
        panels = {"Its tree": tree, "Errors": errors}
        panels |= {} if working else {"Its features": column(sample_grid(pool, step))}
        stage = row(picture, column(sample, Tabs(panels), share=2))
    else:
        given = {"Its sample" if working else "Its features": column(sample_grid(pool, step), working)}
        stage = row(column(picture, errors, share=3), Tabs(given | {"Its tree": tree}, share=2))
    gain = gain_sentence(judged.on_test, step, setup.rows_kind)
    asks = partial(_which_errs_less, setup, step) if step else partial(_how_many_left_out, setup)
    return Frame(
        f"{bagging.sample_sentence(pool, step)} {gain}",
        stage,
        within=within,
        question=asks if step or (working and pool.settings.sample_share == 1) else None,
    )


def _errors_up_to(setup: PoolSetup, index: int) -> Chart:
    return _errors(setup).up_to(index, "The error of each member, and of the ensemble as members join.", 2)


@remembered
def _errors(setup: PoolSetup) -> ErrorCurves:
    judged, role = fitted(setup), setup.rows_kind
    dots = {
        "type": "scatter",
        "mode": "markers",
        "marker": {"color": palette.GREY, "size": 7, "opacity": 0.7},
    }
    traces = [
        dots | {"name": "each member", "y": judged.on_test.member_errors},
        rows_curve(None, judged.on_test.errors, role) | {"name": f"ensemble, {role}"},
    ]
    if judged.on_out_of_bag:
        traces.append(curve(None, judged.on_out_of_bag.errors, "ensemble, out of bag", palette.ACCENT))
    return error_curves(traces, judged.pool.data, "members")


def _how_many_left_out(setup: PoolSetup) -> Question:
    pool = fitted(setup).pool
    assert pool.draws is not None
    rows, left_out = len(pool.data), float((pool.draws[0] == 0).mean())
    gaps = np.abs(np.array(list(_OUT_OF_BAG.values())) - left_out)
    gaps[0] = np.inf if left_out else 0  # "None" is exact
    return Question(
        f"Member 1 draws {pool.draws[0].sum():,} times from the {rows:,} training rows. "
        "How many rows will it never draw?",
        column(
            paragraph("Each row that is drawn is put back, so it may be drawn again."), unsampled_grid(pool)
        ),
        list(_OUT_OF_BAG),
        np.flatnonzero(np.isclose(gaps, gaps.min())).tolist(),
    )


def _which_errs_less(setup: PoolSetup, index: int) -> Question:
    on_test = fitted(setup).on_test
    data, together = on_test.data, f"{'mean' if on_test.data.is_regression else 'vote'} of {index + 1}"
    alone, joined = (shown_error(each[index], data) for each in (on_test.member_errors, on_test.errors))
    return Question(
        f"Member {index + 1} joins. Which has the lower {setup.rows_kind} {bagging.error_name(data)}?",
        column(_errors_up_to(setup, index - 1)),
        [f"Member {index + 1} alone", f"The {together}", "They tie"],
        [0 if alone < joined else 1 if joined < alone else 2],
    )


ADD_MEMBERS = View(frame, lambda setup: len(fitted(setup).pool), "Member", selection=[FOLD])
