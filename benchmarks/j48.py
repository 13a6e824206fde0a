"""Does C4.5 give the same trees as Weka's J48? Needs Debian's `weka` package.

Every example file with classes is compared whole and on seeded samples, pruned and unpruned.
"""

import argparse
import math
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from core.data.dataset import Dataset
from core.data.reader import read_dataset
from core.errors import InputError
from core.trees.c45 import SMALL
from core.trees.recipe import Recipe, fit
from core.trees.settings import PRESETS
from core.trees.tree import Tree

EXAMPLES = Path(os.environ.get("WEKA_EXAMPLES", "/usr/share/doc/weka/examples"))
_J48 = ("java", "-cp", "/usr/share/java/weka.jar", "weka.classifiers.trees.J48", "-no-cv", "-t")
_LINE = re.compile(r"((?:\|   )*)(?:(.+?) (<=|>|=) (.+?))?(?:: (.+) \(([\d.]+)(?:/([\d.]+))?\))?")

# A line of J48's printout: depth, feature, sign, value, and for a leaf its class, weight and errors.
Branch = list[str | float | None]


def printed_branches(printout: str) -> list[Branch]:
    body = printout.partition("------------------\n")[2].partition("\nNumber of Leaves")[0]
    branches: list[Branch] = []
    for line in filter(None, body.splitlines()):
        match = _LINE.fullmatch(line)
        assert match, line
        indent, feature, sign, value, label, weight, errors = match.groups()
        leaf: Branch = [label, float(weight), float(errors or 0)] if label else []
        branches.append(
            [len(indent) // 4, feature, sign, value if sign in ("=", None) else float(value), *leaf]
        )
    return branches


def own_branches(tree: Tree) -> list[Branch]:
    branches: list[Branch] = []
    for node in tree.preorder[1:].tolist() or [0]:
        test: Branch = [0, None, None, None]
        if node and (split := tree.split(tree.parent[node])):
            column, branch = tree.features[split.feature], tree.branch(node)
            sign = ("<=", ">")[branch] if column.is_numeric else "="
            value = split.threshold if column.is_numeric else column.text(split.groups[branch][0])
            test = [len(tree.lineage(node)) - 2, column.name, sign, value]
        leaf: Branch = [
            tree.target.text(tree.label[node]),
            float(tree.weight[node]),
            float(tree.errors[node]),
        ]
        branches.append(test + leaf if tree.is_leaf[node] else test)
    return branches


def first_difference(ours: list[Branch], theirs: list[Branch]) -> str | None:
    """J48 prints weights to two decimals and thresholds to six, and takes values 1e-6 apart as one."""
    slack = (0, 0, 0, 5e-7 + SMALL, 0, 0.0051, 0.0051)
    for own, other in zip(ours, theirs, strict=False):
        is_same = len(own) == len(other) and all(
            math.isclose(a, b, abs_tol=within) if isinstance(a, float) and isinstance(b, float) else a == b
            for a, b, within in zip(own, other, slack, strict=False)
        )
        if not is_same:
            return f"ours {own}, J48's {other}"
    return None if len(ours) == len(theirs) else f"{len(ours)} branches against {len(theirs)}"


def c45(data: Dataset, is_pruned: bool) -> Tree:
    return fit(Recipe(PRESETS["c45"], pruning="error-based" if is_pruned else "none"), data).tree


def _variants(file: Path, samples: int) -> Iterator[tuple[str, str]]:
    text = file.read_text(encoding="utf-8", errors="replace")
    header, rows = re.split(r"(?im)^@data\s*$", text, maxsplit=1)
    lines = [line for line in rows.splitlines() if line.strip() and not line.startswith("%")]
    yield "whole", text
    for seed in range(samples):
        rng = np.random.default_rng(seed)
        kept = rng.choice(len(lines), max(10, int(len(lines) * rng.uniform(0.2, 0.8))), replace=False)
        yield f"seed {seed}", header + "@data\n" + "\n".join(lines[row] for row in kept) + "\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=5)
    samples, compared, different = parser.parse_args().samples, 0, 0
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "sample.arff"
        for file in sorted(EXAMPLES.glob("*.arff")):
            if re.search(
                r"(?im)^@attribute.*\sstring\s*$", file.read_text(encoding="utf-8", errors="replace")
            ):
                continue  # J48 takes no free text
            for which, text in _variants(file, samples):
                try:
                    data = read_dataset(text.encode(), file.name)
                except InputError as error:
                    print(f"{file.name}, {which}: not compared. {error}")
                    break
                if data.is_regression:
                    break
                copy.write_text(text, encoding="utf-8")
                for flags in ([], ["-U"]):
                    printout = subprocess.run(
                        [*_J48, str(copy), *flags], capture_output=True, text=True, check=True
                    ).stdout
                    difference = first_difference(
                        own_branches(c45(data, not flags)), printed_branches(printout)
                    )
                    compared, different = compared + 1, different + bool(difference)
                    if difference:
                        print(f"{file.name}, {which} {flags}: {difference}")
    print(f"{compared - different} of {compared} trees are the same as J48's.")
    return 1 if different or not compared else 0


if __name__ == "__main__":
    sys.exit(main())
