"""Your turn: choose each split yourself, and explore thresholds on the way."""

from dataclasses import replace

from core.explain.growth import division_notes, judge_choice
from core.explain.reading import judges, score_name, score_text
from core.explain.rules import size_text
from core.trees.hand import by_category, by_subset, choices_after
from core.trees.inspection import Group, divide
from core.trees.routing import score
from core.trees.tree import Split
from lessons.common.growing import TreeSetup, grown, moves_field, node_view
from lessons.common.node_tables import candidates_table
from lessons.common.tree_view import tree_view
from lessons.grow.children import children_table, measures_of
from lessons.grow.picture import Moment, picture
from lessons.grow.thresholds import THRESHOLD, ThresholdDial, middle_threshold, node_sweep, threshold_field
from lessons.grow.wording import duel_sentence, judge_leaf
from lessons.grow.working import working_tabs
from lessons.kit.cache import remembered
from lessons.kit.controls import button, control
from lessons.kit.fields import Flag, OneOf, Role, Several
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from render.frame import Frame, Item, Panel, column, line, row
from render.markup import fine_print, heading, legend, tag
from render.svg import Scene
from render.tables import table

QUIZ = Flag("quiz", "Predict, then reveal", False, Role.VIEW, "Hides the scores until you have chosen.")
FEATURE = OneOf("feature", "Feature", "", Role.POSITION, options={})
SUBSET = Several(
    "subset", "Go left (pick none for a branch each)", (), Role.POSITION, options={}, style="buttons"
)

_TRIAL = (FEATURE, THRESHOLD, SUBSET)
_MOST_CATEGORIES, _MOST_FULL_LEAVES = 200, 8


def frame(setup: TreeSetup, step: int, screen: Screen) -> Frame:
    tree = grown(setup)
    if step == len(tree.preorder):
        return _duel(setup, screen)
    node = int(tree.preorder[step])
    is_chosen = bool(setup.moves) and tree.path(node) in choices_after(setup.moves)
    if is_chosen and not screen[_feature_field(node_view(setup, node).inspection.node)]:
        return _chosen(setup, step, screen)
    return _trial(setup, step, screen)


def _feature_field(rows: Group) -> OneOf:
    """It has no default, so that naming any feature opens a decided node again."""
    names = {str(feature + 1): rows.data.features[feature].name for feature in rows.varying_features}
    return replace(FEATURE, options=names)


def _staged(moment: Moment, screen: Screen, sentence: str, *beside: Item) -> Frame:
    """A tree of a level or two leaves most of the height to the rows."""
    tree = grown(moment.setup)
    tree_share = 0.7 if moment.decided == 1 else 0.85
    shown, within = picture(moment, screen, lambda node: screen.go(int(tree.position[node])), tree_share)
    return Frame(sentence, row(shown, column(*beside, share=10)), within=within, flows=moment.flows)


def _undo(setup: TreeSetup, screen: Screen) -> Panel:
    def undo() -> None:
        earlier = replace(setup, moves=setup.moves[:-1])
        screen[moves_field(setup.rows.train, setup.settings)] = earlier.moves
        screen.go(int(grown(earlier).position[grown(earlier).find(setup.moves[-1][0]) or 0]))

    return button("Undo", undo, bool(setup.moves))


def _finish(screen: Screen) -> Panel:
    return button("Let the algorithm finish", lambda: screen.go(-1))


def _ranked(setup: TreeSetup, node: int, screen: Screen, tried: Split | None) -> Panel | None:
    """A click on a candidate puts it on the controls."""
    inspection = node_view(setup, node).inspection

    def take(place: str) -> None:
        for candidate in inspection.candidates:
            if str(candidate.split.feature + 1) == place:
                _offer(candidate.split, inspection.node, screen)

    picked = next((each.split.feature for each in inspection.candidates if each.split == tried), None)
    ranked = candidates_table(inspection, pick="candidate", picked=picked)
    return replace(ranked, kind="sw-candidates", actions={"candidate": take}) if ranked.body else None


def _offer(split: Split, rows: Group, screen: Screen) -> None:
    screen.clear(*_TRIAL)
    screen[FEATURE], screen[THRESHOLD] = str(split.feature + 1), split.threshold
    if len(split.groups) == 2:
        present = rows.categories_present(split.feature)
        screen[SUBSET] = tuple(str(code + 1) for code in split.groups[0] if code in present)


def _chosen(setup: TreeSetup, step: int, screen: Screen) -> Frame:
    node = int(grown(setup).preorder[step])
    view = node_view(setup, node)
    rows, features = view.inspection.node, view.inspection.node.varying_features

    def reopen() -> None:
        is_usable = view.division and view.division.split.feature in features and view.division.sides.all()
        _offer(view.division.split if view.division and is_usable else Split(features[0]), rows, screen)

    moment = Moment(setup, step + 1, node, view.division)
    return _staged(
        moment,
        screen,
        view.explanation.sentence if view.division else judge_leaf(view.inspection),
        line(button("Change it", reopen, bool(features)), _undo(setup, screen), _finish(screen)),
        _ranked(setup, node, screen, None),
        working_tabs(moment, view.explanation.notes),
    )


