"""The settings that make a pool of members, and the remembered pool. The ensemble lessons share both."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import TypeVar

from core import limits
from core.data.splits import Partition
from core.ensembles.algorithms import ALGORITHMS, title_of
from core.ensembles.bagging import features_drawn
from core.ensembles.evaluation import Evaluation, Experiment, evaluate_pool
from core.ensembles.generation import learners_for
from core.ensembles.learners import tree_settings
from core.ensembles.methods import LEARNERS, METHODS, MIXED_ALGORITHMS
from core.ensembles.mixed import VARIANTS, algorithms_for
from core.ensembles.settings import NO_DEPTH_LIMIT, PoolSettings
from core.ensembles.training import SETTINGS
from core.trees.criteria import CRITERIA, criteria_for
from core.trees.settings import PRESETS
from lessons.common import weights
from lessons.common.given import GIVEN_FIELDS, pick_given, pick_stumps
from lessons.kit.cache import remembered
from lessons.kit.effort import members_seconds
from lessons.kit.fields import Limit, Number, OneOf, Role, Several, Whole, field_of
from lessons.kit.jobs import Job
from lessons.kit.screen import Screen
from lessons.kit.source import (
    DATA,
    FEATURES,
    SEED,
    SOURCE_FIELDS,
    Source,
    given_test,
    given_validation,
    load,
    pick_features,
    split,
    to_split,
)

# These have the role of data because ticked members and typed weights mean nothing in another pool.
METHOD: OneOf = field_of(SETTINGS["method"], role=Role.DATA)
MEMBERS: Whole = field_of(SETTINGS["members"], role=Role.DATA, high=limits.MEMBERS)
LEARNER: OneOf = field_of(SETTINGS["learner"], role=Role.DATA)
DEPTH: Limit = field_of(SETTINGS["max_depth"], role=Role.DATA, low=1)
DRAWN: Whole = field_of(SETTINGS["max_features"], role=Role.DATA, default=1, style="slider")
CRITERION: OneOf = field_of(SETTINGS["criterion"], role=Role.DATA, default="")
MIN_LEAF: Whole = field_of(SETTINGS["min_leaf"], role=Role.DATA)
SAMPLE_SHARE: Number = field_of(SETTINGS["sample_share"], role=Role.DATA)
CLASS_WEIGHT = replace(weights.CLASS_WEIGHT, role=Role.DATA)
MIXTURE = Several("algorithms", "Algorithms", MIXED_ALGORITHMS, Role.DATA, style="buttons", options={})
LABEL_NOISE = Whole(
    "label-noise", "Wrong labels", 0, Role.DATA, "This share of the training rows is given a wrong label.",
    low=0, high=40, step=5, is_percent=True,
)  # fmt: skip
_MEMBER_FIELDS = (MEMBERS, LEARNER, DEPTH, DRAWN, MIXTURE, CRITERION, MIN_LEAF, SAMPLE_SHARE)
POOL_FIELDS = (*SOURCE_FIELDS, FEATURES, METHOD, *_MEMBER_FIELDS, LABEL_NOISE, CLASS_WEIGHT, *GIVEN_FIELDS)

BAGGED = ("bagging", "subspace", "forest")
_FEWEST_TO_SPLIT = 20  # rows; a textbook's table is used whole, as the book does
_BOOK_ROUNDS = {"lihang_adaboost": 3}
_LINKS = {"choose": "Choose among these", "combine": "Combine these"}
_LAST_USED = "last-pools"

R = TypeVar("R")


@dataclass(frozen=True)
class PoolSetup:
    """All that decides a pool. It is hashable, to be the first argument of `remembered` functions."""

    source: Source
    settings: PoolSettings
    label_noise: float = 0

    @property
    def holds_out(self) -> bool:
        """Whether there are test rows that do not train."""
        return (self._may_split and is_large_enough(self.source)) or given_test(self.source) is not None

    @property
    def rows_kind(self) -> str:
        """Which rows its scores are on."""
        return "test" if self.holds_out else "training"

    @property
    def rows(self) -> Partition:
        return rows_of(self.source, self._may_split)

    @property
    def stand_in(self) -> list[str]:
        """A note for a screen that speaks of validation rows."""
        rows = self.rows
        return ["The training rows stand in for validation rows."] if rows.validation is rows.train else []

    @property
    def _may_split(self) -> bool:
        """What an exercise gives is about the whole table, so it holds no rows out."""
        return not (self.settings.samples or self.settings.classifiers)

    @property
    def experiment(self) -> Experiment:
        """For a study that splits the rows afresh."""
        return Experiment(to_split(self.source), self.settings, self.label_noise)


def is_large_enough(source: Source) -> bool:
    return len(load(source)) >= _FEWEST_TO_SPLIT


def rows_of(source: Source, may_split: bool = True) -> Partition:
    """In a table used whole, the training rows stand in for validation and test rows, if none came."""
    if may_split and is_large_enough(source):
        return split(source)
    data = load(source)
    return Partition(data, given_validation(source) or data, given_test(source) or data)


@remembered
def fitted(setup: PoolSetup) -> Evaluation:
    """The pool with its validation and test rows."""
    arguments = (setup.rows, setup.settings, setup.label_noise)
    judged = Job("Training the members", pool_seconds(setup), evaluate_pool, arguments, reports=True).result()
    if setup.holds_out:
        return judged
    why = "there are too few to hold any out"
    if setup.settings.samples:
        why = "the samples draw from all of them"
    elif setup.settings.classifiers:
        why = "the given classifiers are judged on all"
    whole = f"All {len(judged.pool.data)} rows train: {why}."
    return replace(judged, notices=(*judged.notices, whole))


def pool_seconds(setup: PoolSetup) -> float:
    """About how long it takes to train."""
    return members_seconds(setup.rows.train, setup.settings)


def afresh(screen: Screen, setup: PoolSetup) -> PoolSetup:
    """A study splits the rows again and again, so no given sample fits it."""
    if setup.settings.samples:
        screen.note("This view splits the rows afresh, so it draws samples in place of the given ones.")
    return replace(setup, settings=replace(setup.settings, samples=()))


def run_study(label: str, setup: PoolSetup, pools: float, study: Callable[..., R], *arguments: object) -> R:
    """A study of the setup's `experiment`, which trains about so many `pools`."""
    return Job(
        label, pools * pool_seconds(setup), study, (setup.experiment, *arguments), reports=True
    ).result()


