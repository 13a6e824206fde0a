import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from core.data.catalog import CATALOG
from splitwood.cli import main


@pytest.fixture
def tree(capsys):
    def run(*words, format="json"):
        assert main(["tree", *map(str, words), "--format", format]) == 0
        out, err = capsys.readouterr()
        assert err == ""
        return json.loads(out, parse_constant=pytest.fail) if format == "json" else out

    return run


def test_the_json_contract(tree, textbook):
    result = tree("play_tennis", "--algorithm", "id3", "--predict", "play_tennis")
    assert [result[key] for key in ("rows", "target", "classes", "nodes", "leaves")] == [
        14,
        "play",
        ["no", "yes"],
        8,
        5,
    ]
    root = result["root"]
    assert root["candidates"] == pytest.approx(textbook["play_tennis"]["gain"])
    assert (root["weight"], root["prediction"], root["feature"], root["threshold"]) == (
        14,
        "yes",
        "outlook",
        None,
    )
    assert [(child["branch"], child["weight"]) for child in root["children"]] == [
        ("sunny", 5),
        ("overcast", 4),
        ("rain", 5),
    ]
    assert (root["children"][1]["feature"], root["children"][1]["children"]) == (None, [])
    assert root["children"][0]["candidates"] == pytest.approx(textbook["play_tennis"]["gain_sunny"])
    assert result["predictions"][2] == {"label": "yes", "probabilities": {"no": 0.0, "yes": 1.0}}
    assert result["pruning"] == [{"nodes": 8, "validation_score": None}]


def test_pruning_lists_the_full_tree_and_each_cut(tree):
    result = tree(
        "watermelon_2_train", "--validation", "watermelon_2_validation", "--algorithm", "id3",
        "--prune", "bottom-up",
        "--strict", "--features", "umbilicus,color,root,sound,texture,surface",
    )  # fmt: skip
    assert [7 * entry["validation_score"] for entry in result["pruning"]] == pytest.approx([3, 4, 5])
    assert result["pruning"][-1]["nodes"] == result["nodes"] == 10


def test_a_third_is_held_out_only_when_needed(tree):
    assert tree("iris", "--prune", "reduced-error")["root"]["weight"] == 100
    assert tree("iris", "--prune", "cost-complexity", "--alpha", 0.1)["root"]["weight"] == 150


def test_c45_prunes_by_default(tree):
    assert tree("congress_votes", "--algorithm", "c45")["nodes"] == 11
    assert tree("congress_votes", "--algorithm", "c45", "--prune", "none")["nodes"] == 37


def test_regression_from_a_file(tree, tmp_path):
    (file := tmp_path / "t.csv").write_text("x,y\n1,1000000000\n2,1000000000\n3,1000000001\n4,1000000001\n")
    result = tree(file, "--criterion", "variance", "--predict", file)
    assert (result["root"]["impurity"], result["root"]["threshold"]) == (0.25, 2.5)
    assert [row["label"] for row in result["predictions"]] == [1e9, 1e9, 1e9 + 1, 1e9 + 1]


def test_an_unseen_category_gets_a_note(tree, tmp_path):
    (train := tmp_path / "t.csv").write_text("colour,y\nred,A\nred,A\nred,A\nblue,B\n")
    (query := tmp_path / "q.csv").write_text("colour\ngreen\n")
    result = tree(train, "--predict", query)
    assert result["predictions"] == [{"label": "A", "probabilities": {"A": 0.75, "B": 0.25}}]
    assert "never saw" in result["notices"][-1]


@pytest.mark.parametrize("name", CATALOG)
def test_text_for_every_data_set(tree, name):
    text = tree(name, "--prune", "cost-complexity", "--rules", "--steps", 3, format="text")
    assert "Step 1: the root" in text and "The finished tree" in text and "IF " in text


