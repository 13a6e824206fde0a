"""A forest's vote, its draws of features, its importances, and the parts of its error, in words and sums."""

import numpy as np

from core.arrays import Floats
from core.data.dataset import Dataset
from core.ensembles.bias_variance import MODELS, Decomposition
from core.ensembles.curves import Growth
from core.ensembles.forest import DrawStudy, NodeDraw
from core.ensembles.importance import Shuffles
from core.explain.bagging import error_name, error_text
from core.explain.gradient import signed_sum
from core.notation import (
    Math,
    Worked,
    count,
    decimal,
    formula,
    fraction,
    join,
    listing,
    name,
    number,
    percent,
    rounded,
    sum_places,
    term_places,
    traced,
    worked,
)
from core.trees.reading import Journey
from core.trees.tree import Tree

# The links of the numbers in the working.
VOTERS, ANSWERED_ROWS, MISSED_ROWS = "voters", "answered", "missed"
SHUFFLED, INTACT = "shuffled", "intact"
PARTS = ("bias", "variance", "noise")


def votes_link(label: int) -> str:
    return f"votes{label}"


def _mean(total: float, total_link: str, amount: int, amount_link: str) -> Math:
    above = number(total, term_places(lambda printed: printed / amount, [total]))
    return fraction(traced(above, total_link) if total else above, traced(amount, amount_link))


def parting(tree: Tree, journey: Journey) -> int:
    """The last node that the whole of the row reaches."""
    lines = zip(*map(tree.lineage, journey.ends.node), strict=False)
    return int([level[0] for level in lines if len(set(level)) == 1][-1])


def vote_sentence(judged: Growth, index: int, row: int, member: Tree, journey: Journey) -> str:
    """What one more tree says of a row, and where the vote then stands."""
    data, said, together = judged.data, judged.alone[: index + 1, row], judged.together[index, row]
    tree, ends = f"Tree {index + 1} sends row {data.row_numbers[row]} to a leaf that says", journey.ends.node
    if len(ends) > 1:
        lacks = member.features[member.feature[parting(member, journey)]].name
        tree = f"Row {data.row_numbers[row]} has no {lacks}, so tree {index + 1} shares it among {len(ends)} "
        tree += "leaves, which together say"
    elif not member.is_leaf[ends[0]]:
        tree = (
            f"Tree {index + 1} has no branch for row {data.row_numbers[row]}, and stops at a node that says"
        )
    if data.is_regression:
        mean = f"The mean of {index + 1} is {decimal(together)}, and the" if index else "The"
        return f"{tree} {decimal(said[-1])}. {mean} truth is {decimal(data.y[row])}."
    votes = np.bincount(said.astype(np.intp))
    leaders = [data.classes[j] for j in np.flatnonzero(votes == votes.max())]
    standing = f"{leaders[0]} leads with {votes.max()} of {count(index + 1, 'vote')}"
    if len(leaders) > 1:
        standing = f"{listing(leaders, most=3)} tie, so the first of them answers"
    verdict = (
        "which is right" if together == data.y[row] else f"but the truth is {data.target.text(data.y[row])}"
    )
    if index == 0:
        return f"{tree} {data.target.text(said[-1])}, {verdict}."
    return f"{tree} {data.target.text(said[-1])}. Now {standing}, {verdict}."


def vote_working(judged: Growth, index: int, row: int) -> Worked:
    data, said, together = judged.data, judged.alone[: index + 1, row], judged.together[index, row]
    if data.is_regression:
        return worked("mean", _mean(said.sum(), VOTERS, len(said), VOTERS), value=together)
    votes = int((said == together).sum())
    symbol = formula("share({})", name(data.target.text(together)))
    return worked(symbol, _mean(votes, votes_link(int(together)), len(said), VOTERS), value=votes / len(said))


def out_of_bag_sentence(judged: Growth, index: int) -> str:
    """`judged` comes from `curves.out_of_bag`."""
    data, answered = judged.data, int((~np.isnan(judged.together[index])).sum())
    left_out = int((~np.isnan(judged.alone[index])).sum())
    member = f"Member {index + 1} never drew {count(left_out, 'row')}, and may answer only there."
    if not left_out:
        member = f"Member {index + 1} drew every row, so it answers none."
    if not answered:
        return f"{member} No row has an out-of-bag answer yet."
    error = f"{error_name(data)} is {error_text(judged.errors[index], data)}"
    return f"{member} On the {count(answered, 'row')} answered so far, the out-of-bag {error}."


def out_of_bag_working(judged: Growth, index: int) -> list[Worked]:
    answered, error = int((~np.isnan(judged.together[index])).sum()), judged.errors[index]
    if not answered:
        return []
    above = formula("Σ (y − answer)²" if judged.data.is_regression else "wrong")
    numbers = _mean(error * answered, MISSED_ROWS, answered, ANSWERED_ROWS)
    return [worked("out-of-bag error", fraction(above, formula("rows answered")), numbers, value=error)]


def draw_sentence(draw: NodeDraw, data: Dataset, is_given: bool = False) -> str:
    names, gets = data.feature_names, "may use" if is_given else "draws"
    drew = f"This node {gets} {int(draw.drawn.sum())} of the {count(len(names), 'feature')}"
    winner = f"{names[draw.winner.split.feature]} ({decimal(draw.winner.score)})"
    if draw.drawn.all():
        every = "the only feature" if len(names) == 1 else f"all {len(names)} features"
        return f"This node {gets} {every}, so none is left out. It splits on {winner}."
    if draw.missed is None:
        return f"{drew}, and splits on {winner}. No feature that was left out would have done better."
    score = decimal(draw.missed.score)
    score = "a little more" if score == decimal(draw.winner.score) else score
    better = f"{names[draw.missed.split.feature]} would have scored {score}"
    had = "had it been offered" if is_given else "had it been drawn"
    return f"{drew}, and splits on the best of those, {winner}. But {better}, {had}."


