"""One row, the rules that fire on it, and their vote."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.arrays import Floats, first_best
from core.data.dataset import Dataset
from core.explain.growth import Explanation
from core.explain.reading import outcome_text
from core.explain.rule_sets import confidence_fraction, rule_link
from core.notation import Worked, decimal, formula, join, listing, name, number, sum_places, traced, worked
from core.trees.routing import predict
from core.trees.rules.induction import Induction
from core.trees.rules.rule_set import Rule
from lessons.common.guesses import which_class
from lessons.common.plane import heights
from lessons.common.sums import ROW, row_field
from lessons.common.tree_view import feature_link
from lessons.kit.cache import remembered
from lessons.kit.controls import control
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.kit.source import load
from lessons.rules.induction import RuleSetup, induced
from lessons.rules.pictures import RulePlot, rules_table
from render import palette
from render.frame import Frame, Item, Panel, Question, Working, column, line, row
from render.layers import Dots
from render.markup import fine_print, invitation, paragraph
from render.tables import table

_MOST_TERMS = 6


def frame(setup: RuleSetup, step: int, screen: Screen) -> Frame:
    induction, data = induced(setup), load(setup.source)
    tree, rule_set, field = induction.tree, induction.rule_set, row_field(data, _most_contested(setup), "row")
    x = data.X[index := screen[field] or 0]
    firing, explanation = rule_set.firing(x), explain_vote(induction, x)
    truth, by_tree = data.target.text(data.y[index]), outcome_text(tree, predict(tree, x[None])[0])
    plot, rules = RulePlot(tree, data), rule_set.rules

    def stage_with(fired: list[Rule], *vote: Item) -> Panel:
        beside = column(line(control(screen, field)), _values(data, index, rules), *vote, share=3)
        in_order = [*fired, *(rule for rule in rules if rule not in fired)]
        listed = rules_table(in_order, tree, induction.numbers, fired, with_confidence=True)
        if not plot:
            return row(replace(listed, share=5), beside)
        return column(row(replace(_plane(plot, fired, index), share=5), beside), replace(listed, share=0.5))

    def question() -> Question:
        text, shares = "Which rules fire on this row, and what do they answer?", rule_set.predict(x[None])[0]
        return which_class(text, stage_with([]), data.classes, int(first_best(shares)))

    rival = paragraph(f"The tree answers {by_tree}, and the row's class is {truth}.")
    stage = stage_with(firing, Working(explanation.working), rival, fine_print(explanation.notes))
    return Frame(
        explanation.sentence,
        stage,
        within=plot.nesting([*firing, *(rule for rule in rules if rule not in firing)]),
        question=question,
    )


@remembered
def _most_contested(setup: RuleSetup) -> int:
    """The first row on which most classes get a vote, and of those the one with the most votes."""
    votes = induced(setup).rule_set.votes(load(setup.source).X)
    return int(np.lexsort((-votes.sum(axis=1), -np.count_nonzero(votes, axis=1)))[0])


def _values(data: Dataset, index: int, rules: Sequence[Rule]) -> Panel:
    """The row's values that some rule tests. Each lights with the rules that do."""
    readers = defaultdict(list)
    for rule in rules:
        for condition in rule.conditions:
            readers[condition.feature].append(rule_link(rule))
    features = sorted(readers)
    cells = [[data.features[f].name, data.features[f].text(data.X[index, f])] for f in features]
    own: list[dict[str, object]] = [{"data_link": " ".join([feature_link(f), *readers[f]])} for f in features]
    return table(["Feature", "Value"], cells, label="The row's values", kind="dense", attributes=own)


def _plane(plot: RulePlot, firing: list[Rule], index: int) -> Panel:
    data = plot.data
    here = Dots(
        data.X[index, plot.features[0]],
        heights(data, plot.features)[index],
        size=22,
        shape="diamond-ring",
        key="here",
    )
    marked = "The rules that fire on ◇." if firing else "The row is ◇."
    note = marked + invitation(" Click another point.") + plot.gaps(firing)
    layers = [plot.boxes(firing, 0.22), plot.outlines(firing, palette.GREY, 1.5)]
    return plot.plane(layers, note, over=[here], pick=ROW.name)


VOTE = View(frame)


def explain_vote(induction: Induction, x: Floats) -> Explanation:
    """x: (features,)."""
    rule_set, numbers = induction.rule_set, induction.numbers
    firing, votes, text = rule_set.firing(x), rule_set.votes(x[None])[0], rule_set.target.text
    tested = {condition.feature for rule in rule_set.rules for condition in rule.conditions}
    missing = [rule_set.features[feature].name for feature in sorted(tested) if np.isnan(x[feature])]
    notes = [f"With no {listing(missing, 'or')}, the row fails any condition on that."] if missing else []
    if not firing:
        return Explanation(
            f"No rule fires, so the default answers: {text(rule_set.default)}.", (), tuple(notes)
        )
    winner, voted = int(first_best(votes)), np.flatnonzero(votes).tolist()
    names = listing((str(each) for each in sorted(numbers[rule.leaf] for rule in firing)), most=_MOST_TERMS)
    if len(firing) == 1:
        sentence = f"Only rule {names} fires, so the answer is {text(winner)}."
    elif len(voted) == 1:
        sentence = f"Rules {names} fire, and they agree on {text(winner)}."
    else:
        most, next_most = (decimal(total) for total in np.sort(votes)[:-3:-1])
        outcome = (
            f"ties at {most}, and is the first class" if most == next_most else f"wins, {most} to {next_most}"
        )
        sentence = f"Rules {names} fire and disagree. By their confidences {text(winner)} {outcome}."
    working = (
        _vote_working(text(label), [rule for rule in firing if rule.label == label]) for label in voted
    )
    return Explanation(sentence, tuple(working), tuple(notes))


def _vote_working(label: str, rules: Sequence[Rule]) -> Worked:
    """One rule's confidence is worked out, and those of several are added."""
    confidences = [rule.confidence for rule in rules]
    places = sum_places(confidences) if len(rules) <= _MOST_TERMS else 3
    terms = [traced(number(rule.confidence, places), rule_link(rule)) for rule in rules]
    numbers = join(" + ", terms, _MOST_TERMS) if rules[1:] else confidence_fraction(rules[0])
    return worked(formula("Vote({})", name(label)), numbers, value=sum(confidences))
