"""The view, and what turns a pool into an ensemble: who speaks, with what weight, and whether smoothed."""

from contextlib import nullcontext
from dataclasses import dataclass, replace

from core.ensembles.combination import Combination
from core.ensembles.methods import METHODS
from core.ensembles.training import SETTINGS
from core.ensembles.weights import WEIGHTINGS, checked_weights
from core.errors import InputError
from lessons.combine.typed_profile import read_numbers
from lessons.common.chosen import CHOSEN, chosen_field
from lessons.common.pools import POOL_FIELDS, PoolSetup, fitted, pick_pool, pool_links
from lessons.common.profile_links import write_numbers
from lessons.kit.fields import Coded, Flag, OneOf, Role, field_of
from lessons.kit.screen import Screen
from lessons.kit.source import GENERATED, REAL, TEXTBOOK, Source, load, pick_source, without_choices

# It has no default: the page opens on a pool if the link brings one, and otherwise on the table.
VIEW = OneOf(
    "view", "View", "", Role.VIEW, style="radio",
    options={
        "families": "One row, three rules", "profile": "One row, all ten rules",
        "pool": "A trained pool", "regions": "The rules' regions",
        "compare": "Repeated splits", "stack": "Stacking", "condorcet": "Why voting works",
        "class": "The class",
    },
)  # fmt: skip
# Five small trees that each see one measurement: none is sure, so the rules have something to disagree on.
TRAINED_POOL = {
    "view": "pool", "data": "wine", "method": "subspace", "learner": "cart", "depth": "2", "members": "5",
    "max-features": "1",
}  # fmt: skip
LAPLACE: Flag = field_of(SETTINGS["laplace"], role=Role.VIEW)
WEIGHTING: OneOf = field_of(
    SETTINGS["weights"], default="accuracy", options=WEIGHTINGS | {"log-odds": "Log-odds of accuracy"}
)
TYPED: Coded[tuple[float, ...]] = Coded(
    "typed", "A weight for each member", (), Role.WORK, read=read_numbers, write=write_numbers
)
ENSEMBLE_FIELDS = (*POOL_FIELDS, WEIGHTING, TYPED, CHOSEN, LAPLACE)


@dataclass(frozen=True)
class EnsembleSetup:
    pool: PoolSetup
    combination: Combination
    splits: int = 0  # in the view that repeats them


def pick_rows(screen: Screen, default_data: str) -> Source:
    """Validation rows only weigh the members' votes, and a number has none."""
    source = pick_source(screen, default_data, [*REAL, *GENERATED, *TEXTBOOK], seed=None)
    return without_choices(source) if load(source).is_regression else source


def pick_ensemble(screen: Screen, default_data: str) -> EnsembleSetup:
    source = pick_rows(screen, default_data)
    pool = pick_pool(screen, source, list(METHODS))
    if load(source).is_regression:
        return EnsembleSetup(pool, Combination())
    with nullcontext() if CHOSEN.name in screen.params else screen.more_settings():
        chosen = screen.control(replace(chosen_field(pool.settings.members), help="All, or such as 1,3,4."))
    pool_links(screen, pool, ["choose"], {CHOSEN.name: CHOSEN.text(chosen)} if chosen else {})
    if chosen == ():
        raise InputError("No member is chosen, so there is nothing to combine. Name some, or empty that box.")
    is_boosted = pool.settings.method == "adaboost"
    options = {key: title for key, title in WEIGHTING.options.items() if is_boosted or key != "adaboost"}
    usual = "adaboost" if is_boosted else WEIGHTING.default
    combination = Combination(
        screen.control(replace(WEIGHTING, default=usual, options=options)), chosen=chosen or ()
    )
    if combination.weighting == "typed":
        members = len(combination.members(fitted(pool)))  # boosting may have stopped early
        combination = replace(combination, typed=screen.control(_typed_field(members)))
    return EnsembleSetup(pool, replace(combination, smoothed=screen.control(LAPLACE)))


def _typed_field(members: int) -> Coded[tuple[float, ...]]:
    def read(text: str) -> tuple[float, ...]:
        return tuple(checked_weights(read_numbers(text), members).tolist())

    return replace(TYPED, default=(1.0,) * members, read=read)
