import json
import math

import pandas as pd
import pytest

import splitwood
from splitwood.cli import main


@pytest.fixture
def combine(tmp_path, capsys):
    def run(content, *flags):
        path = tmp_path / "profile.csv"
        path.write_text(content, encoding="utf-8")
        status = main(["combine", str(path), "--format", "json", *flags])
        out, err = capsys.readouterr()
        return json.loads(out) if status == 0 else (status, err)

    return run


def test_json_has_every_rule(combine):
    result = combine("a,b\n.6,.4\n.6,.4\n0,1\n")
    assert (result["classes"], result["notices"], len(result["rules"])) == (["a", "b"], [], 10)
    assert (result["rules"]["majority"]["scores"], result["rules"]["majority"]["winners"]) == ([2, 1], ["a"])
    assert result["rules"]["sum"]["winners"] == ["b"]
    assert result["rules"]["product"]["log_scores"][0] is None


def test_names_weights_and_decimal_commas(combine):
    rules = combine("model;yes;no;Weight\ntree;1;0;0,5\nknn;0;1;1,5\n")["rules"]
    assert rules["weighted-majority"]["scores"] == [0.5, 1.5]
    assert rules["majority"]["winners"] == ["yes", "no"]
    assert rules["product"]["winners"] == []
    assert "yes gets a zero from knn; no gets a zero from tree" in rules["product"]["note"]


def test_an_index_and_weights_are_no_classes(combine):
    result = combine(",yes,no,weights\n0,0.9,0.1,0.25\n1,0.2,0.8,0.75\n")
    assert result["classes"] == ["yes", "no"]
    assert result["rules"]["weighted-majority"]["scores"] == [0.25, 0.75]


@pytest.mark.parametrize("header", ["0,1", "1,2", "-1,1"])
def test_classes_may_be_numbers(combine, header):
    result = combine(f"{header}\n0.9,0.1\n0.8,0.2\n")
    assert result["classes"] == header.split(",")
    assert result["rules"]["majority"]["scores"] == [2, 0]


def test_a_table_without_a_header_loses_no_member(combine):
    assert combine("0.9,0.1\n0.8,0.2\n")["rules"]["majority"]["scores"] == [2, 0]
    assert combine("0,1\n1,0\n1,0\n")["rules"]["majority"]["scores"] == [2, 1]


def test_ranks(combine):
    rules = combine("a,b,c\n1,2,3\n2,1,3\n3,1,2\n", "--ranks")["rules"]
    assert rules["borda"]["scores"] == [3, 5, 1]
    assert rules["sum"]["scores"] is None


def test_smoothing_lifts_the_vetoes(combine):
    product = combine("a,b\n1,0\n0,1\n0,1\n", "--laplace", "8")["rules"]["product"]
    assert product["scores"] == pytest.approx([0.009, 0.081])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("a,b\n", "no rows"),
        ("a,b\n0.5,0.5\n0.5,x\n", "'x'"),
        ("a,b\n0.5,0.5\n0.5,\n", "member 2 gives 'b' nothing"),
        ("a,b\n60,40\n", "from 0 to 1"),
        ("weight,a\n1,1\n", "2 to 50 classes"),
        ("a,b,weight\n1,0,-1\n", "weight of member 1"),
    ],
)
def test_bad_files_get_one_message(combine, content, cause):
    status, message = combine(content)
    assert (status, message.count("\n")) == (2, 1)
    assert cause in message


def test_a_bundled_profile_as_text(capsys):
    assert main(["combine", "polikar_profile"]) == 0
    out = capsys.readouterr().out
    assert out.startswith("The rules disagree: 6 give class2, 2 give class1 and 2 give class3.")
    assert "score(class3) = 0.14 × 0.2 × 0.2 × 0.2 × 0.8 = 0.000896" in out
    assert main(["combine", "nothing"]) == 2
    assert "product_veto" in capsys.readouterr().err


def test_many_members_do_not_underflow_the_product(combine):
    product = combine("a,b\n" + "0.01,0.99\n0.98,0.02\n" * 300)["rules"]["product"]
    assert product["log_scores"] == pytest.approx([300 * math.log(0.0098), 300 * math.log(0.0198)])
    assert product["winners"] == ["b"]


@pytest.mark.parametrize(
    ("content", "flags"),
    [
        ("a,b\n0.5%,99.5%\n60%,40%\n", []),
        ("a,b,name\n.005,.995,svm\n.6,.4,knn\n", []),
        ("a:b\n.005:.995\n.6:.4\n", ["--separator", ":"]),
    ],
)
def test_other_ways_to_write_a_profile(combine, content, flags):
    assert combine(content, *flags)["rules"]["sum"]["scores"] == pytest.approx([0.605, 1.395])


@pytest.mark.parametrize("header", ["weight", "Weight", "WEIGHTS"])
def test_the_command_and_the_library_know_the_same_column_of_weights(combine, header):
    table = pd.DataFrame({"yes": [0.9, 0.2], "no": [0.1, 0.8], header: [0.25, 0.75]})
    assert combine(table.to_csv(index=False))["rules"]["weighted-majority"]["scores"] == [0.25, 0.75]
    assert splitwood.combine(table).loc["weighted-majority"].tolist() == [0.25, 0.75]