def test_text_stars_a_candidate_only_where_a_node_splits(tree):
    root, leaf, *_ = tree("play_tennis", "--algorithm", "id3", "--max-depth", 1, format="text").split(
        "\nStep"
    )[1:]
    assert "*    0.247  outlook" in root
    assert "0.971  humidity" in leaf and "*" not in leaf


def test_drawings(tree):
    assert tree("play_tennis", "--algorithm", "id3", format="dot").count("->") == 7
    assert (
        len(
            ElementTree.fromstring(tree("play_tennis", "--algorithm", "id3", format="svg")).findall(
                ".//*[@data-node]"
            )
        )
        == 8
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("tree nothing", "no file or data set"),
        ("tree play_tennis --criterion variance", "play"),
        ("tree auto_mpg --chi-square 0.05", "chi-square"),
        ("tree auto_mpg --algorithm c45", "C4.5"),
        ("tree auto_mpg --prune error-based", "Error-based"),
        ("tree iris --max-depth -1", "--max-depth"),
        ("tree iris --chi-square nan", "--chi-square"),
        ("tree iris --alpha 0.1", "cost-complexity"),
        ("tree iris --folds 5", "cost-complexity"),
        ("tree iris --prune cost-complexity --one-se", "--folds"),
        ("tree iris --prune cost-complexity --folds 5 --alpha 1", "one of them"),
        ("tree iris --prune cost-complexity --folds 151", "151 folds"),
        ("tree iris --max-leaves 0", "--max-leaves"),
        ("tree iris --rule-set --format svg", "--rule-set"),
        ("tree auto_mpg --rule-set", "predicts classes"),
        ("tree iris --target nope", "nope"),
        ("serve --port 70000", "--port"),
        ("frobnicate", "frobnicate"),
    ],
)
def test_bad_input_gives_one_message_and_status_2(capsys, words, cause):
    assert main(words.split()) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


