"""Gradient boosting: its rounds, its sum, its rate and stopping, and XGBoost's arithmetic."""

from dataclasses import replace

from core import limits
from core.ensembles.methods import BOOSTERS
from core.ensembles.settings import NO_DEPTH_LIMIT, BoostSettings
from core.settings import declared
from lessons.common.sums import CLASS, ROW, SUMS_STYLE, opening_round, pick_class
from lessons.common.tree_view import TREE_FIELDS
from lessons.common.weights import CLASS_WEIGHT, class_weight_field
from lessons.gradient.model import BoostSetup, Shown
from lessons.gradient.rates import RATES
from lessons.gradient.rounds import ROUNDS
from lessons.gradient.terms import TERMS
from lessons.gradient.xgboost import NODES, ROUND
from lessons.kit.fields import Coded, Limit, Number, OneOf, Whole, field_of
from lessons.kit.lesson import Lesson, Run
from lessons.kit.screen import Screen
from lessons.kit.source import (
    FEATURES,
    GENERATED,
    REAL,
    SEED,
    SOURCE_FIELDS,
    TEXTBOOK,
    load,
    pick_features,
    pick_source,
    without_choices,
)

_VIEWS = {"rounds": ROUNDS, "sum": TERMS, "rate": RATES, "xgboost": NODES}
_DECLARED = declared(BoostSettings)

VIEW = OneOf(
    "view", "View", "rounds", style="radio",
    options={
        "rounds": "Fit the residuals", "sum": "Add up the trees", "rate": "Rate and stopping",
        "xgboost": "XGBoost, node by node",
    },
)  # fmt: skip
METHOD: OneOf = field_of(_DECLARED["method"], options={key: each.title for key, each in BOOSTERS.items()})
MEMBERS: Whole = field_of(_DECLARED["members"], label="Rounds", high=limits.MEMBERS)
DEPTH: Limit = field_of(_DECLARED["max_depth"], low=1)
RATE: Number = field_of(_DECLARED["learning_rate"], default=0.3, style="slider")
START: Coded[float | None] = field_of(_DECLARED["start"], per_table=True)
MIN_LEAF: Whole = field_of(_DECLARED["min_leaf"])
SUBSAMPLE, LAMBDA, GAMMA, MIN_COVER = (
    field_of(_DECLARED[keyword]) for keyword in ("subsample", "reg_lambda", "gamma", "min_cover")
)

_USUAL = BoostSettings(rounds=MEMBERS.default, depth=2, learning_rate=RATE.default)
_BOOK = {"lihang_boosting_tree": BoostSettings(rounds=6, depth=1, learning_rate=1, start=0)}
_ROUNDS_TO_STOP = 100


def prepare(screen: Screen) -> Run:
    view = _VIEWS[screen.control(VIEW)]
    source = pick_source(screen, "sine", [*GENERATED, *TEXTBOOK, *REAL], seed=None)
    usual = _BOOK.get(source.name, _USUAL)
    with screen.side_by_side():
        if view is NODES:
            rounds = screen.control(ROUND)
        else:
            rounds = screen.control(
                replace(MEMBERS, default=_ROUNDS_TO_STOP if view is RATES else usual.rounds)
            )
        depth = screen.control(replace(DEPTH, default=usual.depth))
        settings = BoostSettings(rounds=rounds, depth=depth or NO_DEPTH_LIMIT)
    if view is not RATES:
        settings = replace(settings, learning_rate=screen.control(replace(RATE, default=usual.rate)))
    with screen.more_settings():
        source = replace(pick_features(screen, source), seed=screen.control(SEED))
        settings = replace(
            settings,
            method="newton" if view is NODES else screen.control(METHOD),
            subsample=1 if view is RATES else screen.control(SUBSAMPLE),
            start=screen.control(replace(START, default=usual.start)),
            min_leaf=screen.control(MIN_LEAF),
            seed=source.seed,
        )
        if (data := load(source)).classes:
            settings = replace(settings, class_weight=screen.control(class_weight_field(data)))
    if settings.booster.second_order:
        settings = _pick_penalties(screen, settings)
    source = source if view is RATES else without_choices(source)
    shown = Shown(BoostSetup(source, settings), pick_class(screen, load(source)))
    return view.on(shown, opening_round(rounds) if view is TERMS else 0)


def _pick_penalties(screen: Screen, settings: BoostSettings) -> BoostSettings:
    with screen.side_by_side():
        settings = replace(settings, penalty=screen.control(LAMBDA), gamma=screen.control(GAMMA))
    with screen.more_settings():
        return replace(settings, min_cover=screen.control(MIN_COVER))


_PENALTIES = (LAMBDA, GAMMA, MIN_COVER)
_SETTINGS = (METHOD, MEMBERS, ROUND, DEPTH, RATE, SUBSAMPLE, START, *_PENALTIES, MIN_LEAF, CLASS_WEIGHT)
LESSON = Lesson((VIEW, *SOURCE_FIELDS, FEATURES, *_SETTINGS, CLASS, ROW, *TREE_FIELDS), prepare, SUMS_STYLE)
