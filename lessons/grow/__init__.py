"""Grow a tree, one node at a time."""

from dataclasses import replace
from pathlib import Path

from lessons.common.growing import (
    ALGORITHM,
    CRITERION,
    GROWTH_FIELDS,
    MOVES,
    STOPPING_FIELDS,
    TreeSetup,
    moves_field,
    pick_algorithm,
    pick_details,
    pick_stopping,
)
from lessons.common.tree_view import DRAWING, TREE_FIELDS
from lessons.common.typed_tree import TYPED
from lessons.common.weights import CLASS_WEIGHT, class_weight_field
from lessons.grow.beyond import ALONG, AT, pick_along
from lessons.grow.compare import COMPARE, CRITERIA_SHOWN
from lessons.grow.hand import FEATURE, HAND, QUIZ, SUBSET
from lessons.grow.partition import PARTITION
from lessons.grow.picture import BELOW
from lessons.grow.steps import CANDIDATE, NODE, STEPS
from lessons.grow.thresholds import THRESHOLD
from lessons.grow.typed import TYPE
from lessons.grow.use import PANEL, ROW, USE, VALUES
from lessons.kit.fields import Fields, OneOf, Role, Whole
from lessons.kit.lesson import Lesson, Run
from lessons.kit.screen import STEP, Screen
from lessons.kit.source import (
    DATA,
    FEATURES,
    GENERATED,
    REAL,
    SEED,
    SOURCE_FIELDS,
    TABLE,
    TEXTBOOK,
    given_test,
    load,
    pick_source,
)

VIEWS = {"steps": STEPS, "hand": HAND, "compare": COMPARE, "typed": TYPE, "use": USE}
VIEW = OneOf(
    "view", "View", "steps", Role.VIEW, style="radio",
    options={
        "steps": "Watch it grow", "hand": "Choose the splits yourself",
        "compare": "Compare the criteria", "typed": "Type a tree", "use": "Use the tree",
        "beyond": "Past the data", "partition": "A tree's partition",
    },
)  # fmt: skip
HELD_OUT = Whole(
    "held-out", "Rows held out, %", 0, help="They only judge the finished tree.",
    low=0, high=50, step=5, is_percent=True,
)  # fmt: skip
_SELECTIONS = (NODE, CANDIDATE, FEATURE, THRESHOLD, SUBSET)
_ENOUGH_TO_HOLD_OUT = 50  # rows


def prepare(screen: Screen) -> Run:
    def pick_view(*unsuited: str) -> str:
        views = {key: title for key, title in VIEW.options.items() if key not in unsuited}
        return screen.control(
            replace(VIEW, options=views), then=lambda: screen.clear(STEP, *_SELECTIONS), labelled=False
        )

    if screen.params.get(VIEW.name) == "partition":
        pick_view("beyond")
        screen.note("This view needs no data: the text names the features and the answers.")
        return PARTITION.on(screen[TYPED])
    if screen.params.get(VIEW.name) == "beyond" and TABLE.name not in screen.params:
        screen.params.setdefault(DATA.name, "line")
    source = pick_source(screen, "play_tennis", [*TEXTBOOK, *REAL, *GENERATED], seed=None)
    data = load(source)
    suits = {"compare": not data.is_regression, "beyond": data.is_regression and len(data.numeric)}
    view = pick_view(*(name for name in suits if not suits[name]))
    if view == "hand":
        screen.control(QUIZ)
    settings = pick_algorithm(screen, source, "id3")
    with screen.more_settings():
        source, settings = pick_details(screen, source, settings)
        if data.classes and not (view == "typed" or (view == "use" and screen[TYPED])):
            settings = replace(settings, class_weight=screen.control(class_weight_field(data)))
        is_by_hand = view == "hand" or MOVES.name in screen.params
        stopping = pick_stopping(screen, source, limits_leaves=not is_by_hand)
        # A tree built by hand is judged on rows that it has not seen, if the table can spare them.
        is_duel = is_by_hand and len(data) >= _ENOUGH_TO_HOLD_OUT
        held_out = (
            0 if given_test(source) else screen.control(replace(HELD_OUT, default=30 if is_duel else 0))
        )
        screen.control(SEED)
        screen.control(DRAWING)
    setup = TreeSetup(source, settings, stopping, held_out / 100)
    if not held_out and source.name not in GENERATED:
        screen.hide(SEED)
    if view == "beyond":
        return pick_along(screen, setup)
    if view in ("compare", "use"):  # released links to these may carry another view's step
        screen.params.pop(STEP.name, None)
    setup = replace(setup, moves=screen[moves_field(setup.rows.train, settings)])
    if view in ("typed", "use"):
        setup = replace(setup, typed=screen[TYPED])
    if view == "typed" or setup.typed:
        # The preset shapes the example to type over, and the criterion weighs a typed tree's features.
        kept = (
            (FEATURES, CRITERION) if view == "use" else (FEATURES,) if setup.typed else (FEATURES, ALGORITHM)
        )
        screen.hide(*(each for each in (*GROWTH_FIELDS, *STOPPING_FIELDS) if each not in kept))
    if view == "use" and setup.typed:
        screen.note(
            "This is the tree that you typed. For the grown one, press Start again under Type a tree."
        )
    return VIEWS[view].on(setup)


FIELDS: Fields = (
    VIEW, *SOURCE_FIELDS, *GROWTH_FIELDS, *STOPPING_FIELDS, HELD_OUT, MOVES, TYPED, BELOW,
    *TREE_FIELDS, *_SELECTIONS, CRITERIA_SHOWN, QUIZ, PANEL, ROW, VALUES, CLASS_WEIGHT, ALONG, AT,
)  # fmt: skip
LESSON = Lesson(FIELDS, prepare, Path(__file__).with_name("style.css"))