def pick_pool(
    screen: Screen, source: Source, methods: Sequence[str], asks_features: bool = True
) -> PoolSetup:
    """The pool's settings. The first of `methods` is the default.

    `source` comes from `pick_source(..., seed=None)`, as the seed is placed here.
    """
    with screen.more_settings():
        source = replace(pick_features(screen, source), seed=screen.control(SEED))
    settings = PoolSettings(_pick_method(screen, methods), seed=source.seed)
    method = METHODS[settings.method]
    settings = (_pick_learner if "learner" in method.takes else _pick_mixture)(screen, source, settings)
    if "features" in method.takes and asks_features and (method.draws_at_nodes or not settings.subspaces):
        data = load(source)
        drawn = replace(DRAWN, default=features_drawn(data, settings), high=len(data.features))
        settings = replace(settings, features=screen.control(drawn))
    with nullcontext() if method.boosts else screen.more_settings():
        label_noise = screen.control(LABEL_NOISE) / 100
    if "learner" not in method.takes and set(settings.algorithms) & set(ALGORITHMS):
        screen.on_trees = {MIXTURE.name: "tree", MEMBERS.name: str(VARIANTS)}
    elif settings.learner in ALGORITHMS:
        screen.on_trees = {LEARNER.name: ""}
    own = {each.name: screen.params[each.name] for each in _MEMBER_FIELDS if each.name in screen.params}
    screen.visitor.memory.setdefault(_LAST_USED, {})[_lesson_of(settings.method)] = own
    return PoolSetup(source, settings, label_noise)


def _lesson_of(method: str) -> str:
    return BAGGED[0] if method in BAGGED else method


