import subprocess
import sys

import numpy as np
import pytest
from sklearn.datasets import make_blobs, make_circles, make_moons

from core.data.generators import generate

CENTRES = [(-1, -0.6), (1, -0.6), (0, 1)]
PEERS = {
    "moons": lambda size, noise, seed: make_moons(size, noise=noise, random_state=seed),
    "circles": lambda size, noise, seed: make_circles(size, noise=noise / 2, factor=0.5, random_state=seed),
    "blobs": lambda size, noise, seed: make_blobs(
        size, centers=CENTRES, cluster_std=0.15 + 2 * noise, random_state=seed
    ),
}


@pytest.mark.parametrize("name", PEERS)
def test_the_points_are_scikit_learns_to_the_bit(name):
    for size in (20, 21, 22, 300, 2000):
        for noise, seed in ((0, 0), (0.25, 1), (1, 2**32 - 1)):
            data, (X, y) = generate(name, size, noise, seed), PEERS[name](size, noise, seed)
            assert data.X.tobytes() == np.round(X, 3).tobytes()
            assert data.y.tolist() == y.tolist()


def test_a_lesson_on_generated_data_loads_no_heavy_library():
    program = """
import sys
from lessons.kit.playback import Playback
assert "Member 1" in Playback("boosting", {"data": "moons"}).reply()
assert not {"pandas", "scipy", "sklearn"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", program], check=True)
