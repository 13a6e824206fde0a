"""One tree of XGBoost, a node a step: similarity, gain and λ, and then what γ undoes."""

import numpy as np

from core import limits
from core.data.splits import sample_rows
from core.ensembles.gradient_inspection import Fit
from core.explain import gradient
from core.explain.gradient_steps import gamma_sentence, node_sentence
from core.explain.rules import split_text
from core.explain.worked import decimal
from lessons.common.plane import extent
from lessons.common.tree_view import FOLD, tree_view
from lessons.gradient.model import Boosted, Shown, boosted
from lessons.gradient.plots import residual_plane
from lessons.kit.fields import Whole
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from render import palette
from render.frame import Frame, Panel, Question, Working, column, row
from render.layers import Dots, Lines, upright
from render.markup import fine_print, heading, node_link
from render.plane import Axis, Plane
from render.svg import Scene
from render.tables import table

ROUND = Whole("round", "Round", 1, low=1, high=limits.MEMBERS, style="box")

_MOST_THRESHOLDS, _MOST_SPLITS = 400, 63


def _fit(shown: Shown) -> Fit:
    run = boosted(shown.setup)
    return run.fit(len(run.model) - 1, shown.score)


def steps(shown: Shown) -> int:
    return _fit(shown).fitted.grown.nodes + 1


def frame(shown: Shown, step: int, screen: Screen) -> Frame:
    run, fit = boosted(shown.setup), _fit(shown)
    grown, kept = fit.fitted.grown, fit.fitted.tree
    splits = grown.internal[grown.position[grown.internal] <= step].tolist()
    if step == grown.nodes:
        tones = {node: 1 if node in kept.internal else -1 for node in splits}
        scene = Scene(
            pruned=[node for node in kept.leaves.tolist() if node in tones], badges=_badges(fit, tones)
        )
        sentence, side, below = gamma_sentence(fit), _verdicts(fit, tones), None
    else:
        node = int(grown.preorder[step])
        scene = Scene(focus=node, grown=step + 1, badges=_badges(fit, dict.fromkeys(splits, 0)))
        sentence, side, below = node_sentence(fit, node), _arithmetic(fit, node), _plots(run, fit, node)
    tree = tree_view(screen, grown, scene, on_pick=lambda node: screen.go(int(grown.position[node])))
    of = "" if run.model.data.is_regression else f" for {gradient.scored_class(run.model, fit.score)}"
    title = heading(f"The tree{of} in round {fit.index + 1}")
    stage = column(row(column(title, tree), side, share=3), below, fine_print(run.notices))
    is_asked = step == grown.nodes and splits and fit.model.settings.gamma > 0
    return Frame(sentence, stage, question=(lambda: _question(fit, screen)) if is_asked else None)


def _question(fit: Fit, screen: Screen) -> Question:
    splits, kept = fit.fitted.grown.internal.tolist(), len(fit.fitted.tree.internal)
    tree = tree_view(screen, fit.fitted.grown, Scene(badges=_badges(fit, dict.fromkeys(splits, 0))))
    options = ["None", "Some", "All"] if len(splits) > 1 else ["None", "Its one split"]
    return Question(
        f"The tree is grown. Which of its splits will γ = {decimal(fit.model.settings.gamma)} undo?",
        column(tree),
        options,
        [0 if kept == len(splits) else 1 if kept else len(options) - 1],
    )


def _badges(fit: Fit, tones: dict[int, int]) -> dict[int, tuple[str, int]]:
    return {node: (f"gain {decimal(fit.fitted.grown.gain[node], 2)}", tone) for node, tone in tones.items()}


def _arithmetic(fit: Fit, node: int) -> Panel:
    data, split = fit.model.data, fit.fitted.grown.split(node)
    h = "1" if data.is_regression else "p(1 − p)" if len(data.classes) == 2 else "2p(1 − p)"
    notes = [
        f"S is the similarity. G is minus the sum of the residuals, and the cover H sums {h} for each row."
    ]
    if split is None:
        own = gradient.similarity_working("node", fit.sums_at(node), fit.model.settings.penalty)
        return column(
            heading("The leaf"), Working([own, gradient.output_working(fit, node)]), fine_print(notes)
        )
    if np.isnan(data.X[fit.shares_at(node) > 0, split.feature]).any():
        notes.append("Rows that lack the value are left out here, and then shared between the branches.")
    return column(heading("The split"), Working(gradient.gain_working(fit, node)), fine_print(notes))


def _plots(run: Boosted, fit: Fit, node: int) -> Panel:
    split = fit.fitted.grown.split(node)
    cursor, gains = [], None
    if split and split.threshold is not None:
        cursor = [upright(split.threshold)] * run.canvas.is_line
        gains = _gain_curve(fit, node, split.feature, split.threshold)
    return row(residual_plane(run, fit, fit.shares_at(node), "The node's residuals", cursor), gains, share=2)


def _gain_curve(fit: Fit, node: int, feature: int, best: float) -> Plane:
    thresholds, gains = fit.gain_curve(node, feature)
    shown = np.union1d(sample_rows(len(gains), _MOST_THRESHOLDS), [gains.argmax()])
    layers = [
        Lines(thresholds[shown], gains[shown], palette.GREY),
        Dots(thresholds[shown], gains[shown], palette.GREY, 7 if len(shown) <= 30 else 0),
        Dots(best, fit.fitted.grown.gain[node], size=12, key="best"),
    ]
    x = Axis(fit.model.data.feature_names[feature], *extent(thresholds))
    title = "The gain of each threshold"
    return Plane(x, Axis("gain", *extent(np.append(gains, 0))), layers, f"{title}.", title)


def _verdicts(fit: Fit, tones: dict[int, int]) -> Panel:
    """The splits from the bottom up, as γ meets them."""
    tree, gamma = fit.fitted.grown, fit.model.settings.gamma
    nodes, rows = sorted(tones, reverse=True)[-_MOST_SPLITS:], []
    for node in nodes:
        split, gain = tree.split(node), tree.gain[node]
        assert split is not None
        verdict = "undone" if tones[node] < 0 else "stays" if gain >= gamma else "stays, for one below"
        rows.append(
            [split_text(split, tree.features[split.feature]), decimal(gain), decimal(gain - gamma), verdict]
        )
    links = [{"data_link": node_link(node)} for node in nodes]
    listed = table(["Split", "Gain", "Gain − γ", ""], rows, "lrrl", (), "The splits and γ", "roomy", links)
    return column(heading("From the bottom up"), listed, fine_print(["Raise γ to undo more splits."]))


NODES = View(frame, steps, selection=[FOLD])
