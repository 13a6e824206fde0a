"""From a tree to its rules: each condition and each rule that goes or stays, with the reason."""

from dataclasses import dataclass, replace

from markupsafe import Markup

from core.data.dataset import Dataset
from core.explain import rule_sets
from core.explain.rules import condition_text
from core.notation import count, percent
from core.trees.recipe import Recipe
from core.trees.routing import score
from core.trees.rules.induction import Decision, Induction, Needless
from core.trees.rules.rule_set import Rule
from core.trees.rules.selection import Account
from core.trees.rules.simplification import Attempt
from core.trees.settings import TreeSettings
from core.trees.training import TreePlan, train_tree
from lessons.common.tree_view import FOLD, tree_view
from lessons.kit import effort
from lessons.kit.cache import remembered
from lessons.kit.effort import tree_seconds
from lessons.kit.fields import Flag
from lessons.kit.jobs import Job
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.kit.source import Source, given_test, load
from lessons.rules.pictures import RulePlot, leaves_nesting, rules_table
from render import palette
from render.frame import Frame, Item, Panel, Question, Tabs, Working, column, row
from render.markup import fine_print, heading, legend, paragraph, swatch, tag
from render.svg import Scene
from render.tables import table

PRUNED = Flag("pruned", "Prune the tree first", True, help="By C4.5's pessimistic estimate of its errors.")
_MOST_LEAVES = 6  # beside a rule's own, so that its whole way stays in view


@dataclass(frozen=True)
class RuleSetup:
    source: Source
    settings: TreeSettings
    is_pruned: bool


@remembered
def induced(setup: RuleSetup) -> Induction:
    data = load(setup.source)
    recipe = Recipe(setup.settings, pruning="error-based" if setup.is_pruned else "none")
    return Job("Making the rules", effort.PRUNING * tree_seconds(data), _induce, (recipe, data)).result()


def _induce(recipe: Recipe, data: Dataset) -> Induction:
    induction = train_tree(TreePlan(recipe, rule_set=True), data).induction
    assert induction
    return induction


def steps(setup: RuleSetup) -> int:
    """The tree, each decision, and the finished set."""
    return len(induced(setup).decisions) + 2


def frame(setup: RuleSetup, step: int, screen: Screen) -> Frame:
    induction, data = induced(setup), load(setup.source)
    tree, rules = induction.tree, induction.rules_before(max(step - 1, 0))
    if step == 0:
        listed = replace(rules_table(rules, tree, induction.numbers), share=1)
        drawing = tree_view(screen, tree, Scene())
        stage = row(column(drawing, legend(data.classes)), listed)
        return Frame(rule_sets.opening_sentence(induction), stage, within=leaves_nesting(drawing, rules))
    if step > len(induction.decisions):
        return _finished(induction, data, given_test(setup.source), screen)
    decision = induction.decisions[step - 1]
    explanation, rule = rule_sets.explain_decision(decision, induction), decision.rule
    listed = replace(rules_table(rules, tree, induction.numbers, [rule]), share=1)

    def stage_with(*beside: Item, after: Rule = rule) -> Panel:
        pictures = _pictures(screen, induction, data, decision, rules, after)
        return row(Tabs(pictures | {"All rules": listed}), column(_title(rule, induction), *beside))

    if isinstance(decision, Needless):
        stage = row(Tabs(_pictures(screen, induction, data, decision, rules, rule)), listed)
        return Frame(explanation.sentence, stage)

    def question() -> Question:
        stage = stage_with(_counts(decision, data, is_asked=True))
        if isinstance(decision, Account):
            text = "Does this rule save more bits, in listing exceptions, than it takes to state?"
            return Question(text, stage, ["It stays", "It goes"], [not decision.pays])
        tests = [condition_text(each, data.features) for each in rule.conditions]
        right = decision.weakest if decision.drops else len(tests)
        return Question("Which condition can this rule do without?", stage, [*tests, "None"], [right])

    after = decision.shortened if isinstance(decision, Attempt) and decision.drops else rule
    arithmetic = (_counts(decision, data), Working(explanation.working), fine_print(explanation.notes))
    return Frame(explanation.sentence, stage_with(*arithmetic, after=after), question=question)


def _title(rule: Rule, induction: Induction) -> Markup:
    tree = induction.tree
    tests = Markup(" and ").join(
        tag("span", condition_text(each, tree.features), data_link=f"condition{at}")
        for at, each in enumerate(rule.conditions)
    )
    label = swatch(rule.label, tree.target.text(rule.label))
    return heading(Markup("Rule {}: {} → {}").format(induction.numbers[rule.leaf], tests, label))


