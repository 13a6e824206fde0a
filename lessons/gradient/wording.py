"""What each step of gradient boosting did, in a sentence."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Floats
from core.data.dataset import Dataset
from core.ensembles.gradient import BoostedModel
from core.ensembles.gradient_inspection import Fit
from core.ensembles.losses import targets
from core.ensembles.settings import BoostSettings
from core.explain.gradient import ALL_ROWS, OTHER_ROWS, SUMMED_ROWS, scored_class, settled, signed
from core.explain.rules import size_text, split_text
from core.notation import (
    Worked,
    change_text,
    count,
    decimal,
    e_to,
    formula,
    fraction,
    join,
    name,
    number,
    percent,
    sum_places,
    term_places,
    traced,
    worked,
)
from core.trees.routing import Visits
from core.trees.tree import Stop, Tree

_MOST_TERMS = 5


def round_sentence(model: BoostedModel, index: int, losses: Floats) -> str:
    """losses: (rounds + 1,), on the training rows."""
    round_, rate = model.rounds[index], model.settings.rate
    rows = "" if round_.drawn is None else f" of {count(int(round_.drawn.sum()), 'random row')}"
    trees = "a tree" if len(round_.trees) == 1 else "a tree for each class"
    them = "it" if len(round_.trees) == 1 else "them" if rate in (0, 1) else "each"
    added = "all" if rate == 1 else "none" if rate == 0 else decimal(rate)
    before, after = (loss if settled(model, np.sqrt(loss)) else 0 for loss in losses[index : index + 2])
    return (
        f"Round {index + 1} fits {trees} to the residuals{rows}, and adds {added} of {them} to the model. "
        f"The training {model.loss.title} {change_text(before, after)}."
    )


def sum_sentence(model: BoostedModel, row: int, scores: Floats, done: int, score: int) -> str:
    """scores: (scores,), the row's after `done` rounds."""
    data, start, total = model.data, settled(model, model.start[score]), settled(model, scores[score])
    adds = "its one tree adds" if done == 1 else f"its {done} trees add"
    of = "" if data.is_regression else f"'s score for {scored_class(model, score)}"
    places = sum_places([start, total - start]) if data.is_regression else 3
    first, rest = decimal(start, places), decimal(settled(model, total - start), places)
    words = f"Row {data.row_numbers[row]}{of} starts at {first}, and {adds} {rest}."
    if data.is_regression:
        return f"{words} That predicts {decimal(total)}, where {data.target.name} is {decimal(data.y[row])}."
    p = percent(model.loss.expected(scores[None])[0, score])
    return f"{words} That is a probability of {p}; its class is {data.target.text(data.y[row])}."


def variant_name(settings: BoostSettings) -> str:
    rows = "" if settings.subsample == 1 else f", {percent(settings.subsample, 0)} of rows"
    return f"rate {decimal(settings.rate)}{rows}"


def stopping_sentence(model: BoostedModel, validation: Floats) -> str:
    """validation: (rounds + 1,), the losses."""
    best, rounds = int(validation.argmin()), len(model)
    subject = f"At {variant_name(model.settings).replace(', ', ' on ')}, the validation {model.loss.title}"
    least, last = decimal(validation[best]), decimal(validation[-1])
    if best == 0:
        return f"{subject} is never lower than at the start ({least}), so no round is worth keeping."
    if best == rounds:
        return f"{subject} is least at the last round ({least}): {count(rounds, 'round')} may be too few."
    after = "Later rounds gain nothing" if least == last else f"By round {rounds} it has risen to {last}"
    return f"{subject} is least after {count(best, 'round')} ({least}), so stop there. {after}."


