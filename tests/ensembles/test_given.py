"""What an exercise gives: samples, features and classifiers."""

import json

import numpy as np
import pytest

import splitwood
from core.data.catalog import load
from core.ensembles.classifiers import read_classifiers
from core.ensembles.samples import read_samples
from core.errors import InputError
from splitwood import EnsembleClassifier
from splitwood.cli import main

LI_HANG = ["x < 2.5 -> 1", "G2: x < 8.5 -> +1", "if x > 5.5 then 1 else −1"]
BY_ROWS = [[7, 8, 9], [4, 5, 6], [1, 2, 3, 10]]


def rows(name):
    table = splitwood.load(name)
    return table.iloc[:, :-1], table.iloc[:, -1]


@pytest.mark.parametrize(
    "text",
    [
        "1,1,3\n\n2 3\n", "1,1,3:2,3", "D1,D1,D3\nD2, D3", "{1,1,3}\n{2,3}",
        "{1,1,3}, {2,3}", "[[1, 1, 3], [2, 3]]",
        "Sample 1: 1,1,3\r\nS2 = {x2, x3}", "1: 1,1,3\n2: 2,3",
    ],
)  # fmt: skip
def test_samples_are_read_as_exercises_print_them(text):
    assert read_samples(text) == ((1, 1, 3), (2, 3))


@pytest.mark.parametrize(
    ("text", "word"),
    [("1,2\n3,four", "Sample 2 has 'four'"), ("A1,B1", "'B1'"), ("1-3", "'1-3'"), ("1,l2", "'l2'")],
)
def test_a_typo_in_a_sample_is_named(text, word):
    with pytest.raises(InputError, match=word):
        read_samples(text)


@pytest.mark.parametrize("classifiers", [LI_HANG, BY_ROWS])
def test_li_hangs_rounds_come_from_his_three_classifiers(classifiers):
    """The first two tie at 0.3, and the book takes the first."""
    X, y = rows("lihang_adaboost")
    model = EnsembleClassifier("adaboost", members=3, classifiers=classifiers).fit(X, y)
    assert [each.error for each in model._trained.model.rounds] == pytest.approx([3 / 10, 3 / 14, 2 / 11])
    assert [np.sum(stage != y) for stage in model.staged_predict(X)] == [3, 3, 0]


def test_a_given_classifier_is_never_flipped():
    with pytest.raises(ValueError, match=r"error of 0\.7.* no better than chance"):
        EnsembleClassifier("adaboost", classifiers=["x < 2.5 -> -1"]).fit(*rows("lihang_adaboost"))


def test_wrong_rows_cannot_answer_a_new_row():
    X, y = rows("lihang_adaboost")
    model = EnsembleClassifier("adaboost", members=3, classifiers=BY_ROWS).fit(X, y)
    assert model.predict(X[3:5]).tolist() == [-1, -1]
    with pytest.raises(ValueError, match="cannot answer other rows"):
        model.predict(X + 0.5)


@pytest.mark.parametrize(
    ("line", "wrong"),
    [
        ("outlook = sunny, rain -> no", 5),
        ("always yes", 5),
        ("humidity = high → no; humidity = normal → yes", 4),
        ("wrong on none", 0),
    ],
)
def test_other_forms_on_mitchells_days(line, wrong):
    data = load("play_tennis")
    assert np.sum(read_classifiers((line,), data)[0].answers(data.X) != data.labels) == wrong


@pytest.mark.parametrize(
    ("table", "line", "words"),
    [
        ("play_tennis", "outlook = sunny", "Line 2: say what the test answers"),
        ("play_tennis", "outlook = snow -> no", "Line 2: 'snow' is none of"),
        ("play_tennis", "sky = sunny -> no", "Line 2: .*no feature called 'sky'"),
        (
            "play_tennis",
            "outlook = sunny -> no; outlook = rain -> yes",
            "Line 2: say what the other rows get",
        ),
        ("play_tennis", "wrong on 15", "Line 2 names row 15"),
        ("play_tennis", "-> yes", "Line 2: a test must come"),
        ("iris", "petal_length_cm < 2 -> setosa", "Line 2: say what the other rows get"),
        ("iris", "3, 4", "among 3 classes"),
    ],
)
def test_a_classifier_that_is_not_clear_is_named(table, line, words):
    data = load(table)
    with pytest.raises(InputError, match=words):
        read_classifiers((f"always {data.classes[0]}", line), data)


@pytest.mark.parametrize("method", ["forest", "subspace"])
def test_members_have_their_samples_and_their_features(tmp_path, capsys, monkeypatch, method):
    """Outlook alone parts days 1, 2, 3 and 4, and so does the wind days 4, 5, 6 and 14."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "s").write_text("D1,D2,D3,D4\n\nD4,D5,D6,D14\n")
    (tmp_path / "f").write_text("outlook, wind\n{3, Wind}\n")
    line = f"ensemble play_tennis --method {method} --samples s --subspaces f"
    assert main([*line.split(), "--format", "json"]) == 0
    members = json.loads(capsys.readouterr().out)["members"]
    assert [each["features"] for each in members] == [["outlook", "wind"], ["humidity", "wind"]]
    assert main(line.split()) == 0
    text = capsys.readouterr().out
    assert "outlook is sunny → no" in text and "wind is strong → no" in text


def test_the_pages_take_them_too():
    assert "G2 has the least ε" in repr(
        splitwood.lesson("boosting", "lihang_adaboost", classifiers=LI_HANG, step=2)
    )
    assert "h3 has the least ε" in repr(
        splitwood.lesson("boosting", "lihang_adaboost", classifiers=BY_ROWS, step=3)
    )
    given = {"method": "forest", "samples": [[1, 2, 3]], "subspaces": [["wind", "outlook"]]}
    assert "3 of the 14 rows, and may split on outlook and wind" in repr(
        splitwood.lesson("bagging", "play_tennis", **given)
    )
