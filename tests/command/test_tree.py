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
