"""From a tree to its rules: why each condition and each rule goes or stays, and how the rules vote."""

import math

from core.arrays import TIE
from core.data.dataset import Dataset
from core.explain.growth import Explanation
from core.explain.pruning import estimate_working
from core.explain.rules import condition_text, if_then
from core.notation import (
    Math,
    Worked,
    count,
    formula,
    fraction,
    join,
    number,
    percent,
    rounded,
    sum_places,
    term_places,
    traced,
    worked,
)
from core.trees.rules.induction import Decision, Induction, Needless
from core.trees.rules.rule_set import Rule, RuleSet
from core.trees.rules.selection import Account, Exceptions
from core.trees.rules.simplification import Attempt

_MOST_TERMS = 6


def rule_link(rule: Rule) -> str:
    return f"rule{rule.leaf}"


def rule_text(rule: Rule, rule_set: RuleSet) -> str:
    tests = [condition_text(condition, rule_set.features, exact=True) for condition in rule.conditions]
    return if_then(tests, rule_set.target, rule_set.target.text(rule.label))


def opening_sentence(induction: Induction) -> str:
    rules = [each.first for each in induction.simplifications]
    conditions = count(sum(len(rule.conditions) for rule in rules), "condition")
    return f"Each way from the root to a leaf with rows is a rule: {count(len(rules), 'rule')}, {conditions}."


def explain_attempt(attempt: Attempt, induction: Induction) -> Explanation:
    rule, weakest = attempt.rule, attempt.weakest
    test = condition_text(rule.conditions[weakest], induction.tree.features)
    title, before, after = _title(rule, induction), percent(attempt.error), percent(attempt.errors[weakest])
    if attempt.drops:
        moves = f"stays at {before}" if before == after else f"falls from {before} to {after}"
        sentence = f"{title} drops {test}: without it, its pessimistic error {moves}."
    else:
        rises = f"rise just above {before}" if before == after else f"rise from {before} to {after}"
        even = "even " * (len(rule.conditions) > 1)
        sentence = f"{title} is finished: {even}without {test}, its pessimistic error would {rises}."
    covered, wrong = int(attempt.covered[weakest]), int(attempt.wrong[weakest])
    note = (
        f"Without that condition it covers N = {count(covered, 'row')}, with E = {wrong:,} wrong. "
        "The pessimistic error is C4.5's upper limit on the error rate."
    )
    working = _pessimistic_working(covered, wrong, float(attempt.errors[weakest]), induction.confidence)
    return Explanation(sentence, working, (note,))


def _pessimistic_working(covered: int, wrong: int, error: float, confidence: float) -> tuple[Worked, ...]:
    if not covered:
        return ()
    expected = error * covered
    limit = number(expected, term_places(lambda u: u / covered, [expected], least=2))
    steps = fraction(formula("U"), formula("N")), fraction(limit, traced(covered, "N"))
    return (
        *estimate_working("U", covered, wrong, expected, confidence, links=("N", "E")),
        worked("Pessimistic error", *steps, value=error),
    )


def explain_needless(needless: Needless, induction: Induction) -> Explanation:
    title = _title(needless.rule, induction)
    if needless.twin is None:
        return Explanation(f"{title} has no condition left, so it goes: that is the default class's job.")
    return Explanation(
        f"{title} now says the same as {_title(needless.twin, induction).lower()}, so they merge."
    )


def explain_account(account: Account, induction: Induction) -> Explanation:
    rule, bits = account.rule, count(rounded(account.bits, 1), "bit")
    title, label = _title(rule, induction), induction.tree.target.text(rule.label)
    if account.right or account.wrong:
        others = f" and {account.wrong:,} of another" * (account.wrong > 0)
        alone = (
            f"of the rules for {label}, it alone covers {count(account.right, 'row')} of that class{others}"
        )
    else:
        alone = f"other rules for {label} cover all of its rows"
    saves = f"saves {count(rounded(account.saves, 1), 'bit')}" if account.saves > TIE else "saves nothing"
    sentence = (
        f"{title} {'stays' if account.pays else 'goes'}: {alone}. "
        f"That {saves} in listing exceptions, and the rule takes {bits} to state."
    )
    places = sum_places([account.without.bits, -account.with_it.bits], 2)
    saving = formula("{} − {}", number(account.without.bits, places), number(account.with_it.bits, places))
    own, order = account.condition_bits, math.log2(math.factorial(len(rule.conditions)))
    places = term_places(lambda *each: (sum(each) - order) / 2, own, 2, least=2)
    terms = [traced(number(each, places), f"condition{at}") for at, each in enumerate(own)]
    stated = formula("½ ({} − log₂ {}!)", join(" + ", terms, _MOST_TERMS), len(rule.conditions))
    working = (
        _exceptions_working("Without it", account.without, "without"),
        _exceptions_working("With it", account.with_it, "with"),
        worked("Saved", saving, value=account.saves, places=2),
        worked("To state", stated, value=account.bits, places=2),
    )
    note = (
        "The exceptions are the wrong rows and the missed ones, and C(n, k) counts the ways to pick them. "
        "A condition takes log₂(features × values) bits."
    )
    return Explanation(sentence, working, (note,))


def _exceptions_working(symbol: str, listed: Exceptions, link: str) -> Worked:
    wrong = traced(formula("C({}, {})", listed.covered, listed.wrong), f"{link}-covered")
    missed = traced(formula("C({}, {})", listed.uncovered, listed.missed), f"{link}-others")
    numbers = formula("log₂ {} + log₂ {}", wrong, missed)
    return worked(symbol, numbers, value=listed.bits, places=2)


def confidence_fraction(rule: Rule) -> Math:
    numbers = fraction(formula("{} − {} + 1", rule.covered, rule.wrong), formula("{} + 2", rule.covered))
    return traced(numbers, rule_link(rule))


def rule_working(rule: Rule) -> tuple[Worked, Worked]:
    """Confidence and lift."""
    general = fraction(formula("n − m + 1"), formula("n + 2"))
    over_share = fraction(formula("confidence"), formula("class share"))
    places = term_places(lambda confidence, prior: confidence / prior, (rule.confidence, rule.prior), 2)
    numbers = fraction(rule.confidence, rule.prior, places)
    return (
        worked("Confidence", general, confidence_fraction(rule), value=rule.confidence),
        worked("Lift", over_share, numbers, value=rule.lift, places=2),
    )


def default_sentence(rule_set: RuleSet) -> str:
    default, uncovered = rule_set.target.text(rule_set.default), rule_set.uncovered.sum()
    if not uncovered:
        return f"The rules cover every training row, so the default is {default}: no class is commoner."
    rows = "the one training row" if uncovered == 1 else f"the {count(uncovered, 'training row')}"
    return f"The default is {default}: no class is commoner in {rows} that no rule covers."


def rules_summary(rule_set: RuleSet, rows: Dataset, kind: str) -> str:
    accuracy = rule_set.accuracy(rows)
    right = round(accuracy * len(rows))
    conditions = count(sum(len(rule.conditions) for rule in rule_set.rules), "condition")
    return (
        f"The rule set has {count(len(rule_set.rules), 'rule')} with {conditions}. "
        f"It gets {right:,} of {count(len(rows), kind + ' row')} right ({percent(accuracy)})."
    )


def explain_decision(decision: Decision, induction: Induction) -> Explanation:
    if isinstance(decision, Attempt):
        return explain_attempt(decision, induction)
    if isinstance(decision, Needless):
        return explain_needless(decision, induction)
    return explain_account(decision, induction)


def _title(rule: Rule, induction: Induction) -> str:
    return f"Rule {induction.numbers[rule.leaf]}"
