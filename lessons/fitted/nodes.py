"""A fitted tree, a node at a time; then its rules, if it has any; and then the whole."""

from functools import partial

from core.explain.rule_sets import default_sentence, rule_text, rule_working
from core.notation import count, decimal
from core.trees.rules.rule_set import RuleSet
from lessons.common.tree_view import FOLD, tree_view
from lessons.fitted.model import SingleTree
from lessons.fitted.splits import split_panel
from lessons.fitted.study import study_node
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from render.frame import Frame, Panel, Working, column, row
from render.markup import fine_print, legend, tag
from render.svg import Scene
from render.tables import table

_RULES_AROUND = 20  # the one in view
_MOST_FULL_LEAVES = 12


def steps(model: SingleTree) -> int:
    return model.fitted.tree.nodes + len(model.rule_set.rules if model.rule_set else ()) + 1


def frame(model: SingleTree, step: int, screen: Screen) -> Frame:
    fitted, tree = model.fitted, model.fitted.tree

    def picture(scene: Scene) -> Panel:
        drawn = tree_view(screen, tree, scene, on_pick=lambda node: screen.go(int(tree.position[node])))
        return column(drawn, legend(tree.target.categories) if tree.target.categories else None, share=5)

    if step < tree.nodes:
        node = int(tree.preorder[step])
        stage = row(picture(Scene(focus=node, grown=step + 1)), split_panel(fitted, node, share=4))
        return Frame(study_node(fitted, node).explanation.sentence, stage)
    if step == steps(model) - 1 or model.rule_set is None:
        rules = _rules(model.rule_set, None, tree.nodes) if model.rule_set else None
        whole = Scene(compact=len(tree.leaves) > _MOST_FULL_LEAVES)
        return Frame(model.closing_sentence(), row(picture(whole), rules))
    index = step - tree.nodes
    rule = model.rule_set.rules[index]
    sentence = (
        f"Rule {index + 1} comes from the marked leaf: {rule_text(rule, model.rule_set)}. "
        f"It covers {count(rule.covered, 'training row')}, and is wrong on {rule.wrong:,}."
    )
    marked = Scene(focus=rule.leaf, trail=tree.lineage(rule.leaf))
    return Frame(sentence, row(picture(marked), _rules(model.rule_set, index, tree.nodes)))


def _rules(rule_set: RuleSet, current: int | None, first_step: int) -> Panel:
    middle = current or 0
    shown = list(enumerate(rule_set.rules))[max(0, middle - _RULES_AROUND) : middle + _RULES_AROUND]
    wrapping = partial(tag, "span", style="white-space:normal")
    cells = [
        [str(at + 1), wrapping(rule_text(rule, rule_set)), decimal(rule.confidence)] for at, rule in shown
    ]
    own: list[dict[str, object]] = [
        {"data_step": first_step + at, "aria_current": "true" if at == current else None} for at, _ in shown
    ]
    return column(
        table(["", "Rule", "Confidence"], cells, "rlr", label="The rules", attributes=own),
        None if current is None else Working(rule_working(rule_set.rules[current])),
        fine_print([default_sentence(rule_set)]),
        share=4,
    )


NODES = View(frame, steps, selection=[FOLD])
