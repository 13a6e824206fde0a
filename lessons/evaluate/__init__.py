"""Judge a model: by more than its accuracy, with balanced classes, and against the others."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from core import limits
from core.ensembles.training import SETTINGS
from core.gaps import MEASURES
from lessons.common.growing import DEPTH as ANY_DEPTH
from lessons.common.pools import is_large_enough
from lessons.common.tree_view import FOLD, TREE_FIELDS
from lessons.evaluate.balance import BALANCE
from lessons.evaluate.classes import CLASSES
from lessons.evaluate.models import MODELS, Judged, ModelSetup
from lessons.evaluate.numbers import NUMBERS
from lessons.evaluate.scoreboard import SCOREBOARD
from lessons.evaluate.standings import Board, can_prune
from lessons.evaluate.threshold import THRESHOLD
from lessons.kit.fields import Flag, OneOf, Role, Whole, as_typed, field_of
from lessons.kit.lesson import Lesson, Run
from lessons.kit.screen import STEP, Screen
from lessons.kit.source import (
    FEATURES,
    GENERATED,
    REAL,
    SEED,
    SOURCE_FIELDS,
    TEXTBOOK,
    Source,
    given_test,
    given_validation,
    load,
    pick_features,
    pick_source,
    without_choices,
)

# A measure or a class leaves the step as it is, so that one screen can be read by another.
VIEW = OneOf(
    "view", "View", "measures", Role.VIEW, style="radio",
    options={"measures": "Beyond accuracy", "balance": "Balance the classes", "scoreboard": "The scoreboard"},
)  # fmt: skip
MEASURE = OneOf(
    "measure", "Measure", "accuracy", Role.VIEW, options={key: m.title for key, m in MEASURES.items()}
)
POSITIVE = OneOf(
    "positive", "Positive class", "", Role.VIEW, "The class to be found. All others are negative.",
    per_table=True, options={},
)  # fmt: skip
MODEL = OneOf("model", "Model", "tree", options={key: kind.title for key, kind in MODELS.items()})
DEPTH = replace(ANY_DEPTH, default=ModelSetup.depth, low=1)
MEMBERS: Whole = field_of(SETTINGS["members"], default=ModelSetup.members, high=limits.MEMBERS)
HOLD_OUT = Flag(
    "hold-out", "Hold out validation rows", True,
    help="A threshold is chosen on them. Without them, the whole table trains.",
)  # fmt: skip
_OPENING = {"data": "rare", "size": "1200"}


def prepare(screen: Screen) -> Run:
    view = screen.control(VIEW, then=lambda: screen.clear(STEP, FOLD), labelled=False)
    source = pick_source(
        screen, "heart_disease" if view == "scoreboard" else "rare", [*GENERATED, *REAL, *TEXTBOOK], seed=None
    )
    with screen.more_settings():
        source = pick_features(screen, source, limits.LESSON_CELLS)
        draws = view == "scoreboard" or (view == "measures" and screen[MODEL] in ("bagging", "forest"))
        if draws or is_large_enough(source):
            screen.control(SEED)
    if view == "scoreboard":
        return SCOREBOARD.on(_pick_board(screen, without_choices(source)))
    is_regression = load(source).is_regression
    if view == "balance":
        depth = DEPTH.default if is_regression else screen.control(DEPTH)
        return BALANCE.on(
            Judged(ModelSetup(without_choices(source), "tree", depth), _pick_positive(screen, source))
        )
    setup = _pick_model(screen, source)
    return (NUMBERS if is_regression else CLASSES).on(Judged(setup, _pick_positive(screen, source)))


def _pick_model(screen: Screen, source: Source) -> ModelSetup:
    is_regression = load(source).is_regression
    unfit = {"adaboost": is_regression, "pruned": not can_prune(source)}
    model = screen.control(
        replace(MODEL, options={key: title for key, title in MODEL.options.items() if not unfit.get(key)})
    )
    may_keep_all = given_test(source) and not given_validation(source) and is_large_enough(source)
    if model != "pruned" and (is_regression or (may_keep_all and not screen.control(HOLD_OUT))):
        source = without_choices(source)
    if model == "tree":
        return ModelSetup(source, model, screen.control(DEPTH))
    return ModelSetup(
        source, model, members=screen.control(MEMBERS) if MODELS[model].has_members else MEMBERS.default
    )


def _pick_board(screen: Screen, source: Source) -> Board:
    is_regression = load(source).is_regression
    titles = {key: each.title for key, each in MEASURES.items() if each.for_numbers == is_regression}
    measure = screen.control(replace(MEASURE, default=next(iter(titles)), options=titles))
    positive = _pick_positive(screen, source) if MEASURES[measure].has_positive else 0
    return Board(source, screen.control(MEMBERS), measure, positive)


def _pick_positive(screen: Screen, source: Source) -> int:
    """By default the rarest class in the table, and the last of several."""
    data = load(source)
    if data.is_regression:
        return 0
    counts = np.bincount(data.labels, minlength=len(data.classes))
    rarest = min(np.flatnonzero(counts)[::-1].tolist(), key=lambda j: counts[j])
    field = replace(POSITIVE, default=data.classes[rarest], options=as_typed(data.classes))
    return data.classes.index(screen.control(field))


_FIELDS = (VIEW, *SOURCE_FIELDS, FEATURES, MODEL, DEPTH, MEMBERS, HOLD_OUT, MEASURE, POSITIVE, THRESHOLD)
LESSON = Lesson((*_FIELDS, *TREE_FIELDS), prepare, Path(__file__).with_name("style.css"), _OPENING)
