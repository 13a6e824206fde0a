import json
import math

import pytest

from core.ensembles.combiners import RULES
from core.ensembles.methods import METHODS
from splitwood.cli import main


@pytest.fixture
def ensemble(capsys):
    def run(*words):
        assert main(["ensemble", *map(str, words), "--format", "json"]) == 0
        out, err = capsys.readouterr()
        assert err == ""
        return json.loads(out, parse_constant=pytest.fail)

    return run


def test_li_hang(ensemble):
    result = ensemble(
        "lihang_adaboost", "--method", "adaboost", "--members", 3, "--predict", "lihang_adaboost"
    )
    assert [member["error"] for member in result["members"]] == pytest.approx([3 / 10, 3 / 14, 2 / 11])
    assert result["members"][2]["alpha"] == pytest.approx(math.log(9 / 2) / 2)
    assert (result["stopped"], result["training_error"]) == (None, 0)
    assert " ".join(result["predictions"]["weighted-majority"]) == "1 1 1 -1 -1 -1 1 1 1 -1"


@pytest.mark.parametrize("method", METHODS)
def test_every_method_predicts_by_every_rule(ensemble, capsys, tmp_path, method):
    queries = tmp_path / "new.csv"
    queries.write_text("size,colour\n1,red\n19,\n")
    data = tmp_path / "data.csv"
    rows = (
        f"{n * 7 % 20}.5,{'red' if n * 7 % 20 < 9 else 'blue'},{'ab'[n * 7 % 20 > 9]}\n" for n in range(20)
    )
    data.write_text("size,colour,kind\n" + "".join(rows))
    result = ensemble(data, "--method", method, "--predict", queries)
    assert result["rows"] == 20
    assert list(result["predictions"]) == list(RULES)
    assert result["predictions"]["sum"] == ["a", "b"]
    assert main(["ensemble", str(data), "--method", method, "--predict", str(queries)]) == 0
    assert "  sum: a, b\n" in capsys.readouterr().out


def test_the_seed_decides(ensemble):
    first, again, other = (ensemble("iris", "--method", "forest", "--seed", seed) for seed in (1, 1, 2))
    assert first == again != other


def test_only_validation_weights_hold_rows_out(ensemble):
    assert ensemble("iris", "--method", "bagging")["rows"] == 150
    assert ensemble("iris", "--method", "bagging", "--weights", "log-odds")["rows"] == 100
    result = ensemble("iris", "--method", "bagging", "--weights", "accuracy", "--validation", "iris")
    assert all(member["alpha"] == pytest.approx(1 - member["error"]) for member in result["members"])


def test_regression_averages(ensemble, tmp_path):
    data = tmp_path / "data.csv"
    data.write_text("a,b,y\n0,0,0.5\n0,5,2.5\n5,0,4.5\n5,5,6.5\n")
    result = ensemble(data, "--task", "regression", "--method", "subspace", "--predict", data)
    share = sum(member["features"] == ["a"] for member in result["members"]) / 25
    assert result["predictions"]["mean"][0] == pytest.approx(1.5 * share + 2.5 * (1 - share))


