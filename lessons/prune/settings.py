"""What decides a pruning, and its remembered result."""

from dataclasses import dataclass

import numpy as np

from core.data.dataset import Dataset
from core.data.splits import Partition
from core.settings import declared
from core.trees.pruning.record import Pruning
from core.trees.recipe import Recipe, finish, fit, pruning_methods
from core.trees.typed import TypedTree
from lessons.common.growing import TreeSetup, typed_tree
from lessons.common.typed_tree import typed_rows
from lessons.kit import effort
from lessons.kit.cache import remembered
from lessons.kit.effort import tree_seconds
from lessons.kit.fields import Coded, Flag, Number, OneOf, Role, Whole, field_of
from lessons.kit.jobs import Job
from lessons.kit.source import ENOUGH_FOR_A_TEST, Source, given_test, given_validation, load, split

VIEW = OneOf(
    "view", "View", "steps", Role.VIEW, style="radio",
    options={
        "steps": "Step through a method", "hand": "Cut by hand", "cross-validation": "Cross-validate",
        "compare": "Compare the methods",
    },
)  # fmt: skip
_PRUNING = declared(Recipe)
METHOD: OneOf = field_of(_PRUNING["prune"], default="reduced-error")
STRICT: Flag = field_of(_PRUNING["strict"])
ALPHA: Number = field_of(
    _PRUNING["alpha"], default=0, help=f"{_PRUNING['alpha'].help} At 0, the validation rows choose."
)
CONFIDENCE: Number = field_of(_PRUNING["confidence"])
FOLDS: Whole = field_of(_PRUNING["folds"], default=10)
# The learner's moves in order, which `hand` reads.
CUTS: Coded[tuple[str, ...]] = Coded(
    "cuts", "Your cuts", (), Role.POSITION,
    read=lambda text: tuple(filter(None, text.split(","))), write=",".join,
)  # fmt: skip


@dataclass(frozen=True)
class PruneSetup:
    """A `typed` tree grew elsewhere. So the table is its validation rows, unless a second one gives those."""

    source: Source
    recipe: Recipe
    typed: str = ""

    @property
    def rows(self) -> Partition:
        if self.typed:
            table, given = load(self.source), given_validation(self.source)
            none = table.take(np.zeros(0, dtype=np.intp))
            test = given_test(self.source) or none
            rows = Partition(table, given, test) if given else Partition(none, table, test)
            return typed_rows(self.typed_tree, rows)
        is_whole = given_validation(self.source) and len(load(self.source)) < ENOUGH_FOR_A_TEST
        return split(self.source, 0.25, 0 if is_whole else 0.25)

    @property
    def watched(self) -> Dataset:
        """The rows that show a cut's effect: a test file, for a method that needs no validation rows."""
        return self.rows.validation or self.rows.test

    @property
    def role(self) -> str:
        return "validation" if self.rows.validation else "test"

    @property
    def typed_tree(self) -> TypedTree:
        return typed_tree(TreeSetup(self.source, self.recipe.settings, typed=self.typed))

    @property
    def methods(self) -> list[str]:
        """C4.5's method sends the training rows down again, and a typed tree may have only their counts.

        Nor does it take weights.
        """
        methods = pruning_methods(load(self.source).is_regression)
        counts_no_rows = self.typed or self.recipe.settings.class_weight
        return [name for name in methods if not (counts_no_rows and name == "error-based")]


@remembered
def pruned(setup: PruneSetup) -> Pruning:
    rows = setup.rows
    if setup.typed:
        return finish(setup.typed_tree, setup.recipe, rows.train, rows.validation)
    arguments = (setup.recipe, rows.train, rows.validation)
    return Job("Growing and pruning", effort.PRUNING * tree_seconds(rows.train), fit, arguments).result()
