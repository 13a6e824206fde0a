"""From a tree to its rules: each condition and each rule that goes or stays, with the reason."""

from dataclasses import dataclass, replace

from core.data.dataset import Dataset
from core.explain import rule_sets
from core.explain.growth import Explanation
from core.explain.worked import count, percent
from core.trees.recipe import Recipe, fit
from core.trees.routing import score
from core.trees.rules.induction import Decision, Induction, Needless, induce_rules
from core.trees.rules.rule_set import Rule
from core.trees.rules.simplification import Attempt
from core.trees.settings import TreeSettings
from lessons.common.growing import tree_seconds
from lessons.common.tree_view import FOLD, tree_view
from lessons.kit.cache import remembered
from lessons.kit.fields import Flag
from lessons.kit.jobs import Job
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.kit.source import Source, load
from lessons.rules.pictures import RulePlot, rules_table, tests_text
from render import palette
from render.frame import Frame, Item, Panel, Question, Tabs, Working, column, row
from render.markup import fine_print, heading, paragraph
from render.svg import Scene
from render.tables import table

PRUNED = Flag("pruned", "Prune the tree first", True, help="By C4.5's pessimistic estimate of its errors.")


@dataclass(frozen=True)
class RuleSetup:
    source: Source
    settings: TreeSettings
    is_pruned: bool


@remembered
def induced(setup: RuleSetup) -> Induction:
    data = load(setup.source)
    recipe = Recipe(setup.settings, pruning="error-based" if setup.is_pruned else "none")
    return Job("Making the rules", 6 * tree_seconds(data), _induce, (recipe, data)).result()


def _induce(recipe: Recipe, data: Dataset) -> Induction:
    return induce_rules(fit(recipe, data).tree, data)


def steps(setup: RuleSetup) -> int:
    """The tree, each decision, and the finished set."""
    return len(induced(setup).decisions) + 2


def frame(setup: RuleSetup, step: int, screen: Screen) -> Frame:
    induction, data = induced(setup), load(setup.source)
    if step == 0:
        listed = rules_table(induction.rules_before(0), induction.tree, induction.numbers)
        stage = column(tree_view(screen, induction.tree, Scene()), replace(listed, share=0.45))
        return Frame(rule_sets.opening_sentence(induction), stage)
    if step > len(induction.decisions):
        return _finished(induction, data, screen)
    decision = induction.decisions[step - 1]
    explanation = rule_sets.explain_decision(decision, induction)
    rules = induction.rules_before(step - 1)
    listed = replace(rules_table(rules, induction.tree, induction.numbers, [decision.rule]), share=1)

    def stage_with(*arithmetic: Item, after: Rule | None = None) -> Panel:
        picture = _picture(screen, induction, data, decision, rules, after or decision.rule)
        title = heading(
            f"Rule {induction.numbers[decision.rule.leaf]}: {tests_text(decision.rule, induction.tree)}"
        )
        return row(picture, column(title, *arithmetic, listed))

    if not isinstance(decision, Attempt):
        return Frame(explanation.sentence, stage_with(*_arithmetic(explanation)))

    def question() -> Question:
        tests = [rule_sets.condition_text(each, data.features) for each in decision.rule.conditions]
        right = decision.weakest if decision.drops else len(tests)
        return Question("Which condition can this rule do without?", stage_with(), [*tests, "None"], [right])

    after = decision.shortened if decision.drops else None
    shown = stage_with(_options(decision, data), *_arithmetic(explanation), after=after)
    return Frame(explanation.sentence, shown, question=question)


def _arithmetic(explanation: Explanation) -> tuple[Item, Item]:
    return Working(explanation.working), fine_print(explanation.notes)


def _picture(
    screen: Screen, induction: Induction, data: Dataset, decision: Decision, rules: list[Rule], after: Rule
) -> Panel:
    """What the rule covers `after` this step, and where it came from in the tree."""
    rule, tree = decision.rule, induction.tree
    in_tree = tree_view(screen, tree, Scene(focus=rule.leaf, trail=tree.lineage(rule.leaf)))
    if not (plot := RulePlot(tree, data)):
        return in_tree
    layers = [plot.boxes([after], 0.25, key="rule"), plot.outlines([after], palette.ACCENT, 2.5)]
    note = "The rows that the rule covers stand out."
    if after is not rule and plot.can_draw(rule):
        layers.append(plot.outlines([rule], palette.ACCENT, 1.5, dashed=True))
        note += " It has grown from the dashed line."
    elif not isinstance(decision, Attempt | Needless):
        peers = [other for other in rules if other.label == rule.label and other is not rule]
        layers += [plot.boxes(peers, 0.12), plot.outlines(peers, palette.GREY)]
        note += " Grey lines mark its class's other rules." * any(map(plot.can_draw, peers))
    tabs = {"The rows": plot.plane(layers, note, after.fires(data.X)), "The tree": in_tree}
    draws_all = set(tree.feature[tree.internal].tolist()) <= set(plot.features)
    return Tabs(tabs if draws_all else dict(reversed(tabs.items())))


def _options(attempt: Attempt, data: Dataset) -> Panel:
    rule = attempt.rule
    rows = [["As it is", f"{rule.covered:,}", f"{rule.wrong:,}", percent(attempt.error)]]
    figures = zip(rule.conditions, attempt.covered, attempt.wrong, attempt.errors, strict=True)
    rows += [
        [
            f"Without {rule_sets.condition_text(each, data.features)}",
            f"{covered:,}",
            f"{wrong:,}",
            percent(error),
        ]
        for each, covered, wrong, error in figures
    ]
    best = attempt.weakest + 1 if attempt.drops else 0
    return table(
        ["The rule", "N", "E", "Pessimistic"], rows, "lrrr", [best], "The rule without each condition"
    )


def _finished(induction: Induction, data: Dataset, screen: Screen) -> Frame:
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
    first: list[Item] = (
        [heading(f"Rule {induction.numbers[rules[0].leaf]}"), Working(rule_sets.rule_working(rules[0]))]
        if rules
        else []
    )
    beside = column(*first, paragraph(rule_sets.default_sentence(rule_set)), share=4)
    listed = replace(rules_table(rules, tree, induction.numbers, with_confidence=True), share=0.5)
    stage = column(row(replace(picture, share=5), beside), listed)
    return Frame(f"{rule_sets.rules_summary(rule_set, data, 'training')} {rival}", stage)


STEPS = View(frame, steps, selection=[FOLD])