def test_the_command_does_not_import_streamlit():
    program = (
        "import sys; from splitwood.cli import main; main(['tree', 'iris']); "
        "sys.exit('streamlit' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 0


@pytest.mark.parametrize(
    "flags", ["--criterion gini", "--algorithm c45", "--prune error-based", "--chi-square 0.5"]
)
def test_a_method_for_classes_takes_a_few_whole_numbers_as_classes(tree, tmp_path, flags):
    (path := tmp_path / "t.csv").write_text("x,y\n1,0\n2,1\n3,2\n4,2\n")
    assert tree(path)["classes"] == []
    assert tree(path, *flags.split())["classes"] == ["0", "1", "2"]


def test_a_variance_too_small_for_a_float_is_not_called_zero(tmp_path, capsys):
    (path := tmp_path / "t.csv").write_text("x,y\n1,1e-300\n2,2e-300\n")
    assert main(["tree", str(path), "--criterion", "variance"]) == 2
    assert "Rescale" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_gets_one_message():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "splitwood", "tree", "play_tennis"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "Cannot write" in done.stderr


def test_error_cannot_see_a_split_that_gini_can(tree, tmp_path):
    (path := tmp_path / "t.csv").write_text("x,y\n" + "l,A\n" * 4 + "r,A\n" * 3 + "r,B\n" * 2)
    assert tree(path, "--criterion", "error")["root"]["candidates"] == {"x": 0}
    assert tree(path)["root"]["candidates"]["x"] == pytest.approx(28 / 81 - 5 / 9 * 12 / 25)


def test_a_limit_on_leaves(tree):
    result = tree("iris", "--max-leaves", 3)
    assert result["leaves"] == 3
    assert [leaf["reason"] for leaf in result["root"]["children"][1]["children"]] == ["leaf-limit"] * 2


def test_folds_hold_out_no_third_and_add_their_errors(tree):
    words = ("heart_disease", "--prune", "cost-complexity", "--folds", 5)
    least, one_se = tree(*words), tree(*words, "--one-se")
    assert least["training_rows"] == 303 and least["pruning"][-1]["nodes"] == least["nodes"]
    best = least["pruning"][-1]
    assert best["cv_error"] == min(entry["cv_error"] for entry in one_se["pruning"])
    assert best["cv_standard_error"] == pytest.approx(
        (best["cv_error"] * (1 - best["cv_error"]) / 303) ** 0.5
    )
    assert one_se["pruning"][-1]["cv_error"] <= best["cv_error"] + best["cv_standard_error"]
    assert one_se["nodes"] <= least["nodes"]


def test_a_rule_set_makes_the_predictions(tree, tmp_path):
    (query := tmp_path / "q.csv").write_text("outlook,temperature,humidity,wind\nrain,cool,normal,strong\n")
    result = tree("play_tennis", "--algorithm", "id3", "--rule-set", "--predict", query)
    assert result["rule_set"]["default"] == "yes"
    overcast = {"conditions": ["outlook = overcast"], "label": "yes", "covered": 4, "wrong": 0}
    assert {**overcast, "confidence": 5 / 6, "lift": pytest.approx(5 / 6 * 14 / 9)} in result["rule_set"][
        "rules"
    ]
    # The tree says no. But "humidity = normal" votes yes with 7/9, against 3/4 for rain and strong wind.
    (prediction,) = result["predictions"]
    assert (prediction["label"], prediction["probabilities"]["yes"]) == ("yes", pytest.approx(28 / 55))


def test_winnowed_features_are_listed_and_unused(tree):
    result = tree("wine", "--algorithm", "c45", "--winnow", "--predict", "wine", "--validation", "wine")
    assert len(result["features"]) == len(result["importance"]) == 13 > len(result["winnowed"]) > 0
    assert not any(
        result["importance"][name] or name in result["root"]["candidates"] for name in result["winnowed"]
    )


@pytest.mark.parametrize("classes", [("A", "B"), ("0", "1")])
@pytest.mark.parametrize("corner", ["", "true"])
def test_costs_change_the_answer(tree, tmp_path, classes, corner):
    a, b = classes
    (path := tmp_path / "t.csv").write_text(f"x,y\n1,{a}\n1,{a}\n1,{a}\n1,{b}\n2,{a}\n")
    (costs := tmp_path / "c.csv").write_text(f"{corner},{a},{b}\n{b},3.5,0\n{a},0,1\n")
    result = tree(path, "--costs", costs, "--predict", path)
    assert [row["label"] for row in result["predictions"]] == [b] * 4 + [a]
    assert [child["prediction"] for child in result["root"]["children"]] == [b, a]
    assert "cost 3 in all" in tree(path, "--costs", costs, format="text")


@pytest.mark.parametrize(
    ("data", "costs", "cause"),
    [
        ("play_tennis", ",no,maybe\nno,0,1\nyes,1,0\n", "columns for no and maybe"),
        ("play_tennis", ",no,yes\nno,0,much\nyes,1,0\n", "much"),
        ("play_tennis", ",no,yes\nno,0,\nyes,1,0\n", "Every cost must be a number"),
        ("play_tennis", "true\nno\nyes\n", "columns for nothing"),
        ("play_tennis --rule-set", ",no,yes\nno,0,1\nyes,1,0\n", "no account of costs"),
        ("auto_mpg", ",no,yes\nno,0,1\nyes,1,0\n", "'mpg' is a number"),
    ],
)
def test_bad_costs_get_a_message(tmp_path, capsys, data, costs, cause):
    (path := tmp_path / "c.csv").write_text(costs)
    assert main(["tree", *data.split(), "--costs", str(path)]) == 2
    assert cause in capsys.readouterr().err


def test_text_works_out_every_addition(tree):
    flags = "--winnow --max-leaves 6 --prune cost-complexity --folds 4 --one-se --rule-set"
    text = tree("penguins", *flags.split(), format="text")
    for heading in (
        "Winnowing step 1",
        "Best-first step 1",
        "Cross-validated error",
        "Rule step 1",
        "Rule set",
    ):
        assert f"\n{heading}\n" in text
