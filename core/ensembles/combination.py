"""Which members of an evaluated pool speak, how much each counts, and whether they are smoothed."""

from dataclasses import dataclass

from core.arrays import Floats, Ints
from core.ensembles.combiners import Outputs
from core.ensembles.evaluation import Evaluation
from core.ensembles.weights import member_weights
from core.errors import InputError


@dataclass(frozen=True)
class Combination:
    """Without `chosen`, every member speaks. `typed` has a weight for each member that speaks."""

    weighting: str = "equal"
    typed: tuple[float, ...] = ()
    chosen: tuple[int, ...] = ()
    smoothed: bool = False

    def members(self, trial: Evaluation) -> list[int]:
        """A boosted pool that stopped early may lack some of the chosen."""
        present = [t for t in self.chosen or range(len(trial.pool)) if t < len(trial.pool)]
        if not present:
            raise InputError(trial.pool.stopped or "The pool has none of the chosen members.")
        return present

    def names(self, trial: Evaluation) -> tuple[str, ...]:
        """Members that see one feature each are told apart by it."""
        names, sees, features = trial.pool.names, trial.pool.sees, trial.test.feature_names
        if sees is None or (sees.sum(axis=1) > 1).any():
            return tuple(names[t] for t in self.members(trial))
        return tuple(f"{t + 1}. {features[sees[t].argmax()]}" for t in self.members(trial))

    def weights(self, trial: Evaluation) -> Floats:
        members = self.members(trial)
        alphas = trial.pool.take(members).alphas
        return member_weights(self.weighting, trial.validation_right[members], alphas, self.typed)

    def decide(self, trial: Evaluation, X: Floats) -> dict[str, Ints]:
        """Each rule's class on the rows, or NO_WINNER: (rows,)."""
        return trial.pool.take(self.members(trial)).decide(X, self.weights(trial), self.smoothed)

    def outputs(self, trial: Evaluation, X: Floats) -> Outputs:
        return trial.pool.take(self.members(trial)).outputs(X, self.weights(trial), self.smoothed)
