"""Winnowing, on a table with features of pure noise added."""

from dataclasses import dataclass, replace

from markupsafe import Markup

from core import limits
from core.data.dataset import Dataset
from core.explain.growth import Explanation
from core.explain.reading import performance
from core.explain.winnowing import explain_winnowing, winnowed_sentence
from core.notation import count, decimal
from core.trees.recipe import Recipe, fit
from core.trees.settings import TreeSettings
from core.trees.training import TreePlan, train_tree
from core.trees.tree import Tree
from core.trees.winnowing import Winnowing, with_noise
from lessons.common.tree_view import FOLD, feature_link, feature_nesting, tree_view
from lessons.kit import effort
from lessons.kit.cache import remembered
from lessons.kit.effort import tree_seconds
from lessons.kit.fields import Whole
from lessons.kit.jobs import Job
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.kit.source import Source, given_test, load
from render.frame import Frame, Panel, Question, Working, column, row
from render.markup import fine_print, heading, legend, tag
from render.svg import Scene
from render.tables import table

NOISE_FEATURES = Whole(
    "noise-features", "Noise features", 6, help="Random numbers that say nothing about the class.",
    low=0, high=limits.NOISE_FEATURES,
)  # fmt: skip

_FIRST_HIDING = 2  # the step, after the trial tree and its unused features


@dataclass(frozen=True)
class WinnowSetup:
    source: Source
    settings: TreeSettings
    noise_features: int


@dataclass(frozen=True, eq=False)
class Winnowed:
    """With the trees on all rows that the kept features give, and that all features would."""

    winnowing: Winnowing
    tree: Tree
    unwinnowed: Tree


@remembered
def winnowed(setup: WinnowSetup) -> Winnowed:
    data = with_noise(load(setup.source), setup.noise_features, setup.source.seed)
    return Job(
        "Winnowing", effort.PRUNING * tree_seconds(data), _winnow, (data, setup.settings, setup.source.seed)
    ).result()


def _winnow(data: Dataset, settings: TreeSettings, seed: int) -> Winnowed:
    recipe = Recipe(settings, pruning="error-based", seed=seed)
    trained = train_tree(TreePlan(recipe, winnow=True), data)
    assert trained.winnowing
    return Winnowed(trained.winnowing, trained.tree, fit(recipe, data).tree)


def steps(setup: WinnowSetup) -> int:
    return _FIRST_HIDING + len(winnowed(setup).winnowing.hidings) + 2


def frame(setup: WinnowSetup, step: int, screen: Screen) -> Frame:
    result = winnowed(setup)
    winnowing = result.winnowing
    explanations = [*explain_winnowing(result.winnowing), _closing(result, setup)]
    title, tree, scene = "The trial tree, on half of the rows", winnowing.tree, Scene()
    hidings = winnowing.hidings[: max(0, step + 1 - _FIRST_HIDING)]
    hidden = hidings[-1].feature if step == _FIRST_HIDING + len(hidings) - 1 and hidings else None
    if hidden is not None:
        scene = Scene(
            badges={node: ("hidden", -1) for node in tree.internal.tolist() if tree.feature[node] == hidden}
        )
    elif step == len(explanations) - 1:
        title, tree = "The final tree, on all rows", result.tree
    elif step == len(explanations) - 2 and winnowing.second_tree:
        title, tree = "A second tree, on the same half", winnowing.second_tree
    explanation = explanations[step]
    picture = column(
        heading(title), tree_view(screen, tree, scene), legend(winnowing.growing.classes), share=3
    )
    arithmetic = (Working(explanation.working), fine_print(explanation.notes))
    stage = row(picture, column(_features(winnowing, step, hidden), *arithmetic, share=2))
    shown = Frame(explanation.sentence, stage)
    # The last two trees have fewer features, and so number them differently.
    within = feature_nesting(shown) if tree is winnowing.tree else {}
    if hidden is None:
        return replace(shown, within=within)
    text = (
        f"Hide {winnowing.growing.feature_names[hidden]}, and its rows go down every branch. "
        "Will the tree then make fewer mistakes?"
    )

    def question() -> Question:
        asked = row(picture, column(_features(winnowing, step - 1, hidden), share=2))
        return Question(text, asked, ["Yes", "No"], [not hidings[-1].goes], within)

    return replace(shown, within=within, question=question)


def _closing(result: Winnowed, setup: WinnowSetup) -> Explanation:
    sentence = (
        f"{winnowed_sentence(result.winnowing)} "
        f"On all rows the tree then has {count(len(result.tree.leaves), 'leaf', 'leaves')}"
    )
    rival = f", against {len(result.unwinnowed.leaves):,} with every feature" * bool(result.winnowing.dropped)
    notes = []
    if given := given_test(setup.source):
        test = with_noise(given, setup.noise_features, setup.source.seed + 1)
        notes.append(f"It {performance(result.tree, test.select(result.winnowing.kept), 'test')}.")
        if rival:
            notes.append(f"With every feature it {performance(result.unwinnowed, test, 'test')}.")
    return Explanation(f"{sentence}{rival}.", (), tuple(notes))


def _features(winnowing: Winnowing, step: int, hidden: int | None) -> Panel:
    """What is known of each feature by this step."""
    places = {hiding.feature: place for place, hiding in enumerate(winnowing.hidings)}
    is_decided = step >= _FIRST_HIDING + len(places)
    cells: list[list[str]] = [["None hidden", decimal(winnowing.loss), ""]]
    own: list[dict[str, object]] = [{"data_link": "trial"}]
    for feature, name in enumerate(winnowing.growing.feature_names):
        loss, verdict = "", Markup()
        if feature not in places and step:
            loss, verdict = "unused", _verdict("set aside", False)
        elif feature in places and step >= _FIRST_HIDING + places[feature]:
            hiding = winnowing.hidings[places[feature]]
            loss = decimal(hiding.loss)
            verdict = _verdict("set aside" if hiding.goes else "stays", not hiding.goes)
        if is_decided:
            verdict = _verdict("kept" if name in winnowing.kept else "dropped", name in winnowing.kept)
        cells.append([name, loss, verdict])
        links = feature_link(feature) + " kept" * (is_decided and name in winnowing.survivors)
        own.append({"data_link": links, "aria_current": "true" if feature == hidden else None})
    return table(
        ["Feature", "Mistakes if hidden", "Verdict"], cells, "lrl", label="The features", attributes=own
    )


def _verdict(text: str, stays: bool) -> Markup:
    return tag("span", text, kind="sw-right" if stays else "sw-wrong")


STEPS = View(frame, steps, selection=[FOLD])
