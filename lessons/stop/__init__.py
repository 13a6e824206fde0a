"""Why trees overfit, and what it takes and costs to stop them early."""

from dataclasses import replace

from core.trees.stopping import Stopping
from lessons.common.growing import GROWTH_FIELDS, MAX_LEAVES, TreeSetup, pick_algorithm, pick_details
from lessons.common.tree_view import DRAWING, TREE_FIELDS
from lessons.kit.fields import OneOf, Whole, as_typed
from lessons.kit.lesson import Lesson, Run
from lessons.kit.screen import STEP, Screen
from lessons.kit.source import (
    DATA,
    GENERATED,
    REAL,
    SEED,
    SOURCE_FIELDS,
    TABLE,
    TEXTBOOK,
    Source,
    pick_source,
)
from lessons.stop.best_first import BEST_FIRST
from lessons.stop.chi_square import CHI_SQUARE
from lessons.stop.cost import COST
from lessons.stop.overfit import OVERFIT
from lessons.stop.trees import StopSetup

VIEW = OneOf(
    "view", "View", "overfit", style="radio",
    options={
        "overfit": "Watch it overfit", "chi-square": "The chi-square test", "cost": "What stopping costs",
        "leaves": "A limit on leaves",
    },
)  # fmt: skip
RULE = OneOf(
    "rule", "Loosen, step by step", "depth",
    options={"depth": "Depth", "min-leaf": "Rows per leaf", "min-gain": "Least gain", "max-leaves": "Leaves"},
)  # fmt: skip
LABEL_NOISE = Whole(
    "label-noise", "Label noise", 0, help="The share of rows given a wrong target.",
    low=0, high=40, step=5, is_percent=True,
)  # fmt: skip
LEVEL = OneOf(
    "level", "Significance level", "0.05", style="slider",
    options=as_typed(["0.001", "0.01", "0.05", "0.1", "0.25", "0.5"]),
)  # fmt: skip
_EXAMPLES = {"overfit": "moons", "chi-square": "restaurant", "cost": "xor", "leaves": "moons"}
_USUAL_LEAVES, _USUAL_NOISE = 8, 20


def prepare(screen: Screen) -> Run:
    view = screen.control(VIEW, then=lambda: screen.clear(STEP), labelled=False)
    is_linked = bool({DATA.name, TABLE.name} & screen.unchecked)
    is_test = view == "chi-square"
    offered = [*(TEXTBOOK if is_test or view == "leaves" else ()), *GENERATED, *REAL]
    source = pick_source(screen, _EXAMPLES[view], offered, is_test, seed=None)
    with screen.more_settings("How the tree grows"):
        source, settings = pick_details(
            screen,
            source,
            pick_algorithm(screen, source, "id3" if is_test else "cart"),
            screen[RULE] if view == "overfit" else "",
        )
        screen.control(SEED)
        screen.control(DRAWING)
    if view in ("chi-square", "leaves") and source.name not in GENERATED:
        screen.hide(SEED)
    if is_test:
        return CHI_SQUARE.on(TreeSetup(source, settings, Stopping(significance=float(screen.control(LEVEL)))))
    if view == "leaves":
        most = screen.control(replace(MAX_LEAVES, default=_USUAL_LEAVES))
        return BEST_FIRST.on(TreeSetup(source, settings, Stopping(max_leaves=most)))
    if view == "cost":
        return COST.on(StopSetup(source, settings, None, screen.control(LABEL_NOISE) / 100))
    rule = screen.control(RULE)
    return OVERFIT.on(StopSetup(source, settings, rule, _pick_label_noise(screen, source, is_linked)))


def _pick_label_noise(screen: Screen, source: Source, is_linked: bool) -> float:
    """Real data that is picked keeps its labels. A link that names no noise has the usual amount."""

    def pin(amount: int = _USUAL_NOISE) -> None:
        if source.name not in GENERATED:
            screen.params.setdefault(LABEL_NOISE.name, str(amount))

    pin(_USUAL_NOISE if is_linked else 0)
    return screen.control(replace(LABEL_NOISE, default=_USUAL_NOISE), then=pin) / 100


LESSON = Lesson(
    (VIEW, *SOURCE_FIELDS, RULE, LABEL_NOISE, LEVEL, MAX_LEAVES, *GROWTH_FIELDS, *TREE_FIELDS), prepare
)
