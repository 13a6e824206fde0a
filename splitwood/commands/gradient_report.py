"""What `splitwood ensemble` prints of gradient boosting."""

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


def gradient_json(trained: TrainedBoosting, queries: Dataset | None) -> dict[str, Any]:
    model, data, rate = trained.model, trained.model.data, trained.model.settings.rate
    errors = [_training_error(model, scores) for scores in model.staged(data.X)]
    members = [
        {"name": f"Round {t}", "loss": round_.loss, "error": errors[t], "alpha": rate, "notes": ()}
        for t, round_ in enumerate(model.rounds, start=1)
    ]
    if (losses := trained.validation_losses) is not None:
        for member, loss in zip(members, losses[1:].tolist(), strict=False):
            member["validation_loss"] = loss
    outputs = None if queries is None else model.predict(queries.X)
    rows = outputs.tolist() if data.classes and outputs is not None else []
    return {
        **what_was_read(data, trained.notices),
        "method": model.settings.method,
        "start": model.start.tolist(),
        "members": members,
        "stopped": _stopped(trained),
        "training_error": errors[-1],
        "out_of_bag_error": None,
        "predictions": _predictions(data, outputs),
        "probabilities": [dict(zip(data.classes, row, strict=True)) for row in rows],
    }


def gradient_text(trained: TrainedBoosting, queries: Dataset | None) -> list[str]:
    model, data = trained.model, trained.model.data
    size = f"{count(len(model), 'round')} at rate {decimal(model.settings.rate)}"
    of = [f"[{gradient.scored_class(model, k)}] " if data.classes else "" for k in range(len(model.start))]
    lines = [*heading(model.settings.booster.title, data, size, trained.notices), ""]
    lines += [own + gradient.start_working(model, k).text for k, own in enumerate(of)]
    is_small = len(data) <= MOST_ROWS_SHOWN
    for t, (round_, scores) in enumerate(zip(model.rounds, model.staged(data.X), strict=False)):
        lines += [""] * (is_small or t == 0)
        lines.append(f"Round {t + 1}: training {model.loss.title} {decimal(round_.loss, 4)}")
        for k, own in enumerate(of if is_small else ()):
            lines += [f"  {own}{line}" for line in _working(inspect_round(model, t, k, scores))]
    lines += ["", *filter(None, [_stopped(trained)])]
    error = _training_error(model, model.scores(data.X))
    lines.append(f"The training {error_name(data)} is {error_text(error, data)}.")
    outputs = None if queries is None else model.predict(queries.X)
    return lines + prediction_lines(_predictions(data, outputs), data)


def _stopped(trained: TrainedBoosting) -> str | None:
    model, losses = trained.model, trained.validation_losses
    if losses is None or len(losses) == len(model) + 1:
        return None
    return (
        f"Boosting keeps {len(model)} of {count(len(losses) - 1, 'round')}: "
        f"there the validation {model.loss.title} is least, at {decimal(losses.min())}."
    )


def _training_error(model: BoostedModel, scores: Floats) -> float:
    return float(model.data.losses(model.answer(scores)).mean())


def _predictions(data: Dataset, outputs: Floats | None) -> dict[str, list[Any]]:
    if outputs is None:
        return {}
    if data.is_regression:
        return {"boosted": outputs[:, 0].tolist()}
    return {"boosted": [data.classes[label] for label in first_best(outputs).tolist()]}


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
