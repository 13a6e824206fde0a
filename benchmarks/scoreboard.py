"""The scoreboard of /evaluate beside the same seven models in scikit-learn, by processor time.

Ours is every frame as the player gets it, with the tests of the gaps. The peer only fits and predicts.
"""

from statistics import median
from time import process_time

import numpy as np
from sklearn import dummy, ensemble, linear_model, tree

from core.linear import Encoding
from lessons.kit.playback import Playback
from lessons.kit.source import REAL, Source, split

MEMBERS, RUNS = 50, 3


def ours(name: str, seed: int) -> tuple[float, float]:
    """Seconds to the first line, and to all. A new seed finds nothing remembered."""
    began = process_time()
    playback = Playback("evaluate", {"view": "scoreboard", "data": name, "seed": str(seed)})
    playback.reply()
    first = process_time() - began
    playback.whole_reply(range(playback.steps))
    return first, process_time() - began


def peer(name: str, seed: int) -> float:
    rows = split(Source(name, seed))
    X, validation, test = map(Encoding.of(rows.train), (rows.train.X, rows.validation.X, rows.test.X))
    y, is_number = rows.train.y, rows.train.is_regression
    kind = "Regressor" if is_number else "Classifier"
    began, cart = process_time(), getattr(tree, f"DecisionTree{kind}")
    alphas = np.unique(cart().cost_complexity_pruning_path(X, y).ccp_alphas.clip(0))
    subtrees = (cart(ccp_alpha=alpha).fit(X, y) for alpha in alphas)
    max(subtrees, key=lambda each: each.score(validation, rows.validation.y)).predict(test)
    ensembles = ["Bagging", "RandomForest", "GradientBoosting", *([] if is_number else ["AdaBoost"])]
    for model in (
        getattr(dummy, f"Dummy{kind}")(),
        linear_model.LinearRegression() if is_number else linear_model.LogisticRegression(),
        *(getattr(ensemble, each + kind)(n_estimators=MEMBERS) for each in ensembles),
    ):
        model.fit(X, y).predict(test)
    return process_time() - began


def main() -> None:
    ours("moons", 0), peer("moons", 0)  # imports and first calls
    for name in [*REAL, "moons", "rare"]:
        runs = [(*ours(name, seed), peer(name, seed)) for seed in range(1, RUNS + 1)]
        first, whole, theirs = (1000 * median(each) for each in zip(*runs, strict=True))
        print(
            f"{name:<16}first {first:3.0f} ms, all {whole:4.0f} against {theirs:4.0f}: {whole / theirs:.2f}x"
        )


if __name__ == "__main__":
    main()
