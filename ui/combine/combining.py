"""The settings that turn a pool into an ensemble: who speaks, with what weight, and whether smoothed."""

from dataclasses import dataclass, replace

import streamlit as st

from core.ensembles.combination import Combination
from core.ensembles.generation import METHODS
from core.ensembles.weights import WEIGHTINGS, checked_weights
from ui.choose.ticks import CHOSEN, chosen_field
from ui.combine.profile import LAPLACE
from ui.combine.typed import read_numbers, write_numbers
from ui.fields import Choice, Coded, Role
from ui.pools import POOL_FIELDS, Pooling, fitted, pick_pool, pool_links
from ui.screen import Screen
from ui.source import GENERATED, REAL, TEXTBOOK, load, pick_source

WEIGHTING = Choice(
    "weighting", "Weights", "accuracy", help="Only the two weighted rules use them.",
    options=WEIGHTINGS | {"log-odds": "Log-odds of accuracy"},
)  # fmt: skip
TYPED: Coded[tuple[float, ...]] = Coded(
    "typed", "A weight for each member", (), Role.WORK, read=read_numbers, write=write_numbers
)
COMBINING_FIELDS = (*POOL_FIELDS, WEIGHTING, TYPED, CHOSEN)


@dataclass(frozen=True)
class Combining:
    """It is hashable, to be the first argument of `remembered` functions."""

    pooling: Pooling
    combination: Combination

    @property
    def is_private(self) -> bool:
        return self.pooling.is_private


def pick_combining(screen: Screen, default: str) -> Combining:
    source = pick_source(screen, default, [*REAL, *GENERATED, *TEXTBOOK], seed=None)
    own = st.container()
    pooling = pick_pool(screen, source, list(METHODS))
    if load(source).is_regression:
        return Combining(pooling, Combination())
    is_boosted = pooling.settings.method == "adaboost"
    options = {key: title for key, title in WEIGHTING.options.items() if is_boosted or key != "adaboost"}
    chosen = screen.control(chosen_field(pooling.settings.members), placeholder="All, or such as 1,3,4")
    pool_links(screen, pooling, ["choose"], {CHOSEN.name: CHOSEN.text(chosen)} if chosen else {})
    with own:
        usual = "adaboost" if is_boosted else WEIGHTING.default
        weighting = screen.control(replace(WEIGHTING, default=usual, options=options))
        combination = Combination(weighting, chosen=chosen or ())
        if weighting == "typed":
            members = len(combination.members(fitted(pooling)))
            combination = replace(combination, typed=screen.control(_typed_field(members)))
        return Combining(pooling, replace(combination, smoothed=screen.control(LAPLACE)))


def _typed_field(members: int) -> Coded[tuple[float, ...]]:
    def read(text: str) -> tuple[float, ...]:
        return tuple(checked_weights(read_numbers(text), members).tolist())

    return replace(TYPED, default=(1.0,) * members, read=read)
