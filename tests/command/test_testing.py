"""`--test FILE`."""

import json

import pytest
from sklearn import metrics

import splitwood
from splitwood import EnsembleClassifier, EnsembleRegressor, TreeClassifier
from splitwood.cli import main


@pytest.fixture
def halves(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name):
        table = splitwood.load(name)
        table.iloc[::2].to_csv("train.csv", index=False)
        table.iloc[1::2].to_csv("test.csv", index=False)
        return [(part.iloc[:, :-1], part.iloc[:, -1]) for part in (table.iloc[::2], table.iloc[1::2])]

    return write


def run(capsys, line):
    assert main([*line.split(), "--format", "json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    ("line", "estimator"),
    [
        ("tree train.csv --prune reduced-error", TreeClassifier(prune="reduced-error")),
        ("tree train.csv --winnow --rule-set", TreeClassifier(winnow=True, rule_set=True)),
        (
            "ensemble train.csv --method forest --weights accuracy",
            EnsembleClassifier("forest", weights="accuracy"),
        ),
        ("ensemble train.csv --method newton", EnsembleClassifier("newton")),
    ],
)
def test_it_measures_the_estimators_answers_and_changes_nothing(halves, capsys, line, estimator):
    train, (X, y) = halves("breast_cancer")
    result, answers = run(capsys, f"{line} --test test.csv"), estimator.fit(*train).predict(X)
    test, classes = result.pop("test"), result["classes"]
    assert result == run(capsys, line)
    assert (test["rows"], test["accuracy"]) == (len(y), metrics.accuracy_score(y, answers))
    assert test["confusion"] == metrics.confusion_matrix(y, answers, labels=classes).tolist()
    assert test["f1"][classes[0]] == pytest.approx(metrics.f1_score(y, answers, pos_label=classes[0]))
    assert test["auc"] == pytest.approx(metrics.roc_auc_score(y, estimator.predict_proba(X)[:, 1]))


def test_a_number_gets_its_errors(halves, capsys):
    train, (X, y) = halves("auto_mpg")
    test = run(capsys, "ensemble train.csv --method gradient --test test.csv")["test"]
    assert list(test) == ["rows", "mse", "rmse", "mae", "r2"]
    assert test["r2"] == pytest.approx(EnsembleRegressor("gradient").fit(*train).score(X, y))


def test_what_is_undefined_is_null(capsys):
    test = run(capsys, "tree play_tennis --max-depth 0 --test play_tennis")["test"]
    assert test["precision"] == {"no": None, "yes": 9 / 14}
    assert main(["tree", "play_tennis", "--max-depth", "0", "--test", "play_tennis"]) == 0
    assert "undefined" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("text", "cause"), [("x,y\n1,a\n2,c\n", "Row 2 of test.csv"), ("z,y\n1,a\n", "'x'"), ("x\n1\n", "'y'")]
)
def test_a_file_that_does_not_fit_is_refused(tmp_path, capsys, text, cause):
    (tmp_path / "train.csv").write_text("x,y\n1,a\n2,b\n")
    (tmp_path / "test.csv").write_text(text)
    assert main(["tree", str(tmp_path / "train.csv"), "--test", str(tmp_path / "test.csv")]) == 2
    assert cause in capsys.readouterr().err