def test_boosting_that_cannot_start_says_why(ensemble, capsys, tmp_path):
    data = tmp_path / "xor.csv"
    data.write_text("a,b,y\n0,0,n\n0,1,p\n1,0,p\n1,1,n\n")
    result = ensemble(data, "--method", "adaboost", "--predict", data)
    assert (result["members"], result["predictions"]["majority"]) == ([], [None] * 4)
    assert "chance" in result["stopped"]
    assert main(["ensemble", str(data), "--method", "adaboost"]) == 0
    assert "no better than chance" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("iris", "--method"),
        ("iris --method bagging --members 5001", "1 to 5,000"),
        ("iris --method bagging --learner svm --members 51", "1 to 50"),
        ("iris --method forest --learner knn", "no tree"),
        ("iris --method mixed --max-depth 2", "--max-depth"),
        ("iris --method bagging --validation iris", "--weights"),
        ("auto_mpg --method adaboost", "needs classes"),
        ("auto_mpg --method bagging --learner c45", "not numbers"),
        ("auto_mpg --method bagging --laplace", "need classes"),
        ("auto_mpg --method bagging --criterion gini", "needs classes"),
        ("iris --method gradient --lambda 0", "--lambda"),
        ("iris --method bagging --learning-rate 0", "--learning-rate"),
        ("iris --method newton --learner c45", "--learner"),
        ("iris --method newton --laplace", "--laplace"),
        ("iris --method gradient --subsample 0", "above 0"),
        ("iris --method forest --stack", "mixed"),
        ("iris --method adaboost --samples s.txt", "--samples"),
    ],
)
def test_bad_requests_get_one_message(capsys, words, cause):
    assert main(["ensemble", *words.split()]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


@pytest.mark.parametrize("flags", ["adaboost", "bagging --learner c45", "forest --laplace"])
def test_a_method_for_classes_takes_a_few_whole_numbers_as_classes(ensemble, tmp_path, flags):
    (path := tmp_path / "t.csv").write_text("x,y\n1,0\n2,1\n3,2\n4,2\n")
    assert ensemble(path, "--method", *flags.split())["classes"] == ["0", "1", "2"]


def test_li_hangs_boosting_tree(ensemble, capsys):
    flags = "--method gradient --members 6 --max-depth 1 --start 0 --learning-rate 1"
    result = ensemble("lihang_boosting_tree", *flags.split(), "--predict", "lihang_boosting_tree")
    assert result["members"][-1]["loss"] == pytest.approx(0.01722, abs=5e-6)
    assert result["predictions"]["boosted"][::3] == pytest.approx([5.63, 6.55, 8.95, 8.95], abs=0.005)
    assert main(["ensemble", "lihang_boosting_tree", *flags.split()]) == 0
    assert "x ≤ 6.5: leaf = (Σ r)/n = 37.42/6 = 6.237" in capsys.readouterr().out


def test_newton_by_hand(ensemble, tmp_path):
    (path := tmp_path / "t.csv").write_text("x,y\n10,-10\n20,7\n25,8\n35,-7\n")
    flags = "--task regression --method newton --members 1 --max-depth 2 --start 0.5 --lambda 0 --gamma 130"
    result = ensemble(path, *flags.split(), "--min-cover", 0, "--predict", path)
    assert result["predictions"] == {"boosted": pytest.approx([-2.65, 2.6, 2.6, -1.75])}


def test_at_a_rate_of_0_the_probabilities_are_the_classes_shares(ensemble):
    result = ensemble("play_tennis", "--method", "gradient", "--learning-rate", 0, "--predict", "play_tennis")
    assert result["predictions"]["boosted"] == ["yes"] * 14
    assert result["probabilities"][0] == pytest.approx({"no": 5 / 14, "yes": 9 / 14})


def test_validation_rows_stop_boosting(ensemble, tmp_path):
    (train := tmp_path / "t.csv").write_text("x,y\n1,-8.5\n2,7.5\n")
    (validation := tmp_path / "v.csv").write_text("x,y\n1,-6.5\n2,5.5\n")
    flags = "--task regression --method gradient --learning-rate 0.5"
    result = ensemble(train, *flags.split(), "--validation", validation)
    assert [member["validation_loss"] for member in result["members"]] == [4, 0]
    assert "keeps 2 of 25 rounds" in result["stopped"]


def test_given_samples_and_least_error_stumps(ensemble, tmp_path):
    (samples := tmp_path / "s.txt").write_text("\ufeff1 2 3\n4,5,6,6\n", encoding="utf-8")
    result = ensemble("lihang_adaboost", "--method", "bagging", "--samples", samples)
    assert [member["error"] for member in result["members"]] == pytest.approx([0.4, 0.6])
    result = ensemble("stump_choice", "--method", "adaboost", "--criterion", "error", "--members", 2)
    assert result["members"][1]["error"] == pytest.approx(5 / 14)


@pytest.mark.parametrize("method", ["forest", "adaboost", "newton"])
def test_importance_leaves_the_model_as_it_is(ensemble, method):
    words = ("iris", "--method", method, "--members", 5)
    result = ensemble(*words, "--importance")
    importance = result.pop("importance")
    assert result == ensemble(*words)
    assert sum(importance["impurity"].values()) == pytest.approx(1)
    assert all(max(figures, key=figures.get).startswith("petal") for figures in importance.values())


def test_stacking_answers_beside_the_rules(ensemble):
    result = ensemble("iris", "--method", "mixed", "--members", 1, "--stack", "--predict", "iris")
    assert list(result["predictions"]) == [*RULES, "stacking"]
    assert result["predictions"]["stacking"][::50] == ["setosa", "versicolor", "virginica"]


def test_given_samples_for_a_number(tmp_path, capsys):
    (samples := tmp_path / "samples.txt").write_text("1,2,2\n")
    assert main(["ensemble", "lihang_boosting_tree", "--method", "bagging", "--samples", str(samples)]) == 0
    assert "mean squared error" in capsys.readouterr().out
