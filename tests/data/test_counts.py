"""A column of counts gives the table that it stands for."""

import json

import numpy as np
import pytest
from scipy.stats import entropy

from core.data import catalog
from core.data.options import ReadOptions
from core.data.portable import to_plain
from core.data.reader import read_dataset, read_like
from core.errors import InputError
from splitwood.cli import main
from splitwood.commands.data import FLAGS

POTS = """soil,light,grew,count
clay,sun,yes,40
clay,sun,no,2
clay,shade,yes,30
clay,shade,no,3
sand,sun,yes,1
sand,sun,no,35
sand,shade,yes,4
sand,shade,no,25
"""


def read(content, **options):
    return read_dataset(content.encode(), "t", ReadOptions(**{"names": FLAGS} | options))


def table(data):
    return {key: value for key, value in to_plain(data).items() if key != "notices"}


@pytest.mark.parametrize("seed", range(10))
def test_counts_equal_the_table_written_out(seed):
    rng = np.random.default_rng(seed)
    lines = [f"{rng.choice(list('abcd?'))},{n},{rng.choice(list('012?'))}" for n in range(1, 13)]
    counts = rng.integers(0, 6, 12).tolist()
    counted = "n,kind,size,y\n" + "".join(f"{n},{line}\n" for n, line in zip(counts, lines, strict=True))
    whole = "kind,size,y\n" + "".join(f"{line}\n" * n for n, line in zip(counts, lines, strict=True))
    assert table(read(counted, count="n")) == table(read(whole))


def test_the_command_counts(tmp_path, capsys):
    (tmp_path / "pots.csv").write_text(POTS)
    main(["tree", str(tmp_path / "pots.csv"), "--count", "4", "--format", "json"])
    result = json.loads(capsys.readouterr().out)
    gini = 2 * 75 * 65 / 140**2 - (2 * 70 * 5 / 75 + 2 * 5 * 60 / 65) / 140
    assert (result["rows"], result["features"]) == (140, ["soil", "light"])
    assert result["root"]["candidates"]["soil"] == pytest.approx(gini)


def test_the_employees_of_han_kamber_and_pei():
    data = catalog.load("han_employees")

    def bits(labels):
        return entropy(np.bincount(labels), base=2)

    left = [sum(np.mean(x == v) * bits(data.labels[x == v]) for v in set(x)) for x in data.X.T]
    assert (len(data), data.feature_names) == (165, ("department", "age", "salary"))
    assert bits(data.labels) == pytest.approx(0.899031, abs=1e-6)
    assert bits(data.labels) - np.array(left) == pytest.approx([0.048607, 0.424735, 0.537518], abs=1e-6)


@pytest.mark.parametrize("name", ["count", "Freq", "n", "Number of instances"])
def test_a_frequency_table_is_counted(name):
    content = POTS.replace("count", name)
    assert (len(read(content)), read(content).target.name) == (140, "grew")
    assert len(read(content, target=name)) == len(read(content, target="grew", features=("soil", name))) == 8
    assert "looks like" not in " ".join(read(content.replace("40", "4.5")).notices)


def test_counts_beside_repeated_lines_are_only_offered():
    data = read(POTS + "clay,sun,yes,7\n")
    assert len(data) == 9
    assert "'count' looks like counts" in " ".join(data.notices)


def test_the_names_of_counted_lines_are_left_out():
    header, *lines = POTS.splitlines()
    named = f"pot,{header}\n" + "".join(f"P{n},{line}\n" for n, line in enumerate(lines, 1))
    assert read(named, count="count").feature_names == ("soil", "light")


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        *(
            (POTS.replace("40", bad), {}, f"whole and not negative, .*'{bad}' on line 2")
            for bad in ["-1", "2.5", "x", "inf", ""]
        ),
        (POTS.replace("40", "99901"), {}, "limit of 100,000 rows"),
        (POTS.replace("40", "1e300"), {}, "limit of 100,000 rows"),
        (POTS.replace("40", '"1,000"'), {}, "--decimal"),
        ("x,y,count\n1,a,0\n2,b,0\n", {}, "Every count"),
        (POTS, {"target": "count"}, "holds the counts"),
        (POTS, {"features": ("soil", "count")}, "holds the counts"),
    ],
)
def test_refusals(content, options, message):
    with pytest.raises(InputError, match=message):
        read(content, count="count", **options)


def test_whole_arff_weights_are_counts():
    arff = "@relation r\n@attribute s {c,d}\n@attribute y {p,q}\n@data\nc,p,{3}\nc,q\nd,q,{2}\n"
    data = read(arff)
    assert (data.X.T.tolist(), data.y.tolist()) == ([[0, 0, 0, 0, 1, 1]], [0, 0, 0, 1, 1, 1])
    with pytest.raises(InputError, match=r"whole and not negative, .*'0\.5' on line 7"):
        read(arff.replace("{2}", "{0.5}"))


def test_validation_rows_are_counted_and_rows_to_predict_are_not():
    first = read(POTS, count="count")
    assert len(read_like(POTS.encode(), "more", first)) == 140
    assert len(read_like(POTS.encode(), "more", first, labelled=False)) == 8
    assert len(read_like(b"soil,light,grew\nclay,sun,no\n", "more", first, ReadOptions(count="count"))) == 1
