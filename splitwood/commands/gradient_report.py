"""What `splitwood ensemble` prints of gradient boosting."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from core.arrays import Floats, first_best
from core.data.dataset import Dataset
from core.ensembles.gradient import BoostedModel
from core.ensembles.gradient_inspection import Fit, inspect_round
from core.ensembles.training import TrainedBoosting
from core.explain import gradient
from core.explain.bagging import error_name, error_text
from core.explain.rules import conditions, split_text
from core.notation import count, decimal
from splitwood.commands.ensemble_report import MOST_ROWS_SHOWN, heading, prediction_lines, what_was_read


@dataclass(frozen=True, eq=False)
class GradientReport:
    trained: TrainedBoosting
    queries: Dataset | None

    @property
    def model(self) -> BoostedModel:
        return self.trained.model

    @property
    def stopped(self) -> str | None:
        losses = self.trained.validation_losses
        if losses is None or len(losses) == len(self.model) + 1:
            return None
        least = decimal(losses.min())
        return (
            f"Boosting keeps {len(self.model)} of {count(len(losses) - 1, 'round')}: "
            f"there the validation {self.model.loss.title} is least, at {least}."
        )

    @cached_property
    def errors(self) -> list[float]:
        """On the training rows, at the start and after each round."""
        model, data = self.model, self.model.data
        return [float(data.losses(model.answer(scores)).mean()) for scores in model.staged(data.X)]

    @cached_property
    def outputs(self) -> Floats | None:
        return None if self.queries is None else self.model.predict(self.queries.X)

    @property
    def predictions(self) -> dict[str, list[Any]]:
        data = self.model.data
        if self.outputs is None:
            return {}
        if data.is_regression:
            return {"boosted": self.outputs[:, 0].tolist()}
        return {"boosted": [data.classes[label] for label in first_best(self.outputs).tolist()]}

    def as_json(self) -> dict[str, Any]:
        model, classes, rate = self.model, self.model.data.classes, self.model.settings.rate
        members = [
            {"name": f"Round {t}", "loss": round_.loss, "error": self.errors[t], "alpha": rate, "notes": ()}
            for t, round_ in enumerate(model.rounds, start=1)
        ]
        if (losses := self.trained.validation_losses) is not None:
            for member, loss in zip(members, losses[1:].tolist(), strict=False):
                member["validation_loss"] = loss
        rows = self.outputs.tolist() if classes and self.outputs is not None else []
        return {
            **what_was_read(model.data, self.trained.notices),
            "method": model.settings.method,
            "start": model.start.tolist(),
            "members": members,
            "stopped": self.stopped,
            "training_error": self.errors[-1],
            "out_of_bag_error": None,
            "predictions": self.predictions,
            "probabilities": [dict(zip(classes, row, strict=True)) for row in rows],
        }

    def as_text(self) -> list[str]:
        model, data = self.model, self.model.data
        size = f"{count(len(model), 'round')} at rate {decimal(model.settings.rate)}"
        lines = [*heading(model.settings.booster.title, data, size, self.trained.notices), ""]
        lines += [self._of(k) + gradient.start_working(model, k).text for k in range(len(model.start))]
        is_small = len(data) <= MOST_ROWS_SHOWN
        for t, (round_, scores) in enumerate(zip(model.rounds, model.staged(data.X), strict=False)):
            lines += [""] * (is_small or t == 0)
            lines.append(f"Round {t + 1}: training {model.loss.title} {decimal(round_.loss, 4)}")
            for k in range(len(round_.trees) if is_small else 0):
                lines += [f"  {self._of(k)}{line}" for line in _working(inspect_round(model, t, k, scores))]
        lines += ["", *filter(None, [self.stopped])]
        lines.append(f"The training {error_name(data)} is {error_text(self.errors[-1], data)}.")
        return lines + prediction_lines(self.predictions, data)

    def _of(self, score: int) -> str:
        return "" if self.model.data.is_regression else f"[{gradient.scored_class(self.model, score)}] "


def _working(fit: Fit) -> list[str]:
    """A round as it is worked on paper: the residuals, each split of `newton`, and each leaf."""
    tree, grown = fit.fitted.tree, fit.fitted.grown
    lines = [f"residuals: {', '.join(map(decimal, fit.residuals))}"]
    for node in grown.internal.tolist() if fit.model.settings.booster.second_order else ():
        undone = "" if node in tree.internal else ", which is less than γ: undone"
        gain = gradient.gain_working(fit, node)[-1].text
        lines.append(f"split {split_text(grown.test(node), grown.features)}: {gain}{undone}")
    for leaf in tree.leaves.tolist():
        where = " and ".join(conditions(tree, leaf)) or "every row"
        lines.append(f"{where}: {gradient.output_working(fit, leaf).text}")
    return lines
