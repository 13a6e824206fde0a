"""From given settings and a table to an ensemble that answers, for the command and the estimators."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, islice
from typing import Annotated

import numpy as np

from core.arrays import Floats, Ints, first_best
from core.data.dataset import Dataset
from core.data.splits import VALIDATION, hold_out
from core.ensembles.algorithms import ALGORITHMS
from core.ensembles.combiners import RULES, Outputs, Verdict, combine, combine_in_turn
from core.ensembles.curves import growth, out_of_bag
from core.ensembles.generation import generate_pool, learners_for
from core.ensembles.gradient import BoostedModel, boost
from core.ensembles.methods import BOOSTERS, METHODS, TREE_LIMITS
from core.ensembles.pool import Pool
from core.ensembles.settings import NO_DEPTH_LIMIT, BoostSettings, PoolSettings
from core.ensembles.stacking import Stack, stack
from core.ensembles.weights import WEIGHTINGS, member_weights
from core.measures import NumberMeasures
from core.progress import Progress, unwatched
from core.settings import Given, Setting, SettingError, declared, filled
from core.trees.criteria import CRITERIA
from core.values import Names, Switch

_JUDGED = ("accuracy", "log-odds")  # the weightings that need validation rows
# What an exercise gives, and the settings that would otherwise decide it.
_REPLACES = {
    "samples": {"sample_share"},
    "classifiers": {"learner", "criterion", "max_depth", "min_leaf", "min_weight_fraction_leaf"},
}


# fmt: off
@dataclass(frozen=True)
class EnsemblePlan:
    """How the members are made and, for a pool, how they are combined."""

    settings: PoolSettings | BoostSettings
    rule: Annotated[str, Setting(
        "Rule", "The combining rule that a pool answers by.",
        Names({key: rule.title for key, rule in RULES.items()}), flag=None, for_classes=True,
    )] = "weighted-majority"
    weights: Annotated[str | None, Setting(
        "Weights", "How much each member counts. Only the two weighted rules use them.",
        Names({key: WEIGHTINGS[key] for key in ("equal", *_JUDGED)}),
        link="weighting", usual="AdaBoost's α, and otherwise equal", for_classes=True,
    )] = None
    laplace: Annotated[bool, Setting(
        "Laplace smoothing",
        "Adds one imagined row of each class, so that no probability is 0 and no member has a veto.",
        Switch(), for_classes=True,
    )] = False
    stack: Annotated[bool, Setting(
        "Stack", "Learn how to combine the members of a mixed pool.", Switch(), link=None,
    )] = False

    @property
    def weighs_members(self) -> bool:
        """Whether validation rows do."""
        return self.weights in _JUDGED
# fmt: on


SETTINGS = declared(PoolSettings) | {
    keyword: setting
    for record in (EnsemblePlan, BoostSettings)
    for keyword, setting in declared(record).items()
    if keyword not in declared(PoolSettings)
}


def plan_ensemble(given: Given) -> EnsemblePlan:
    """The method's settings, with the given ones in their place."""
    refuse_idle(given)
    method = given["method"]
    if method in BOOSTERS:
        return EnsemblePlan(filled(BoostSettings(), given))
    members = len(given.get("samples") or given.get("subspaces", ())) or METHODS[method].usual_members
    return filled(EnsemblePlan(filled(PoolSettings(members=members), given)), given)


def refuse_idle(given: Given) -> None:
    """Refuse a setting that the method would not read. Lifting a limit asks for nothing."""
    methods = METHODS | BOOSTERS
    takes = {"method", "members", "seed", *methods[given["method"]].takes}
    if given["method"] in METHODS:
        takes |= {"weights", "laplace"} if given.get("stack") else {"weights", "laplace", "rule"}
    if given.get("learner") in ALGORITHMS:
        takes -= {"criterion", *TREE_LIMITS}
    for keyword, replaced in _REPLACES.items():
        if keyword in given and (other := min(replaced & set(given), default=None)):
            raise SettingError(
                "{} takes the place of {}. Give one of them.", SETTINGS[keyword], SETTINGS[other]
            )
    if given["method"] == "subspace" and "subspaces" in given:
        takes -= {"features"}
    for keyword, value in given.items():
        setting = SETTINGS[keyword]
        if setting.name not in takes and (keyword, value) != ("max_depth", NO_DEPTH_LIMIT):
            takers = [name for name, method in methods.items() if setting.name in method.takes]
            hint = f" It is for {' and '.join(takers)}." if 0 < len(takers) <= 2 else ""
            raise SettingError("{} has no meaning for this method and learner.{}", setting, hint)


def implied_task(plan: EnsemblePlan) -> bool | None:
    """Whether the plan takes a target of a few whole numbers as numbers, or as classes; None for either."""
    settings = plan.settings
    if settings.class_weight:
        return False
    if isinstance(settings, BoostSettings):
        return None
    if settings.criterion:
        return CRITERIA[settings.criterion].is_regression
    averages = METHODS[settings.method].averages and settings.learner in learners_for(settings.method, True)
    return (
        None
        if averages and not (plan.weighs_members or plan.laplace or settings.method == "mixed")
        else False
    )