def comparison_sentence(curves: Floats, step: int, data: Dataset, drawn: int) -> str:
    """curves: (3, members). They, and the steps, are one tree, bagging and the forest."""
    tree, bagging, forest = (error_text(error, data) for error in curves[:, -1])
    if step == 0:
        return f"One tree, grown on all the training rows, has a test {error_name(data)} of {tree}."
    if step == 1:
        return f"Bagging {count(curves.shape[1], 'tree')} gives {bagging}, against {tree} for one tree."
    if drawn == len(data.features):
        return f"A forest that draws every feature at each node is bagging again, with {forest}."
    draws = f"{drawn} of the {len(data.features)} features at each node"
    return f"A forest, which also draws {draws}, gives {forest}, against {bagging} for bagging."


def correlation_sentence(study: DrawStudy, index: int, data: Dataset) -> str:
    drawn, correlation = int(study.drawn[index]), study.correlations[index]
    is_all = " (all of them, which is bagging)" * (drawn == len(data.features))
    alike = "" if np.isnan(correlation) else f", and two trees' errors correlate by {decimal(correlation, 2)}"
    alone, together = (error_text(errors[index], data) for errors in (study.alone, study.together))
    return (
        f"Drawing {count(drawn, 'feature')}{is_all}, a tree's {error_name(data)} is "
        f"{alone}{alike}. The forest's is {together}."
    )


def impurity_sentence(shares: Floats, data: Dataset, decoy: int | None) -> str:
    """`decoy` is the feature of random numbers, if there is one."""
    if not shares.any():
        return "No tree has a split that removes impurity, so every feature's share is 0."
    top = f"No feature removes more of the impurity than {data.feature_names[shares.argmax()]}"
    sentence = f"{top}: {percent(shares.max())}."
    if decoy is None:
        return sentence
    beaten = int((shares < shares[decoy]).sum())
    if beaten == len(shares) - 1:
        return f"The random numbers say nothing, yet remove the most impurity: {percent(shares[decoy])}."
    more = f", more than {count(beaten, 'real feature')}" * bool(beaten)
    return f"{sentence} The random numbers, which say nothing, get {percent(shares[decoy])}{more}."


def rise_text(rise: float, data: Dataset) -> str:
    """In points of error, or in squared error."""
    return decimal(rise) if data.is_regression else decimal(rounded(100 * rise, 1), 1)


def _change_text(rise: float, data: Dataset) -> str:
    text = rise_text(rise, data)
    return text if data.is_regression else f"{text} point{'s' * (text.lstrip('−') != '1')}"


def shuffle_sentence(shuffles: Shuffles, data: Dataset, decoy: int | None) -> str:
    rises, top = shuffles.rises, int(shuffles.rises.argmax())
    sentence = f"On unseen rows, no shuffled column raises the {error_name(data)}."
    if rises[top] > 0 and rise_text(rises[top], data) != "0":
        raises = f"raises the {error_name(data)} by {_change_text(rises[top], data)}"
        sentence = f"On unseen rows, shuffling {data.feature_names[top]} {raises}, and no other does more."
    if decoy is None:
        return sentence
    if decoy == top and rises[top] > 0:
        return f"{sentence} That column says nothing, so rises of this size are luck."
    return f"{sentence} Shuffling the random numbers changes it by {_change_text(rises[decoy], data)}."


def shuffle_working(shuffles: Shuffles, feature: int, data: Dataset) -> list[Worked]:
    errors, label = shuffles.errors[feature], name(data.feature_names[feature])
    places = sum_places([errors.mean(), -shuffles.error])
    shuffled, intact = number(errors.mean(), places), number(shuffles.error, places)
    rise = formula("{} − {}", traced(shuffled, SHUFFLED), traced(intact, INTACT))
    mean = fraction(traced(signed_sum(errors), SHUFFLED), len(errors))
    return [
        worked(formula("shuffled({})", label), mean, value=errors.mean()),
        worked("rise", "shuffled − intact", rise, value=shuffles.rises[feature]),
    ]


def parts_sentence(parts: Decomposition, model: str) -> str:
    bias = "bias²" if parts.source.noise is not None else "bias² with noise"
    sentence = (
        f"{MODELS[model].title}, on {len(parts.fits)} training sets: the mean fit misses by "
        f"{decimal(parts.bias)} ({bias}), and the fits scatter around it by {decimal(parts.variance)} "
        "(variance)."
    )
    if model == "forest" and len(parts.source.sets[0].features) == 1:
        return f"{sentence} With one feature, it is bagging."
    return sentence


def parts_working(parts: Decomposition) -> list[Worked]:
    if parts.source.noise is None:
        bias = worked("bias² + noise", "mean((mean fit − y)²)", value=parts.bias)
        letters, terms = "(bias² + noise) + variance", [parts.bias, parts.variance]
    else:
        bias = worked("bias²", "mean((mean fit − truth)²)", value=parts.bias)
        letters, terms = "bias² + variance + noise", [parts.bias, parts.variance, parts.noise]
    places = sum_places(terms)
    numbers = join(" + ", map(traced, (number(term, places) for term in terms), PARTS))
    return [
        bias,
        worked("variance", "mean((fit − mean fit)²)", value=parts.variance),
        worked("error", letters, numbers, value=parts.error),
    ]