def node_sentence(fit: Fit, node: int) -> str:
    """What `newton` did at a node as the tree grew."""
    tree, settings = fit.fitted.grown, fit.model.settings
    is_single = (tree.weight if tree.rows is None else tree.rows)[node] == 1
    rows = f"{'this' if is_single else 'these'} {size_text(tree, node)}"
    if split := tree.split(node):
        test = split_text(split, tree.features)
        on = "on " * (test == tree.features[split.feature].name)
        return (
            f"The best split of {rows} is {on}{test}. Its children's similarities add up to "
            f"{decimal(tree.gain[node])} more than the node's own, and that is its gain."
        )
    reasons = {
        Stop.DEPTH: "the tree is at its greatest depth",
        Stop.PURE: "there is no difference between residuals to fit",
        Stop.NO_SPLIT: f"no split leaves a cover of {decimal(settings.min_cover)} "
        f"and {count(settings.min_leaf, 'row')} on each side",
        Stop.NO_GAIN: "no split gains anything",
    }
    output, plain = leaf_texts(fit, node)
    shrunk = "" if plain == output else f", which λ has shrunk from {plain}"
    return f"Growth stops at {rows}, as {reasons[Stop(tree.stop[node])]}. The leaf says {output}{shrunk}."


def leaf_texts(fit: Fit, node: int) -> tuple[str, str]:
    """What a leaf of `newton` says, and what it would say without λ."""
    sums, output = fit.sums_at(node), settled(fit.model, fit.fitted.grown.output[node, 0])
    return decimal(output), decimal(sums.residual / sums.cover if output else 0)


def gamma_sentence(fit: Fit) -> str:
    grown, gamma = fit.fitted.grown, decimal(fit.model.settings.gamma)
    kept = fit.fitted.tree.internal
    if not len(grown.internal):
        return f"The tree has no split for γ = {gamma} to undo."
    sheltered = int(np.sum(grown.gain[kept] < fit.model.settings.gamma))
    stay = "stays" if sheltered == 1 else "stay"
    exception = f" {count(sheltered, 'split')} under γ {stay}, for a better one below." * bool(sheltered)
    if undone := len(grown.internal) - len(kept):
        every = count(len(grown.internal), "split")
        return f"From the bottom up, γ = {gamma} undoes {undone} of {every}, for gaining less.{exception}"
    weakest = decimal(grown.gain[kept].min())
    return f"γ = {gamma} undoes no split: the weakest gains {weakest}.{exception}"


def start_groups(data: Dataset, score: int) -> list[str]:
    """For each row, the links of the numbers in `start_working` that count it."""
    if data.is_regression:
        return [ALL_ROWS] * len(data)
    return [f"{SUMMED_ROWS if y else OTHER_ROWS} {ALL_ROWS}" for y in targets(data)[:, score].tolist()]


def probability_working(model: BoostedModel, scores: Floats, score: int = 0) -> Worked:
    """From one row's scores, (scores,)."""
    symbol = formula("p({})", name(scored_class(model, score)))
    value = model.loss.expected(scores[None])[0, score]
    places = term_places(lambda *each: model.loss.expected(np.array([each]))[0, score], scores)
    if len(scores) == 1:
        exponents = formula("−F"), number(-scores[0], places)
        letters, numbers = (formula("1 + {}", e_to(each)) for each in exponents)
        return worked(symbol, fraction(1, letters), fraction(1, numbers), value=value)
    everything = join(" + ", [e_to(number(each, places)) for each in scores], _MOST_TERMS)
    return worked(symbol, fraction(e_to(number(scores[score], places)), everything), value=value)


def shared_working(tree: Tree, ends: Visits, links: Sequence[str]) -> Worked:
    """The tree's word on a row that lacks a value, and so ends in several leaves."""
    outputs = tree.output[ends.node, 0]
    places = term_places(lambda *each: float(np.dot(*np.reshape(each, (2, -1)))), [*ends.weight, *outputs])
    terms = (
        formula("{} × {}", number(share, places), traced(signed(number(own, places)), link))
        for share, own, link in zip(ends.weight, outputs, links, strict=True)
    )
    return worked(
        "tree", "Σ share × leaf", join(" + ", terms, _MOST_TERMS), value=float(ends.weight @ outputs)
    )
