"""A round: the residuals as arrows, the tree that is fitted to them, and the model that it bends."""

from dataclasses import replace

import numpy as np

from core.ensembles.gradient_inspection import Fit
from core.ensembles.losses import targets
from core.explain import gradient
from core.notation import decimal
from core.trees.reading import Journey, follow
from core.trees.routing import predict
from lessons.common.guesses import which_way
from lessons.common.member_plots import ErrorCurves, tree_links
from lessons.common.sums import follow_mark, row_field
from lessons.common.tree_view import FOLD, tree_view
from lessons.gradient.model import Boosted, BoostSetup, Shown, boosted, tested
from lessons.gradient.plots import (
    arrows,
    loss_figure,
    model_plane,
    residual_map,
    residual_plane,
    without_dusty_outputs,
)
from lessons.gradient.wording import probability_working, round_sentence, shared_working, start_groups
from lessons.kit.cache import remembered
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from render import palette
from render.charts import rows_colour, rows_curve
from render.frame import Frame, Panel, Question, Tabs, Working, column, row
from render.layers import Layer
from render.markup import heading, invitation, legend, node_link, row_link
from render.svg import Scene
from render.tables import table

WAYS = ("Down", "Not at all", "Up")

_MOST_FULL_LEAVES = 4
_MOST_LISTED = 40  # rows


def steps(shown: Shown) -> int:
    return len(boosted(shown.setup).model)


def frame(shown: Shown, step: int, screen: Screen) -> Frame:
    run = boosted(shown.setup)
    fit, field = run.fit(step, shown.score), row_field(run.model.data, run.worst_row(shown.score))
    followed = screen[field] or 0
    tree = without_dusty_outputs(run.model, fit.fitted.tree)
    journey = follow(tree, run.model.data.X[followed])
    scene = Scene(trail=journey.trail.tolist(), compact=len(tree.leaves) > _MOST_FULL_LEAVES, member=step)
    drawing = tree_view(screen, tree, scene)
    within, regions = tree_links(drawing, run.model.data, run.grown_on(step), journey.ends.node.tolist())
    if step == 0:
        groups = start_groups(run.model.data, shown.score)
        for at in run.canvas.rows.tolist():
            link = row_link(run.model.data.row_numbers[at])
            within[link] = f"{within.get(link, '')} {groups[at]}".strip()
    details = {
        "Tree": drawing,
        "Loss": _losses(shown.setup).up_to(step, "The loss after each round."),
        "Rows": _rows(run, fit, followed),
    }
    stage = row(
        _pictures(run, fit, followed, regions),
        column(Tabs(details), _arithmetic(fit, followed, journey), share=2),
    )
    sentence = round_sentence(run.model, step, run.losses["training"])
    if step == len(run.model) - 1:
        sentence += f" The finished model {tested(shown.setup)}."
    return Frame(
        sentence,
        replace(stage, actions={"follow": screen.setter(field)}),
        within=within,
        question=lambda: _question(run, fit, followed),
    )


def _question(run: Boosted, fit: Fit, followed: int) -> Question:
    """A row moves with its leaf, which is not always the way of its own residual."""
    data, number = run.model.data, fit.index + 1
    what = "prediction" if data.is_regression else f"score for {gradient.scored_class(run.model, fit.score)}"
    mark = follow_mark(run.canvas.across[followed], fit.residuals[followed])
    residuals = residual_plane(run, fit, np.ones(len(data)), f"The residuals before round {number}", [mark])
    before, after = run.scores[fit.index : number + 1, followed, fit.score]
    residual = gradient.residual_working(fit, followed).value
    return which_way(
        f"Row {data.row_numbers[followed]} (◇) has a residual of {decimal(residual)}. "
        f"Which way will round {number} move its {what}?",
        column(replace(residuals, share=1), legend(data.classes, "")),
        0,
        gradient.settled(run.model, after - before),
        WAYS,
    )


