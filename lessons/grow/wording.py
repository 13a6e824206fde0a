"""A row's way through a tree, and trees set side by side, in words."""

from collections.abc import Mapping

import numpy as np

from core.arrays import TIE, Floats
from core.data.dataset import UNSEEN, Dataset
from core.explain.growth import Explanation
from core.explain.reading import judges, outcome_text, performance, score_text
from core.explain.rules import conditions, split_text
from core.notation import decimal, formula, join, listing, name, number, percent, term_places, traced, worked
from core.trees.criteria import ImpurityMeasure
from core.trees.inspection import Inspection
from core.trees.reading import Journey, first_parting, importance
from core.trees.routing import score
from core.trees.tree import Path, Tree

_MOST_ENDS = 5


def judge_leaf(inspection: Inspection) -> str:
    """What a leaf made by hand gives up."""
    if not inspection.winners:
        return "You made this a leaf, and so would the algorithm."
    best = inspection.winners[0]
    theirs = split_text(best.split, inspection.node.data.features)
    return f"You made this a leaf. The best split, {theirs}, would have scored {decimal(best.score)}."


def duel_sentence(yours: Tree, theirs: Tree, train: Dataset, held_out: Dataset) -> str:
    rows, kind = judges(train, held_out)
    rival = score_text(score(theirs, rows), rows.is_regression)
    advice = "" if held_out else " Hold some rows out, under More settings, for a fair test."
    return f"Your tree {performance(yours, rows, kind)}, against {rival} for the algorithm's.{advice}"


def importance_sentence(tree: Tree, measure: ImpurityMeasure) -> str:
    shares = importance(tree)
    if not shares.any():
        return f"This tree removes no {measure.name}, so no feature matters to it."
    names = [tree.features[f].name for f in np.flatnonzero(shares >= shares.max() * (1 - TIE))]
    work = f"do {percent(shares.max())} of the work on {measure.name}"
    if len(names) > 1:
        return f"{listing(names, most=4)} matter most to this tree, equally: the splits of each {work}."
    return f"{names[0]} matters most to this tree: its splits {work}."


def journey_notes(tree: Tree, x: Floats, journey: Journey) -> list[str]:
    """Where a row's missing or unseen values changed its way."""
    tested = dict.fromkeys(tree.feature[journey.trail[~tree.is_leaf[journey.trail]]].tolist())
    missing = [tree.features[feature].name for feature in tested if np.isnan(x[feature])]
    shares = "the row goes down every branch there, in the training rows' shares"
    notes = [f"With no {listing(missing, 'or')}, {shares}."] if missing else []
    for node in journey.ends.node[~tree.is_leaf[journey.ends.node]]:
        column, value = tree.features[tree.feature[node]], x[tree.feature[node]]
        category = "This category" if value == UNSEEN else column.text(value)
        notes.append(
            f"{category} of {column.name} was not seen here in training, "
            "so the row stops at that node and takes its distribution."
        )
    return list(dict.fromkeys(notes))


def explain_journey(tree: Tree, x: Floats, journey: Journey) -> Explanation:
    ends, outcome = journey.ends, outcome_text(tree, journey.output)
    if len(ends.node) == 1:
        tests = conditions(tree, int(ends.node[0]))
        because = f" because {listing(tests)}" if 0 < len(tests) <= 4 else ""
        sentence = f"The tree predicts {outcome} for this row{because}."
    else:
        sentence = (
            f"The row ends in {len(ends.node)} places at once, and their weighted mean predicts {outcome}."
        )
    lines = []
    for j in np.argsort(-journey.output, kind="stable")[:3]:
        outputs = tree.output[ends.node, j]
        shown = [*ends.weight[:_MOST_ENDS], *outputs[:_MOST_ENDS]]
        places = term_places(lambda *each: float(np.dot(*np.reshape(each, (2, -1)))), shown)
        terms = [
            traced(formula("{} × {}", number(weight, places), number(output, places)), f"n{node}")
            for weight, output, node in zip(ends.weight, outputs, ends.node, strict=True)
        ]
        symbol = (
            formula("prediction") if tree.is_regression else formula("P({})", name(tree.target.text(int(j))))
        )
        steps = [join(" + ", terms, _MOST_ENDS)] if len(terms) > 1 else []
        symbol = symbol if steps else traced(symbol, f"n{ends.node[0]}")
        lines.append(worked(symbol, *steps, value=journey.output[j]))
    return Explanation(sentence, tuple(lines), tuple(journey_notes(tree, x, journey)))


def parting_sentence(trees: Mapping[str, Tree], parting: Path | None) -> str:
    """`trees` are by the title of their criterion."""
    if parting is None and first_parting(list(trees.values())) is not None:
        return (
            f"{listing(trees)} divide the rows alike at every node, though not all their tests read the same."
        )
    if parting is None:
        return f"{listing(trees)} grow the very same tree here, as they often do. Try other data."
    camps: dict[str, list[str]] = {}
    for title, tree in trees.items():
        node = tree.find(parting) or 0
        split = tree.split(node)
        choice = split_text(split, tree.features) if split else "a leaf"
        camps.setdefault(choice, []).append(title)
    place = f"at depth {len(parting)}" if parting else "at the root"
    picks = "; ".join(
        f"{listing(titles)} {'picks' if len(titles) == 1 else 'pick'} {choice}"
        for choice, titles in camps.items()
    )
    return f"The trees first differ {place}. {picks}."
