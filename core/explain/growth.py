"""Why a node splits as it does, or why it is a leaf: one sentence, the working, and any fine print."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.arrays import TIE
from core.explain.impurity import (
    amount_text,
    gain_working,
    impurity_working,
    mean_working,
    remaining_working,
    split_information_working,
    variance_working,
)
from core.explain.rules import branch_texts, prediction_text, size_text, split_text, threshold_text
from core.notation import (
    Math,
    Worked,
    count,
    decimal,
    formula,
    fraction,
    listing,
    name,
    number,
    rounded,
    term_places,
    traced,
    worked,
)
from core.trees.categories import EXHAUSTIVE
from core.trees.criteria import ENTROPY, Criterion, ImpurityMeasure
from core.trees.inspection import Division, Group, Inspection, divide
from core.trees.tree import Split, Stop, Tree

_MOST_BRANCHES = 4  # worked out one by one
_MOST_NAMES = 5

STOP_REASONS = {
    Stop.PURE: "they all agree",
    Stop.EMPTY: "no training row comes this way, so it predicts as its parent does",
    Stop.DEPTH: "the depth limit is reached",
    Stop.TOO_FEW_ROWS: "they are too few to fill two leaves",
    Stop.NO_SPLIT: "no feature has a split that is allowed and could set them apart",
    Stop.NO_GAIN: "no split gains enough for C4.5",
    Stop.COLLAPSED: "splitting further would mend no training error, so C4.5 collapses it",
    Stop.LITTLE_GAIN: "the best split scores under the least gain",
    Stop.NOT_SIGNIFICANT: "the chi-square test cannot tell the best split from chance",
    Stop.NO_VALIDATION_GAIN: "the best split does not help the validation rows",
    Stop.BY_HAND: "you made it one",
    Stop.PRUNED: "it was pruned",
    Stop.LEAF_LIMIT: "the limit on leaves has no room for its split",
    Stop.WAITING: "growth has not reached it yet",
}


@dataclass(frozen=True)
class Explanation:
    """What a step shows in words and figures."""

    sentence: str
    working: tuple[Worked, ...] = ()
    notes: tuple[str, ...] = ()


def explain_node(tree: Tree, node: int, inspection: Inspection) -> Explanation:
    split, criterion = tree.split(node), inspection.settings.scoring
    if split is None:
        working = (
            group_working(inspection.node, criterion.measure, link=f"n{node}") if tree.weight[node] else []
        )
        return Explanation(
            leaf_sentence(tree, node), tuple(working), tuple(_leaf_notes(tree, node, inspection))
        )
    division = divide(inspection.node, split)
    penalty = penalty_for(inspection, split.feature)
    by_hand = bool(np.isnan(tree.gain[node]))
    sentence = (
        judge_choice(division, inspection)
        if by_hand
        else _split_sentence(division, inspection, size_text(tree, node))
    )
    notes = [] if by_hand else [*_tie_notes(inspection), *_correction_notes(inspection)]
    notes += division_notes(division, inspection)
    return Explanation(sentence, tuple(division_working(division, criterion, penalty)), tuple(notes))


def group_working(
    group: Group, measure: ImpurityMeasure, label: Math | None = None, link: str = ""
) -> list[Worked]:
    """With the group's `link`, each term is traced to its class there, or to its row."""
    if not group.data.is_regression:
        return [impurity_working(group.counts, measure, label, link)]
    y, rows = group.data.y[group.rows], group.data.row_numbers[group.rows] if link else None
    variance = variance_working(y, group.weights, label, rows)
    return [variance] if label else [mean_working(y, group.weights, rows), variance]


def penalty_for(inspection: Inspection, feature: int) -> float:
    """What C4.5 takes off the gain of a feature's thresholds."""
    candidate = inspection.candidate(feature)
    return candidate.penalty if candidate else 0


def division_working(division: Division, criterion: Criterion, penalty: float = 0) -> list[Worked]:
    return [*impurities_working(division, criterion.measure), *score_working(division, criterion, penalty)]


def impurities_working(
    division: Division, measure: ImpurityMeasure, links: Sequence[str] = ()
) -> list[Worked]:
    """The node's impurity, and its first few children's. `links` are the node's and then its children's."""
    lines = group_working(division.node, measure, link=links[0] if links else "")
    if not division.known.weight:
        return lines
    if division.missing_rows:
        lines += group_working(division.known, measure, formula("known"))
    labels = branch_texts(division.split, division.node.data.features[division.split.feature])
    for child in np.flatnonzero(division.sides)[:_MOST_BRANCHES].tolist():
        label, link = name(labels[child]), links[child + 1] if links else ""
        lines += group_working(division.branches[child], measure, traced(label, link), link)
    return lines


