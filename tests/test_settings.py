"""One declaration of a setting serves the link, the flag and the estimators."""

import json

import numpy as np
import pytest

import splitwood
from core.ensembles import training as ensembles
from core.trees import training as trees
from core.values import Integers, Reals
from lessons.contents import lesson_named
from splitwood import EnsembleClassifier, EnsembleRegressor, TreeClassifier, TreeRegressor
from splitwood.cli import main
from tests import settings_page

NUMBERS = [
    (command, page, setting)
    for command, pages, settings in (
        ("tree", ["prune"], trees.SETTINGS),
        ("ensemble", ["bagging", "gradient"], ensembles.SETTINGS),
    )
    for page in pages
    for setting in settings.values()
    if isinstance(setting.values, Integers | Reals)
    and setting.keyword in {each.keyword for each in lesson_named(page).fields}
]


@pytest.mark.parametrize(
    ("command", "page", "setting"), NUMBERS, ids=lambda each: getattr(each, "keyword", each)
)
def test_a_value_past_the_range_is_refused_alike_everywhere(command, page, setting, capsys):
    past = setting.values.high * 2
    field = next(each for each in lesson_named(page).fields if each.keyword == setting.keyword)
    with pytest.raises(ValueError, match="type a"):
        field.parse(str(past))
    assert main([command, "iris", f"--{setting.flag}={past}"]) == 2
    assert f"--{setting.flag}: '{past}' is not {setting.values.words}" in capsys.readouterr().err
    estimator = {"tree": TreeClassifier, "ensemble": EnsembleClassifier}[command]
    with pytest.raises(ValueError, match=f"^{setting.keyword} must be"):
        estimator(**{setting.keyword: past}).fit([[0], [1]], [0, 1])


def test_a_confidence_that_the_flag_takes_opens_in_a_lesson():
    assert "step 1" in repr(splitwood.lesson("prune", "iris", prune="error-based", confidence=0.005))


@pytest.mark.parametrize("estimator", [TreeClassifier, TreeRegressor, EnsembleClassifier, EnsembleRegressor])
def test_every_parameter_is_documented_in_its_class(estimator):
    documented = [line.split(" : ")[0] for line in estimator.__doc__.splitlines() if " : " in line]
    assert sorted(documented) == sorted(estimator().get_params())


def test_none_lifts_a_limit_everywhere(capsys):
    def run(line):
        assert main([*line.split(), "--format", "json"]) == 0
        return json.loads(capsys.readouterr().out)

    assert run("tree iris --max-depth none --max-leaves none") == run("tree iris")
    assert run("ensemble iris --method adaboost --max-depth none")["members"][0]["error"] == 0
    X, y = np.arange(32.0)[:, None], np.arange(32.0) % 2
    one_tree = EnsembleRegressor("gradient", members=1, learning_rate=1)
    assert one_tree.fit(X, y).score(X, y) < 0.5
    assert one_tree.set_params(max_depth=None).fit(X, y).score(X, y) == 1
    assert EnsembleClassifier("mixed", members=1, max_depth=None).fit(X, y).predict(X).shape == (32,)
    deep, lifted = (
        splitwood.lesson("gradient", members=1, max_depth=depth, step="last") for depth in (99, None)
    )
    assert repr(deep) == repr(lifted) != repr(splitwood.lesson("gradient", members=1, step="last"))


def test_a_lesson_takes_an_estimators_names():
    ours = splitwood.lesson("bagging", max_depth=2, random_state=3, members=2, samples=[[1, 2], [2, 3]])
    assert repr(ours) == repr(splitwood.lesson("bagging", depth=2, seed=3, members=2, samples="1,2:2,3"))
    with pytest.raises(ValueError, match="max_depth is another name"):
        splitwood.lesson("grow", depth=1, max_depth=2)


def test_the_docs_tables_are_the_declarations():
    assert settings_page.PAGE.read_text(encoding="utf-8") == settings_page.derived(), settings_page.__doc__