def _pictures(
    screen: Screen, induction: Induction, data: Dataset, decision: Decision, rules: list[Rule], after: Rule
) -> dict[str, Panel]:
    """What the rule covers `after` this step, and where it came from in the tree."""
    rule, tree = decision.rule, induction.tree
    in_tree = tree_view(
        screen, tree, Scene(focus=rule.leaf, trail=tree.lineage(rule.leaf), most_leaves=_MOST_LEAVES)
    )
    if not (plot := RulePlot(tree, data)):
        return {"The tree": in_tree}
    layers = [plot.boxes([after], 0.25, key="rule"), plot.outlines([after], palette.ACCENT, 2.5)]
    note = "Its rows stand out."
    if after is not rule and plot.can_draw(rule):
        layers.append(plot.outlines([rule], palette.ACCENT, 1.5, dashed=True))
        note += " Dashed: the rule before."
    elif isinstance(decision, Account):
        peers = [other for other in rules if other.label == rule.label and other is not rule]
        layers += [plot.boxes(peers, 0.12), plot.outlines(peers, palette.GREY)]
        note += " Grey: its class's other rules." * any(map(plot.can_draw, peers))
    tabs = {"The rows": plot.plane(layers, note, after.fires(data.X)), "The tree": in_tree}
    draws_all = set(tree.feature[tree.internal].tolist()) <= set(plot.features)
    return tabs if draws_all else dict(reversed(tabs.items()))


def _counts(decision: Attempt | Account, data: Dataset, is_asked: bool = False) -> Panel:
    """What the working starts from, with the links that it is traced to."""
    return (
        _exceptions(decision, data) if isinstance(decision, Account) else _options(decision, data, is_asked)
    )


def _options(attempt: Attempt, data: Dataset, is_asked: bool) -> Panel:
    rule = attempt.rule
    rows = [["As it is", f"{rule.covered:,}", f"{rule.wrong:,}", percent(attempt.error)]]
    for at, condition in enumerate(rule.conditions):
        counts = {"N": attempt.covered[at], "E": attempt.wrong[at]}
        is_worked = at == attempt.weakest and not is_asked
        rows.append([
            f"Without {condition_text(condition, data.features)}",
            *(tag("span", f"{n:,}", data_link=link) if is_worked else f"{n:,}" for link, n in counts.items()),
            percent(attempt.errors[at]),
        ])  # fmt: skip
    header = ["The rule", "Covers", "Wrong", "Pessimistic"][: 3 if is_asked else 4]
    best = [] if is_asked else [attempt.weakest + 1 if attempt.drops else 0]
    cells = [own[: len(header)] for own in rows]
    return table(header, cells, "lrrr"[: len(header)], best, "The rule without each condition")


def _exceptions(account: Account, data: Dataset) -> Panel:
    rows = [
        [
            f"{link.capitalize()} it",
            tag("span", f"{own.wrong:,} of {own.covered:,}", data_link=f"{link}-covered"),
            tag("span", f"{own.missed:,} of {own.uncovered:,}", data_link=f"{link}-others"),
        ]
        for link, own in (("without", account.without), ("with", account.with_it))
    ]
    header = [f"Rules for {data.classes[account.rule.label]}", "Wrong, of covered", "Missed, of others"]
    return table(header, rows, "lrr", label="The class's exceptions")


def _finished(induction: Induction, data: Dataset, test: Dataset | None, screen: Screen) -> Frame:
    tree, rule_set = induction.tree, induction.rule_set
    plot, rules = RulePlot(tree, data), rule_set.rules
    if plot:
        layers = [plot.boxes(rules), plot.outlines(rules, palette.GREY)]
        picture = plot.plane(layers, f"Unlike leaves, rules may overlap, or leave gaps.{plot.gaps(rules)}")
    else:
        picture = tree_view(screen, tree, Scene(trail={n for rule in rules for n in tree.lineage(rule.leaf)}))
    rival = (
        f"The tree has {count(len(tree.leaves), 'leaf', 'leaves')}, and gets {percent(score(tree, data))}."
    )
    if test:
        scores = f"{percent(rule_set.accuracy(test))} and {percent(score(tree, test))}"
        rival += f" On {count(len(test), 'test row')} they get {scores}."
    within = plot.nesting(rules) if plot else leaves_nesting(picture, rules)
    first: list[Item] = (
        [heading(f"Rule {induction.numbers[rules[0].leaf]}"), Working(rule_sets.rule_working(rules[0]))]
        if rules
        else []
    )
    beside = column(*first, paragraph(rule_sets.default_sentence(rule_set)), share=4)
    listed = replace(rules_table(rules, tree, induction.numbers, with_confidence=True), share=0.5)
    stage = column(row(replace(picture, share=5), beside), listed)
    return Frame(f"{rule_sets.rules_summary(rule_set, data, 'training')} {rival}", stage, within=within)


STEPS = View(frame, steps, selection=[FOLD])
