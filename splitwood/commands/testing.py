"""`--test FILE`: measures on rows that only report."""

import argparse
from dataclasses import dataclass
from typing import Any

from core.data.dataset import Dataset
from core.data.reader.second import check_classes
from core.ensembles.training import TrainedEnsemble
from core.measures import ClassMeasures, NumberMeasures
from core.notation import count, decimal, percent
from core.trees.training import TrainedTree
from splitwood.commands.data import load_other

HELP = "rows to measure the finished model on; they change nothing"
_BY_CLASS = ("precision", "recall", "f1")


def load_test(data: Dataset, options: argparse.Namespace) -> Dataset | None:
    rows = load_other(options.test, data, options)
    return rows and check_classes(rows, data)


@dataclass(frozen=True, eq=False)
class Tested:
    rows: Dataset
    measures: ClassMeasures | NumberMeasures

    @classmethod
    def of(cls, model: TrainedTree | TrainedEnsemble, rows: Dataset) -> "Tested":
        outputs = model.outputs(rows.X)
        if rows.is_regression:
            return cls(rows, NumberMeasures(rows.y, outputs[:, 0]))
        return cls(rows, ClassMeasures(rows.labels, model.labels(rows.X), outputs))

    def as_json(self) -> dict[str, Any]:
        measures, classes = self.measures, self.rows.classes
        if isinstance(measures, NumberMeasures):
            return {"rows": len(self.rows)} | {
                key: getattr(measures, key) for key in ("mse", "rmse", "mae", "r2")
            }
        outcomes = {name: measures.outcomes(j) for j, name in enumerate(classes)}
        return {
            "rows": len(self.rows),
            "accuracy": measures.accuracy,
            "confusion": measures.confusion.tolist(),
            **{key: {name: getattr(own, key) for name, own in outcomes.items()} for key in _BY_CLASS},
            **({"auc": measures.roc(1).area} if len(classes) == 2 else {}),
        }

    def as_text(self) -> list[str]:
        found, lines = self.as_json(), ["", f"On {count(len(self.rows), 'test row')} of {self.rows.name}:"]
        if self.rows.is_regression:
            names = {"mse": "MSE", "rmse": "RMSE", "mae": "MAE", "r2": "R²"}
            return [*lines, "  " + ", ".join(f"{name} {_shown(found[key])}" for key, name in names.items())]
        area = f", area under the ROC curve {_shown(found['auc'])}" if "auc" in found else ""
        lines += [
            f"  accuracy {percent(found['accuracy'])}{area}",
            f"{'precision':>11}{'recall':>11}{'F1':>11}  true class: its rows, by answer",
        ]
        for name, counts in zip(self.rows.classes, found["confusion"], strict=True):
            figures = "".join(f"{_shown(found[key][name]):>11}" for key in _BY_CLASS)
            answers = (f"{n:,} {answer}" for n, answer in zip(counts, self.rows.classes, strict=True) if n)
            lines.append(f"{figures}  {name}: {', '.join(answers) or 'none'}")
        return lines


def _shown(value: float | None) -> str:
    return "undefined" if value is None else decimal(value)
