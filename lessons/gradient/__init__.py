"""Gradient boosting: its rounds, its sum, its rate and stopping, and XGBoost's arithmetic."""

from dataclasses import replace

from core import limits
from core.ensembles.gradient import BOOSTERS, BoostSettings
from lessons.common.sums import CLASS, ROW, SUMS_STYLE, opening_round, pick_class
from lessons.common.tree_view import TREE_FIELDS
from lessons.gradient.model import BoostSetup, Shown
from lessons.gradient.rates import RATES
from lessons.gradient.rounds import ROUNDS
from lessons.gradient.terms import TERMS
from lessons.gradient.xgboost import NODES, ROUND
from lessons.kit.fields import Coded, Number, OneOf, Whole, finite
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
)

_VIEWS = {"rounds": ROUNDS, "sum": TERMS, "rate": RATES, "xgboost": NODES}
_LARGEST = 1e12

VIEW = OneOf(
    "view", "View", "rounds", style="radio",
    options={
        "rounds": "Fit the residuals", "sum": "Add up the trees", "rate": "Rate and stopping",
        "xgboost": "XGBoost, node by node",
    },
)  # fmt: skip
METHOD = OneOf("method", "Method", "gradient", options={key: each.title for key, each in BOOSTERS.items()})
MEMBERS = Whole("members", "Rounds", 25, low=1, high=limits.MEMBERS, style="box")
DEPTH = Whole("depth", "Depth", 2, low=1, high=10, style="box")
RATE = Number("learning-rate", "Learning rate", 0.3, low=0, high=1, step=0.05)
SUBSAMPLE = Number("subsample", "Share of the rows in a round", 1, low=0.05, high=1, step=0.05)
START: Coded[float | None] = Coded(
    "start", "Start", None, help="F₀. Left empty, it is the mean or the log-odds.", per_table=True,
    read=lambda text: finite(text) if text.strip() else None,
    write=lambda start: "" if start is None else f"{start:.12g}",
)  # fmt: skip
LAMBDA = Number("lambda", "λ", 1, help="Shrinks every leaf.", low=0, high=_LARGEST, step=1, style="box")
GAMMA = Number("gamma", "γ", 0, help="The least gain of a split.", low=0, high=_LARGEST, step=1, style="box")
MIN_COVER = Number("min-cover", "Least cover", 1, low=0, high=_LARGEST, step=1, style="box")

_USUAL = BoostSettings(rounds=MEMBERS.default, depth=DEPTH.default, learning_rate=RATE.default)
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
        settings = BoostSettings(rounds=rounds, depth=screen.control(replace(DEPTH, default=usual.depth)))
    if view is not RATES:
        settings = replace(settings, learning_rate=screen.control(replace(RATE, default=usual.rate)))
    with screen.more_settings():
        source = replace(pick_features(screen, source), seed=screen.control(SEED))
        settings = replace(
            settings,
            method="newton" if view is NODES else screen.control(METHOD),
            subsample=1 if view is RATES else screen.control(SUBSAMPLE),
            start=screen.control(replace(START, default=usual.start)),
            seed=source.seed,
        )
    if settings.booster.second_order:
        settings = _pick_penalties(screen, settings)
    shown = Shown(BoostSetup(source, settings), pick_class(screen, load(source)))
    return view.on(shown, opening_round(rounds) if view is TERMS else 0)


def _pick_penalties(screen: Screen, settings: BoostSettings) -> BoostSettings:
    with screen.side_by_side():
        settings = replace(settings, penalty=screen.control(LAMBDA), gamma=screen.control(GAMMA))
    with screen.more_settings():
        return replace(settings, min_cover=screen.control(MIN_COVER))


_SETTINGS = (METHOD, MEMBERS, ROUND, DEPTH, RATE, SUBSAMPLE, START, LAMBDA, GAMMA, MIN_COVER)
LESSON = Lesson((VIEW, *SOURCE_FIELDS, FEATURES, *_SETTINGS, CLASS, ROW, *TREE_FIELDS), prepare, SUMS_STYLE)
