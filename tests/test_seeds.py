"""A seed in a link or on a worksheet must always give the same draws.

NumPy does not promise that a generator's stream stays the same between versions, so these values, recorded
from release 0.1, show when a version changes one. Then cap NumPy or scikit-learn; never update the values.
"""

import numpy as np
import pytest

from core.data import catalog
from core.data.generators import generate
from core.data.splits import flip_labels, partition, sample_rows
from core.ensembles.generation import generate_pool
from core.ensembles.settings import PoolSettings
from core.practice.sheets import class_set, make_sheet

SEED = 7
LAST_ROWS = {
    "moons": [1.215, -0.467, 1],
    "circles": [-0.479, 0.009, 1],
    "xor": [0.854, 0.972, 0],
    "blobs": [-1.407, -0.712, 0],
    "sine": [6.255, -0.056],
}
SHEET_CODES = {
    "entropy": "108178",
    "information-gain": "A09616",
    "gain-ratio": "19E4E4",
    "gini": "B3A836",
    "variance": "3AC516",
    "chi-square": "037D8C",
    "pruning": "2FD678",
    "adaboost": "41A984",
    "voting": "E66355",
    "probability-rules": "AF3BCE",
    "borda": "477B0B",
}


def test_rows_are_dealt_and_sampled_alike():
    rows = partition(catalog.load("iris"), SEED)
    assert rows.test.row_numbers[:6].tolist() == [4, 11, 12, 17, 18, 30]
    assert rows.validation.row_numbers[:6].tolist() == [1, 2, 9, 13, 15, 16]
    assert sample_rows(10_000, 5).tolist() == [2697, 3078, 5110, 6367, 8502]


def test_the_same_labels_are_flipped():
    iris = catalog.load("iris")
    noisy = flip_labels(iris, 0.04, SEED)
    flipped = noisy.take(noisy.y != iris.y)
    assert flipped.row_numbers.tolist() == [13, 96, 113, 132, 145, 148]
    assert flipped.y.tolist() == [1, 2, 1, 0, 0, 0]


@pytest.mark.parametrize("name", LAST_ROWS)
def test_generated_data_is_the_same(name):
    data = generate(name, 20, 0.25, SEED)
    assert [*data.X[-1], data.y[-1]] == LAST_ROWS[name]


def test_members_draw_the_same_rows_and_features():
    def pool(method):
        return generate_pool(catalog.load("iris"), PoolSettings(method, 4, seed=SEED))

    assert pool("bagging").draws[-1, :10].tolist() == [0, 0, 1, 0, 1, 0, 0, 1, 1, 1]
    assert np.nonzero(pool("subspace").sees)[1].tolist() == [1, 3, 1, 3, 2, 3, 0, 1]
    tree = pool("forest").members[-1].tree
    assert tree.feature[tree.internal].tolist() == [2, 3, 0, 0, 1, 2, 3, 0]


@pytest.mark.parametrize("topic", SHEET_CODES)
def test_a_worksheet_has_the_same_problems(topic):
    assert make_sheet(topic, SEED, 2).code == SHEET_CODES[topic]


def test_students_get_the_same_seeds():
    assert [sheet.seed for sheet in class_set("gini", SEED, 1, ["", ""])] == [4058335882, 2684764584]
