"""One tree of XGBoost, a node a step: similarity, gain and λ, and then what γ undoes."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from markupsafe import Markup

from core import limits
from core.data.splits import sample_rows
from core.ensembles.gradient_inspection import Fit
from core.explain import gradient
from core.explain.rules import size_text, split_text
from core.notation import decimal
from lessons.common.member_plots import tree_links
from lessons.common.plane import extent
from lessons.common.tree_view import FOLD, tree_view
from lessons.gradient.model import Boosted, Shown, boosted
from lessons.gradient.plots import residual_plane, without_dusty_outputs
from lessons.gradient.wording import gamma_sentence, leaf_texts, node_sentence
from lessons.kit.fields import Whole
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from render import palette
from render.frame import Frame, Panel, Question, Working, column, row
from render.layers import Dots, Lines, strokes
from render.markup import fine_print, heading, legend, node_link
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
    grown = fit.fitted.grown
    if step == grown.nodes:
        return _pruning_frame(run, fit, screen)
    node = int(grown.preorder[step])
    title, tree = _tree(fit, _growing(fit, node, step + 1), screen)
    links = [node_link(each) for each in (node, *grown.children(node))]
    within, _ = tree_links(tree, run.model.data, run.grown_on(fit.index), [node, *grown.children(node)])
    top = row(column(title, tree), _arithmetic(fit, node, links), share=3)
    stage = column(top, _plots(run, fit, node), legend(run.model.data.classes, " ".join(run.notices)))
    return Frame(node_sentence(fit, node), stage, within=within, question=_asking(run, fit, node, screen))


def _pruning_frame(run: Boosted, fit: Fit, screen: Screen) -> Frame:
    grown, kept = fit.fitted.grown, fit.fitted.tree
    tones = {node: 1 if node in kept.internal else -1 for node in grown.internal.tolist()}
    scene = Scene(pruned=[node for node in kept.leaves.tolist() if node in tones], badges=_badges(fit, tones))
    stage = column(row(column(*_tree(fit, scene, screen)), _verdicts(fit, tones)), fine_print(run.notices))
    is_asked = tones and fit.model.settings.gamma > 0
    return Frame(gamma_sentence(fit), stage, question=(lambda: _question(fit, screen)) if is_asked else None)


def _growing(fit: Fit, node: int, decided: int) -> Scene:
    grown = fit.fitted.grown
    splits = grown.internal[grown.position[grown.internal] < decided].tolist()
    return Scene(focus=node, grown=decided, badges=_badges(fit, dict.fromkeys(splits, 0)))


def _tree(fit: Fit, scene: Scene, screen: Screen) -> tuple[Markup, Panel]:
    """With its heading."""
    grown = without_dusty_outputs(fit.model, fit.fitted.grown)
    of = "" if fit.model.data.is_regression else f" for {gradient.scored_class(fit.model, fit.score)}"
    tree = tree_view(screen, grown, scene, on_pick=lambda node: screen.go(int(grown.position[node])))
    return heading(f"The tree{of} in round {fit.index + 1}"), tree


def _asking(run: Boosted, fit: Fit, node: int, screen: Screen) -> Callable[[], Question] | None:
    """A threshold asks where it is best, and a leaf what it says, if there are other guesses to offer."""
    grown, split, sums = fit.fitted.grown, fit.fitted.grown.split(node), fit.sums_at(node)
    if split is None:
        right, plain = leaf_texts(fit, node)
        text = (
            f"The residuals of this leaf's {size_text(grown, node)} add up to "
            f"{decimal(sums.residual)}, H is {decimal(sums.cover)} and λ is "
            f"{decimal(fit.model.settings.penalty)}. What does it say?"
        )
        values = {right: grown.output[node, 0], plain: sums.residual / sums.cover}
        values |= {decimal(sums.residual): sums.residual} if right != plain else {}
    elif split.threshold is not None:
        feature, (thresholds, gains) = grown.features[split.feature], fit.gain_curve(node, split.feature)
        worse = thresholds[gains < 0.7 * gains.max()]  # so that the eye can tell
        rivals = worse[[len(worse) // 4, 3 * len(worse) // 4]].tolist() if len(worse) else []
        values = {
            split_text(replace(split, threshold=at), grown.features): at for at in (*rivals, split.threshold)
        }
        right = split_text(split, grown.features)
        text = f"This node splits on {feature.name}. Which of these thresholds gains most?"
    else:
        return None
    options = sorted(values, key=values.__getitem__)

    def question() -> Question:
        tree = column(*_tree(fit, _growing(fit, node, int(grown.position[node])), screen))
        residuals = _residuals(run, fit, node, list(values.values()) if split else [])
        picture = column(residuals, legend(run.model.data.classes), share=2)
        return Question(text, row(tree, picture), options, [options.index(right)])

    return question if len(options) > 1 else None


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


def _arithmetic(fit: Fit, node: int, links: list[str]) -> Panel:
    data, split = fit.model.data, fit.fitted.grown.split(node)
    h = "p(1 − p)" if len(data.classes) == 2 else "2p(1 − p)"
    cover = "counts the rows" if data.is_regression else f"sums {h} over the rows"
    notes = [f"S is the similarity. G is minus the sum of the residuals, and the cover H {cover}."]
    if split is None:
        own = gradient.similarity_working("node", fit.sums_at(node), fit.model.settings.penalty, links[0])
        return column(
            heading("The leaf"),
            Working([own, gradient.output_working(fit, node, links[0])]),
            fine_print(notes),
        )
    if np.isnan(data.X[fit.shares_at(node) > 0, split.feature]).any():
        notes.append("Rows that lack the value are left out here, and then shared between the branches.")
    return column(heading("The split"), Working(gradient.gain_working(fit, node, links)), fine_print(notes))


def _plots(run: Boosted, fit: Fit, node: int) -> Panel:
    split = fit.fitted.grown.split(node)
    if split is None or split.threshold is None:
        return row(_residuals(run, fit, node, []), share=2)
    gains = _gain_curve(fit, node, split.feature, split.threshold)
    return row(_residuals(run, fit, node, [split.threshold]), gains, share=2)


def _residuals(run: Boosted, fit: Fit, node: int, thresholds: list[float]) -> Plane:
    """With `thresholds`, along the feature that the node tests."""
    cuts = strokes(thresholds, -np.inf, thresholds, np.inf, colour=palette.ACCENT, dashed=True, key="cuts")
    if thresholds:
        data, feature = fit.model.data, fit.fitted.grown.feature[node]
        x = Axis(data.feature_names[feature], *extent(data.X[:, feature]))
        run = replace(run, canvas=replace(run.canvas, x=x, across=data.X[:, feature]))
    return residual_plane(run, fit, fit.shares_at(node), "The node's residuals", [cuts])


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
        test, gain = split_text(tree.test(node), tree.features), tree.gain[node]
        verdict = "undone" if tones[node] < 0 else "stays" if gain >= gamma else "stays, for one below"
        rows.append([test, decimal(gain), decimal(gain - gamma), verdict])
    links = [{"data_link": node_link(node)} for node in nodes]
    listed = table(["Split", "Gain", "Gain − γ", ""], rows, "lrrl", (), "The splits and γ", "roomy", links)
    return column(heading("From the bottom up"), listed, fine_print(["A larger γ undoes more splits."]))


NODES = View(frame, steps, selection=[FOLD])
