"""A script that imports `core`'s readers and algorithms in a clone goes on working.

The names and parameters were recorded from release 0.1. They leave out what only served its pages: the
wording in `core.explain`, and the table editor.
"""

import json
from importlib import import_module
from inspect import Parameter, signature
from pathlib import Path

import numpy as np
import pytest

from core import limits
from core.data import catalog
from core.ensembles.learners import add_nodes
from core.ensembles.pool import TreeMember
from core.errors import InputError
from core.trees.categories import best_grouping
from core.trees.frontier import Frontier, summarise
from core.trees.growth import grow
from core.trees.routing import Visits
from core.trees.search import find_candidates
from core.trees.settings import PRESETS

RELEASED = json.loads((Path(__file__).parent / "expected" / "released_names.json").read_text())


def is_kept(module, entry):
    """An entry is a name, as in `Tree.depth`, or a call, as in `Tree.cut(nodes)`."""
    path, is_call, names = entry.removesuffix(")").partition("(")
    owner, _, name = path.rpartition(".")
    holder = getattr(module, owner, None) if owner else module
    if not is_call:
        return hasattr(holder, name) or name in getattr(holder, "__annotations__", ())
    if not hasattr(holder, name):
        return False
    released = names.split()
    present = [each for each in signature(getattr(holder, name)).parameters.values() if each.name != "self"]
    added = [each for each in present[len(released) :] if each.kind < Parameter.VAR_POSITIONAL]
    is_in_order = [each.name for each in present[: len(released)]] == released
    return is_in_order and all(each.default is not Parameter.empty for each in added)


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_module_keeps_its_names_and_parameters(name):
    module = import_module(name)
    assert [entry for entry in RELEASED[name] if not is_kept(module, entry)] == []


def test_a_grouping_unpacks_to_its_gain_route_and_sides():
    """Outlook, at the root of Mitchell's tree."""
    data, id3, weights = catalog.load("play_tennis"), PRESETS["id3"], np.ones(14)
    summary = summarise(data, Visits(np.arange(14), np.zeros(14, int), weights), 1, id3.scoring.measure)
    root = Frontier.of_roots(data, weights[None], summary)
    gain, route, sides = best_grouping(root, id3, 0)
    assert gain == pytest.approx([0.247], abs=5e-4)
    assert route.tolist() == find_candidates(root, id3).routes[0].tolist() == [[0, 1, 2]]
    rows = dict(zip(data.features[0].categories, sides[:, 0], strict=True))
    assert rows == {"sunny": 5, "overcast": 4, "rain": 5}


def test_a_pools_nodes_add_up_to_a_limit():
    mitchells = [TreeMember("Tree", grow(catalog.load("play_tennis"), PRESETS["id3"]))]
    assert add_nodes(2, mitchells) == 2 + 8
    with pytest.raises(InputError, match="nodes"):
        add_nodes(limits.NODES, mitchells)
