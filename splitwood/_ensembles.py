"""`splitwood ensemble` as estimators."""

from collections.abc import Iterator
from typing import Any

from numpy.typing import NDArray
from sklearn.utils.validation import check_is_fitted

from core.arrays import Floats
from core.data.dataset import Dataset
from core.ensembles.importance import by_impurity
from core.ensembles.training import (
    SETTINGS,
    TrainedEnsemble,
    TrainedPool,
    plan_ensemble,
    refuse_idle_validation,
    train_ensemble,
)
from core.errors import InputError
from splitwood._estimator import SHARED, Classifier, Estimator, Regressor
from splitwood._parameters import with_parameters


class _Ensemble(Estimator):
    _trained: TrainedEnsemble

    def _train(self, given: dict[str, Any], data: Dataset, validation: Dataset | None) -> TrainedEnsemble:
        plan = plan_ensemble({"method": SETTINGS["method"].default} | given)
        if validation is not None:
            refuse_idle_validation(plan)
        if len(data.classes) == 1:
            raise InputError("y has only one class, so there is nothing to learn.")
        trained = train_ensemble(plan, data, validation)
        if isinstance(trained, TrainedPool) and not len(trained.model):
            raise InputError(trained.model.stopped)
        return trained

    @property
    def feature_importances_(self) -> Floats:
        """Each feature's share of the impurity that the trees remove: (features,)."""
        check_is_fitted(self)
        if (shares := by_impurity(self._trained.model)) is None:
            raise AttributeError("feature_importances_ needs members that are all trees.")
        return shares

    @property
    def oob_score_(self) -> float:
        """Accuracy, or R², when each training row is answered by the members that never drew it."""
        check_is_fitted(self)
        score = self._trained.out_of_bag_score if isinstance(self._trained, TrainedPool) else None
        if score is None:
            raise AttributeError(
                "oob_score_ needs bootstrap samples that leave rows out: bagging or a forest."
            )
        return score

    def staged_predict(self, X: Any) -> Iterator[NDArray[Any]]:
        """What `predict` would give after each member or round."""
        rows = self._coded(X)
        if isinstance(self._trained, TrainedPool) and self._trained.stack:
            raise InputError(
                "staged_predict does not go with stack, which learns to combine all members at once."
            )
        stages = self._trained.staged(rows)
        return map(self._classes, stages) if isinstance(self, Classifier) else stages


@with_parameters(SETTINGS | SHARED, for_classes=True)
class EnsembleClassifier(Classifier, _Ensemble):
    """A pool of members, or boosted trees, for classes.

    A pool's probabilities are its rule's scores, scaled to add up to 1.
    """


@with_parameters(SETTINGS | SHARED, for_classes=False)
class EnsembleRegressor(Regressor, _Ensemble):
    """Averaged or boosted trees for numbers."""