def score_working(
    division: Division,
    criterion: Criterion,
    penalty: float = 0,
    links: Sequence[str] = (),
    with_remaining: bool = False,
) -> list[Worked]:
    """From the impurities to the score. `with_remaining` gives the children's weighted mean its own line."""
    measure, weight, sides = criterion.measure, division.node.weight, division.sides
    if not division.known.weight:
        return []
    impurities = [branch.impurity(measure) if branch.weight else 0 for branch in division.branches]
    symbol = "Gain" if measure is ENTROPY else criterion.score_name.capitalize()
    lines = [remaining_working(sides, impurities, measure, links[1:])] if with_remaining else []
    lines.append(gain_working(division.known.impurity(measure), sides, impurities, weight, symbol, links))
    gain = lines[-1].value
    if penalty:
        places = term_places(lambda own, rows: own - penalty * weight / rows, [gain, weight])
        price = fraction(formula("log₂ {}", round(2 ** (penalty * weight))), weight, places)
        plain = number(gain, places)
        lines.append(worked("Corrected gain", formula("{} − {}", plain, price), value=gain - penalty))
    if criterion.is_ratio and division.split_information > 0:
        lines.append(split_information_working(sides, weight, links))
        terms = gain - penalty, division.split_information
        ratio = fraction(*terms, term_places(lambda above, below: above / below, terms))
        lines.append(worked("Gain ratio", ratio, value=division.score(criterion, penalty)))
    return lines


def _split_sentence(division: Division, inspection: Inspection, rows: str) -> str:
    criterion, node = inspection.settings.scoring, division.node
    measure = criterion.measure
    test = split_text(division.split, node.data.features)
    gain, impurity = division.gain(measure), node.impurity(measure)
    if gain <= TIE * impurity:
        return f"No split helps these {rows} by itself, but they are mixed, so the first is tried: {test}."
    effect = f"it takes {amount_text(gain, measure)} off their {measure.name} of {decimal(impurity)}"
    if gain >= impurity * (1 - TIE):
        effect = f"it takes their {measure.name} from {decimal(impurity)} to 0"
    if criterion.is_ratio:
        score = decimal(inspection.winners[0].score)
        return f"{test} wins these {rows} with a gain ratio of {score}: {effect}."
    return f"{test} separates these {rows} best: {effect}."


def judge_choice(division: Division, inspection: Inspection, subject: str = "Your split") -> str:
    """What a split chosen by hand costs against the algorithm's."""
    split = division.split
    score = division.score(inspection.settings.scoring, penalty_for(inspection, split.feature))
    return judge_scores([split], [score], inspection, subject)[0]


def judge_scores(
    splits: Sequence[Split], scores: Sequence[float], inspection: Inspection, subject: str
) -> list[str]:
    """A sentence for each of a node's possible splits."""
    criterion, features = inspection.settings.scoring, inspection.node.data.features
    best = next(iter(inspection.winners), None)
    slack = TIE * inspection.node.impurity(criterion.measure)

    def verdict(score: float) -> str:
        if best is None:
            return "; the algorithm would have made a leaf here."
        theirs = split_text(best.split, features)
        if score > best.score + slack:
            return f", above the {decimal(best.score)} of {theirs}, but the algorithm's rules pass it over."
        if score < best.score - slack:
            printed_gap = rounded(best.score, 3) - rounded(score, 3)  # so that the three figures add up
            is_off = printed_gap >= 0.005 and abs(printed_gap - rounded(best.score - score, 3)) > 1e-4
            gap = printed_gap if is_off else best.score - score
            return f": {decimal(gap)} less than the best, {theirs}, at {decimal(best.score)}."
        # Thresholds are picked by gain, and C4.5 filters by gain, so a higher ratio may well exist.
        if criterion.is_ratio:
            return ": the algorithm's choice scores no more."
        return f": no split has a better {criterion.score_name}."

    return [
        f"{subject}, {split_text(split, features)}, scores {decimal(score)}{verdict(score)}"
        for split, score in zip(splits, scores, strict=True)
    ]