def _trial(setup: TreeSetup, step: int, screen: Screen) -> Frame:
    """What the split on the controls would do."""
    tree = grown(setup)
    node = int(tree.preorder[step])
    inspection = node_view(setup, node).inspection
    split, dial, controls = _tried_split(setup, node, screen)
    division = divide(inspection.node, split) if split else None
    moment = Moment(setup, step, node, division, dial, screen[QUIZ])
    rows = size_text(tree, node)

    def choose(chosen: Split | None) -> None:
        screen[moves_field(setup.rows.train, setup.settings)] = (*setup.moves, (tree.path(node), chosen))
        screen.go(step)

    buttons = line(
        button("Split here", lambda: choose(split), split is not None, is_primary=True),
        button("Make it a leaf", lambda: choose(None)),
        _undo(setup, screen),
        _finish(screen),
    )
    if division is None:
        sentence = f"No feature can divide the {rows} here, so this can only be a leaf. Go on with Next."
        return _staged(moment, screen, sentence, buttons)
    is_pure = not inspection.node.impurity(inspection.settings.scoring.measure)
    is_scored, measures = not (is_pure or screen[QUIZ]), [] if screen[QUIZ] else measures_of(inspection)
    if is_pure:
        sentence = "The rows here already agree, so no split can gain anything. Go on with Next."
    elif is_scored:
        sentence = judge_choice(division, inspection)
    else:
        sentence = f"Which split separates these {rows} best? The scores are hidden until one is chosen."
    ranked = _ranked(setup, node, screen, division.split) if is_scored and not dial else None
    shown = _staged(
        moment, screen, sentence, *controls, buttons,
        children_table(inspection.node, division, measures, moment.links),
        fine_print(division_notes(division, inspection)), dial.plots(is_scored) if dial else ranked,
    )  # fmt: skip
    return replace(shown, dial=dial.dial(measures, "Your split" if is_scored else None) if dial else None)


def _tried_split(
    setup: TreeSetup, node: int, screen: Screen
) -> tuple[Split | None, ThresholdDial | None, list[Panel]]:
    """The split on the controls, and those controls. They start at a plain guess, not at the answer."""
    inspection = node_view(setup, node).inspection
    rows, data, field = inspection.node, inspection.node.data, _feature_field(inspection.node)
    if not field.options:
        return None, None, []
    place = screen[field] or next(iter(field.options))
    feature = int(place) - 1
    picker = replace(
        control(screen, replace(field, default=place), labelled=False),
        actions={field.name: screen.setter(field, then=lambda: screen.clear(THRESHOLD, SUBSET))},
    )
    categories = data.features[feature].categories
    if categories is None:
        every = node_sweep(setup, node, feature)
        typed = screen[threshold_field(every)]
        threshold = middle_threshold(every, setup.settings.scoring.measure) if typed is None else typed
        dial = ThresholdDial.around(inspection, every, threshold)
        return Split(feature, threshold), dial, [line(picker, dial.control(screen))]
    subset = replace(
        SUBSET, options={str(code + 1): categories[code] for code in rows.categories_present(feature)}
    )
    left = [int(code) - 1 for code in screen[subset]]
    is_subset = 0 < len(left) < len(subset.options)
    split = by_subset(data, feature, left) if is_subset else by_category(data, feature, setup.settings)
    return split, None, [line(picker, fine_print([subset.label])), _subset_picker(screen, subset)]


def _subset_picker(screen: Screen, subset: Several) -> Panel:
    """Of very many categories it shows the first, and those that are picked."""
    shown = {*list(subset.options)[:_MOST_CATEGORIES], *screen[subset]}
    offered = {code: name for code, name in subset.options.items() if code in shown}
    note = f"The first {_MOST_CATEGORIES} of {len(subset.options):,} categories."
    picker = control(screen, replace(subset, options=offered), labelled=False)
    picker = replace(picker, markup=tag("div", picker.markup, kind="sw-subset"))
    return column(picker, fine_print([note]) if offered != subset.options else None, share=0)


@remembered
def _scores(setup: TreeSetup) -> dict[str, str]:
    tree, rows = grown(setup), setup.rows
    judged, name = judges(rows.train, rows.test)
    measured = {"Training": rows.train, name.capitalize(): judged}
    return {"Leaves": str(len(tree.leaves))} | {
        f"{kind} {score_name(tree.is_regression)}": score_text(score(tree, data), tree.is_regression)
        for kind, data in measured.items()
    }


def _duel(setup: TreeSetup, screen: Screen) -> Frame:
    """Your tree beside the algorithm's."""
    unmoved, yours, rows = replace(setup, moves=()), grown(setup), setup.rows

    def side(title: str, own: TreeSetup, key: str) -> Panel:
        tree, figures = grown(own), _scores(own)
        scene = Scene(compact=len(tree.leaves) > _MOST_FULL_LEAVES)
        pick = (lambda node: screen.go(int(yours.position[node]))) if key == "tree" else None
        scores = table(list(figures), [list(figures.values())], "r" * len(figures), label=title)
        return column(heading(title), scores, tree_view(screen, tree, scene, pick, key))

    sentence = "You have chosen no split yet, so the trees are the same. Go back to a node to change it."
    if setup.moves:
        sentence = duel_sentence(yours, grown(unmoved), rows.train, rows.test)
    trees = row(side("Your tree", setup, "tree"), side("The algorithm's", unmoved, "theirs"))
    return Frame(sentence, column(trees, line(_undo(setup, screen), legend(rows.train.classes))))


HAND = View(frame, lambda setup: len(grown(setup).preorder) + 1, selection=_TRIAL)