def _pick_method(screen: Screen, methods: Sequence[str]) -> str:
    field = replace(METHOD, default=methods[0], options={key: METHODS[key].title for key in methods})

    def take_up_last_pool() -> None:
        """A method comes back with the members that the visitor last gave it, on whichever page."""
        screen.clear(*_MEMBER_FIELDS)
        screen.params.update(screen.visitor.memory.get(_LAST_USED, {}).get(_lesson_of(screen[field]), {}))

    return screen.control(field, then=take_up_last_pool) if len(methods) > 1 else screen[field]


def _pick_mixture(screen: Screen, source: Source, settings: PoolSettings) -> PoolSettings:
    is_regression = load(source).is_regression
    offered = algorithms_for(MIXED_ALGORITHMS, is_regression)
    titles = {key: title_of(key, is_regression) if key in ALGORITHMS else "Tree" for key in offered}
    picked = screen.control(replace(MIXTURE, default=offered, options=titles))
    algorithms = tuple(key for key in offered if key in picked)
    kinds = max(len(algorithms), 1)
    members = screen.control(replace(MEMBERS, default=kinds, high=kinds * VARIANTS))
    return replace(settings, members=members, algorithms=algorithms)


def _pick_learner(screen: Screen, source: Source, settings: PoolSettings) -> PoolSettings:
    data, is_boosted = load(source), METHODS[settings.method].boosts
    learners = {key: LEARNERS[key] for key in learners_for(settings.method, data.is_regression)}
    settings = pick_given(screen, data, settings)
    if not settings.classifiers:
        settings = replace(settings, learner=screen.control(replace(LEARNER, options=learners)))
    is_tree = settings.learner not in ALGORITHMS and not settings.classifiers
    members = replace(MEMBERS, high=limits.MODEL_MEMBERS) if settings.learner in ALGORITHMS else MEMBERS
    if is_boosted:
        members = replace(members, label="Rounds", default=_BOOK_ROUNDS.get(source.name, members.default))
    takes = METHODS[settings.method].takes
    with screen.side_by_side():
        settings = replace(
            settings, members=len(settings.samples or settings.subspaces) or screen.control(members)
        )
        if is_tree:
            depth = screen.control(replace(DEPTH, default=tree_settings(data, settings).max_depth))
            settings = replace(settings, depth=depth or NO_DEPTH_LIMIT)
    if is_tree and not data.is_regression:
        with nullcontext() if is_boosted else screen.more_settings():
            settings = replace(settings, criterion=_pick_criterion(screen, settings.learner))
    with screen.more_settings():
        if is_tree:
            usual = int(PRESETS[settings.learner].min_leaf)
            least = screen.control(replace(MIN_LEAF, default=usual))
            settings = replace(settings, min_leaf=None if least == usual else least)
        if "sample_share" in takes and not settings.samples:
            settings = replace(settings, sample_share=screen.control(SAMPLE_SHARE))
        if data.classes:
            settings = replace(
                settings, class_weight=screen.control(weights.class_weight_field(data, CLASS_WEIGHT))
            )
    if "stumps" in takes and not settings.classifiers:
        settings = replace(settings, stumps=pick_stumps(screen, data))
    return settings


def _pick_criterion(screen: Screen, learner: str) -> str | None:
    """None for the learner's own."""
    own, options = PRESETS[learner].criterion, {key: CRITERIA[key].title for key in criteria_for(False)}
    picked = screen.control(replace(CRITERION, default=own, options=options))
    return None if picked == own else picked


def pool_params(screen: Screen, setup: PoolSetup) -> dict[str, str]:
    """The URL parameters that give this very pool on any of the ensemble pages."""
    params = {each.name: screen.params[each.name] for each in POOL_FIELDS if each.name in screen.params}
    return params | {DATA.name: setup.source.name, METHOD.name: setup.settings.method}


def pool_links(
    screen: Screen,
    setup: PoolSetup,
    pages: Sequence[str] = tuple(_LINKS),
    more: Mapping[str, str] | None = None,
) -> None:
    """Links that take the pool on to later lessons, which need classes. `more` are further parameters."""
    if not load(setup.source).is_regression:
        for page in pages:
            screen.link(page, f"{_LINKS[page]} →", {**pool_params(screen, setup), **(more or {})})