def _pictures(run: Boosted, fit: Fit, followed: int, regions: list[Layer]) -> Panel:
    model, canvas, number = run.model, run.canvas, fit.index + 1
    data, tree, drawn = model.data, fit.fitted.tree, model.rounds[fit.index].drawn
    stressed = np.ones(len(data)) if drawn is None else drawn.astype(np.float64)
    notes = [*["Faded rows were not drawn."] * (drawn is not None), "◇ is followed.", *run.notices]
    if canvas.is_map and data.is_regression:
        title, tree = f"The residuals, and tree {number}", without_dusty_outputs(model, tree)
        after = model_plane(run, number, fit.score, f"The model after round {number}", followed=followed)
        maps = row(residual_map(run, fit, tree, stressed, title, followed), after)
        return column(
            maps, legend((), " ".join(["Dots are rows, and shading is what is predicted.", *notes])), share=4
        )
    y = targets(data)[:, fit.score]
    before = canvas.trace(
        model.loss.expected(run.drawn(fit.index))[:, fit.score], palette.GREY, "before", 1.5
    )
    under = [before, arrows(run, y - fit.residuals, y)]
    bent = model_plane(run, number, fit.score, f"The model after round {number}", under, followed)
    if canvas.is_line or canvas.is_map:
        bent = replace(bent, layers=[*regions, *bent.layers])
    more: list[Layer] = [follow_mark(canvas.across[followed], fit.residuals[followed])]
    if data.is_regression:  # for classes the tree speaks in log-odds, which is not the residuals' scale
        more = [canvas.trace(predict(tree, canvas.points)[:, 0], palette.GOOD, "tree"), *more]
    of = "" if data.is_regression else f" of {gradient.scored_class(model, fit.score)}"
    title = f"The residuals{of}, {'and' if data.is_regression else 'for'} tree {number}"
    residuals = residual_plane(run, fit, stressed, title, more)
    notes.insert(
        0, "Fainter is less sure." if canvas.is_map else "Arrows are residuals, from the model before (grey)."
    )
    planes = replace(bent, share=3), replace(residuals, pick="follow", share=2)
    return column(*planes, legend(data.classes, " ".join(notes)), share=3)


def _arithmetic(fit: Fit, followed: int, journey: Journey) -> Panel:
    model, number, leaves = fit.model, int(fit.model.data.row_numbers[followed]), journey.ends.node.tolist()
    links = list(map(node_link, leaves))
    lines = [gradient.start_working(model, fit.score)] if fit.index == 0 else []
    if not model.data.is_regression:
        lines.append(probability_working(model, fit.scores[followed], fit.score))
    lines.append(gradient.residual_working(fit, followed, row_link(number)))
    if len(leaves) == 1:
        lines.append(gradient.output_working(fit, leaves[0], links[0]))
    else:
        lines.append(shared_working(fit.fitted.tree, journey.ends, links))
    leaf = links[0] if len(leaves) == 1 else ""
    lines.append(gradient.update_working(fit, followed, float(journey.output[0]), row_link(number), leaf))
    title = heading(f"Row {number} " + invitation("(click a point to follow another)"))
    return column(title, Working(lines), share=0)


def _rows(run: Boosted, fit: Fit, followed: int) -> Panel:
    """The table of a round as a book prints it. Of a long one, the followed row and the first."""
    data = run.model.data
    rows = sorted({followed, *range(min(len(data), _MOST_LISTED))})
    columns = (
        targets(data)[rows, fit.score],
        fit.scores[rows, fit.score],
        fit.residuals[rows],
        predict(fit.fitted.tree, data.X[rows])[:, 0],
        run.scores[fit.index + 1, rows, fit.score],
    )
    numbers = data.row_numbers[rows].tolist()
    cells = [
        [str(n), *(decimal(gradient.settled(run.model, each)) for each in own)]
        for n, own in zip(numbers, np.array(columns).T.tolist(), strict=True)
    ]
    own = [{"data_link": row_link(n), "data_action": "follow", "data_value": n} for n in numbers]
    header = ["Row", "y", "F before", "Residual", "Tree", "F after"]
    return table(header, cells, "lrrrrr", [rows.index(followed)], "The rows in this round", "dense", own)


@remembered
def _losses(setup: BoostSetup) -> ErrorCurves:
    run = boosted(setup)
    traces = [rows_curve(None, losses, role) for role, losses in run.losses.items()]
    whole = loss_figure(traces, run.model.loss.title, max(losses.max() for losses in run.losses.values()))
    return ErrorCurves(whole, tuple((rows_colour(role), losses[1:]) for role, losses in run.losses.items()))


ROUNDS = View(frame, steps, "Round", selection=[FOLD])
