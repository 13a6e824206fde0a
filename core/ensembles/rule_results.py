"""The rules on the same rows: how often each is right, and where they part."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np

from core.arrays import Bools, Floats, Ints
from core.data.dataset import Dataset
from core.ensembles.combination import Combination
from core.ensembles.combiners import PLAINEST, RULES, Outputs, rule_labels
from core.ensembles.evaluation import Evaluation
from core.ensembles.profiles import Profile


@dataclass(frozen=True, eq=False)
class RuleResults:
    """outputs: (members, rows, classes), on `rows`."""

    members: tuple[str, ...]
    rows: Dataset
    outputs: Outputs

    @cached_property
    def labels(self) -> Ints:
        """Each rule's class, or NO_WINNER: (rules, rows)."""
        # A copy, so that the votes and ranks worked out on the way are not kept with this record.
        return rule_labels(Outputs(self.outputs.support, self.outputs.weights))

    @property
    def hits(self) -> Ints:
        """How many rows each rule gets right: (rules,)."""
        return np.asarray((self.labels == self.rows.labels).sum(axis=1))

    @property
    def accuracies(self) -> Floats:
        return self.hits / len(self.rows)

    @cached_property
    def member_accuracies(self) -> Floats:
        return np.asarray((self.outputs.labels == self.rows.labels).mean(axis=1))

    @cached_property
    def disputed(self) -> Ints:
        """The rows on which the rules give different answers.

        The most divided come first, but every pattern of answers has a turn before any has another.
        """
        divided = discord(self.labels)
        seen: defaultdict[bytes, Iterator[int]] = defaultdict(count)
        turns = [next(seen[answers.tobytes()]) for answers in np.vstack([self.labels, self.rows.labels]).T]
        order = np.lexsort([-divided, np.array(turns)])
        return order[divided[order] > 0]

    def profile(self, row: int) -> Profile:
        outputs = Outputs(self.outputs.support[:, row], self.outputs.weights)
        return Profile(self.members, self.rows.classes, outputs)


def apply_rules(trial: Evaluation, combination: Combination) -> RuleResults:
    """On the test rows."""
    return RuleResults(combination.names(trial), trial.test, combination.outputs(trial, trial.test.X))


def profile_at(trial: Evaluation, combination: Combination, point: Floats) -> Profile:
    """What the members say of one point: (features,)."""
    outputs = combination.outputs(trial, point[None])
    own = Outputs(outputs.support[:, 0], outputs.weights)
    return Profile(combination.names(trial), trial.test.classes, own)


def discord(labels: Ints) -> Ints:
    """How many pairs of rules give different answers: (rules, rows) -> (rows,)."""
    return np.asarray((labels[:, None] != labels).sum(axis=(0, 1)) // 2)


def families_part(labels: Ints) -> Bools:
    """Where the plainest rules of the three families do not all agree: (rules, rows) -> (rows,)."""
    return discord(labels[[list(RULES).index(key) for key in PLAINEST.values()]]) > 0