@dataclass(frozen=True, eq=False)
class TrainedBoosting:
    """validation_losses: (rounds trained + 1,), if validation rows chose where `model` stops."""

    model: BoostedModel
    validation: Dataset | None
    validation_losses: Floats | None
    notices: tuple[str, ...]

    def outputs(self, X: Floats) -> Floats:
        """Class probabilities, (rows, classes), or numbers, (rows, 1)."""
        return self.model.predict(X)

    def labels(self, X: Floats) -> Ints:
        return first_best(self.outputs(X))

    def staged(self, X: Floats) -> Iterator[np.ndarray]:
        """Each row's class or number after each round: (rows,)."""
        return map(self.model.answer, islice(self.model.staged(X), 1, None))


@dataclass(frozen=True, eq=False)
class TrainedPool:
    """weights: (members,), under the weighted rules."""

    plan: EnsemblePlan
    model: Pool
    validation: Dataset | None
    weights: Floats
    stack: Stack | None
    notices: tuple[str, ...]

    def outputs(self, X: Floats) -> Floats:
        """The rule's scores, scaled to add up to 1, (rows, classes); or numbers, (rows, 1)."""
        if self.stack:
            return self.stack.predict(X)
        if self.model.data.is_regression:
            return self.model.mean(X)[:, None]
        return np.vstack([_shares(verdict) for verdict in self._verdicts(X)])

    def labels(self, X: Floats) -> Ints:
        """The first of the winners: (rows,)."""
        if self.stack:
            return first_best(self.outputs(X))
        return np.concatenate([verdict.winners.argmax(axis=1) for verdict in self._verdicts(X)])

    def staged(self, X: Floats) -> Iterator[np.ndarray]:
        """Each row's class or number after each member: (rows,)."""
        if self.stack:  # its sum, term by term
            combiner, own = self.stack.combiner, enumerate(self.model.predictions(X))
            sums = accumulate((p @ combiner.weights[:, t].T for t, p in own), initial=combiner.intercepts)
            is_number = self.model.data.is_regression
            return (each[:, 0] if is_number else each.argmax(axis=1) for each in islice(sums, 1, None))
        said = self.model.predictions(X, self.plan.laplace)
        if self.model.data.is_regression:
            return (total[:, 0] / members for members, total in enumerate(accumulate(said), start=1))
        members = (Outputs(own[None], self.weights[[t]]) for t, own in enumerate(said))
        return (verdict.winners.argmax(axis=1) for verdict in combine_in_turn(RULES[self.plan.rule], members))

    @cached_property
    def out_of_bag_score(self) -> float | None:
        """The accuracy, or R², of the answers that each row gets from the members that never drew it."""
        pool, data = self.model, self.model.data
        judged = out_of_bag(pool, growth(pool, data))
        if judged is None or not (answered := ~np.isnan(judged.together[-1])).any():
            return None
        truth, answers = data.y[answered], judged.together[-1, answered]
        return NumberMeasures(truth, answers).r2 if data.is_regression else float(np.mean(truth == answers))

    def _verdicts(self, X: Floats) -> Iterator[Verdict]:
        rule = RULES[self.plan.rule]
        return (combine(rule, own) for own in self.model.batches(X, self.weights, self.plan.laplace))


def _shares(verdict: Verdict) -> Floats:
    """The scores, scaled to add up to 1: (rows, classes). Where all are 0, all classes tie."""
    scores = verdict.folded
    top = scores.max(axis=1, keepdims=True)
    scores = np.where(verdict.winners, top, scores)  # so that a tie is not settled by rounding
    if verdict.rule.logarithmic:
        scores = np.exp(scores - np.where(np.isfinite(top), top, 0))
    scores = np.where(scores.any(axis=1, keepdims=True), scores, 1)
    return np.asarray(scores / scores.sum(axis=1, keepdims=True))


TrainedEnsemble = TrainedPool | TrainedBoosting


def train_ensemble(
    plan: EnsemblePlan, data: Dataset, validation: Dataset | None = None, progress: Progress = unwatched
) -> TrainedEnsemble:
    """Validation rows weigh a pool's members, if the plan asks, and stop boosting at their least loss."""
    settings = plan.settings
    _check(plan, data, validation)
    train, validation, notices = hold_out(data, validation, settings.seed, plan.weighs_members)
    notices = (*data.notices, *notices)
    if isinstance(settings, BoostSettings):
        model = boost(train, settings, progress)
        losses = None if validation is None else model.losses(validation)
        kept = model if losses is None else model.first(int(losses.argmin()))
        return TrainedBoosting(kept, validation, losses, notices)
    pool = generate_pool(train, settings, progress)
    weights = pool.weights if plan.weights is None else np.ones(len(pool))
    if plan.weights in _JUDGED and validation is not None and len(pool):
        weights = member_weights(plan.weights, pool.right(validation))
    return TrainedPool(
        plan, pool, validation, weights, stack(pool, progress) if plan.stack else None, notices
    )


def _check(plan: EnsemblePlan, data: Dataset, validation: Dataset | None) -> None:
    weights, laplace = SETTINGS["weights"], SETTINGS["laplace"]
    if data.is_regression and (plan.weighs_members or plan.laplace):
        raise SettingError(
            "{} and {} need classes, and '{}' is a number.", weights, laplace, data.target.name
        )
    has_samples = isinstance(plan.settings, PoolSettings) and plan.settings.samples
    if has_samples and plan.weighs_members and validation is None:
        raise SettingError("The samples draw from all rows, so {} needs {} rows.", weights, VALIDATION)


def refuse_idle_validation(plan: EnsemblePlan) -> None:
    if isinstance(plan.settings, PoolSettings) and not plan.weighs_members:
        words = "{} is for weighing members. Add {} accuracy or log-odds."
        raise SettingError(words, VALIDATION, SETTINGS["weights"])