def leaf_sentence(tree: Tree, node: int, reason: str = "") -> str:
    """`reason` takes the place of the tree's own."""
    stop, prediction, rows = Stop(tree.stop[node]), prediction_text(tree, node), size_text(tree, node)
    reason = reason or STOP_REASONS[stop]
    if stop is Stop.EMPTY:
        return f"This leaf is empty: {reason}, {prediction}."
    is_single = abs(tree.weight[node] - 1) < TIE if tree.rows is None else tree.rows[node] == 1
    if is_single and reason == STOP_REASONS[Stop.PURE]:
        return f"A single row is left, so this is a leaf that predicts {prediction}."
    if is_single or rows == "1 row":
        return f"One row's worth is left, in a leaf that predicts {prediction}: {reason}."
    return f"These {rows} make a leaf that predicts {prediction}: {reason}."


def _leaf_notes(tree: Tree, node: int, inspection: Inspection) -> list[str]:
    notes = _correction_notes(inspection) if tree.stop[node] == Stop.NO_GAIN else weight_notes(inspection)
    tied = np.flatnonzero(tree.output[node] >= tree.output[node].max() * (1 - TIE))
    if tree.costs is not None:
        notes.append("It answers the class of least expected cost.")
    elif not tree.is_regression and len(tied) > 1:
        notes.append(f"{_names([tree.target.text(int(j)) for j in tied])} tie; the first class is predicted.")
    return notes


def _tie_notes(inspection: Inspection) -> list[str]:
    features, winners, notes = inspection.node.data.features, inspection.winners, []
    if len(winners) > 1:
        notes.append(
            f"{_names([features[c.split.feature].name for c in winners])} tie; the first column wins."
        )
    if winners and winners[0].split.threshold is not None:
        curve = inspection.curve(winners[0].split.feature)
        if len(curve.best) > 1:
            tied = [threshold_text(float(threshold)) for threshold in curve.thresholds[curve.best]]
            notes.append(f"The thresholds {_names(tied)} tie; the lowest wins.")
    return notes


def _correction_notes(inspection: Inspection) -> list[str]:
    """C4.5's corrections, each where it changes the outcome."""
    features, winners, notes = inspection.node.data.features, inspection.winners, []
    best = winners[0].score if winners else 0
    passed_over = [c for c in inspection.candidates if c.is_valid and not c.is_eligible and c.score > best]
    if passed_over:
        names = _names([features[c.split.feature].name for c in passed_over])
        average = decimal(inspection.average_gain)
        notes.append(
            f"Average-gain filter: {names} would win on ratio, but must first gain the average, {average}."
        )
    priced_out = [c for c in inspection.candidates if not c.is_valid and c.gain + c.penalty > 0]
    if priced_out:
        names = _names([features[c.split.feature].name for c in priced_out])
        notes.append(f"Threshold penalty: picking one of many thresholds costs {names} all of the gain.")
    if winners and winners[0].penalty:
        notes.append(
            "Threshold penalty: "
            f"the winner pays {amount_text(winners[0].penalty, ENTROPY)} for its pick of thresholds."
        )
    return notes


def weight_notes(inspection: Inspection) -> list[str]:
    """What a row of each class weighs."""
    data, by_class = inspection.node.data, inspection.weighing.by_class
    if by_class is None:
        return []
    rows = np.bincount(data.labels, minlength=len(by_class))
    present, weights = np.flatnonzero(rows).tolist(), []
    for j in present:
        balance = f"{len(data)}/({len(present)} × {rows[j]}) = "
        how = balance if inspection.settings.class_weight == "balanced" else ""
        weights.append(f"{how}{decimal(by_class[j])} for {data.classes[j]}")
    return [f"The counts are weights. A row weighs {_names(weights)}."]


def division_notes(division: Division, inspection: Inspection) -> list[str]:
    data, notes = division.node.data, weight_notes(inspection)
    column = data.features[division.split.feature]
    if division.missing_rows and division.known.weight:
        shares = [decimal(side / division.known.weight, 2) for side in division.sides if side]
        rows = count(division.missing_rows, "row has", "rows have")
        notes.append(
            f"{rows} no {column.name}: each goes down every branch, in shares of {_names(shares)}. "
            "(Breiman's CART would use a surrogate split.)"
        )
    is_heuristic = len(column.categories or ()) > EXHAUSTIVE and len(data.classes) > 2
    if is_heuristic and not inspection.settings.multiway:
        notes.append(
            f"With over {EXHAUSTIVE} categories, "
            "only subsets in order of the commonest class's share are tried."
        )
    return notes


def _names(names: list[str]) -> str:
    return listing(names, most=_MOST_NAMES)
