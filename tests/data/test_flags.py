"""DATA and its flags."""

import argparse

import numpy as np
import pytest

from core import limits
from core.data import generators
from core.errors import InputError
from splitwood.commands.data import add_data_arguments, load_data, load_other, read_bytes


def parse(*words):
    parser = argparse.ArgumentParser()
    add_data_arguments(parser)
    return parser.parse_args(map(str, words))


def test_a_bundled_name_honours_target_and_features():
    data = load_data(parse("play_tennis", "--target", "wind", "--features", "play,outlook"))
    assert (data.feature_names, data.classes) == (("play", "outlook"), ("strong", "weak"))
    assert load_data(parse("watermelon_2", "--features", "id")).feature_names == ("id",)


def test_a_generator():
    data = load_data(parse("moons", "--size", 40, "--noise", 0.1, "--seed", 3))
    made = generators.generate("moons", 40, 0.1, 3)
    np.testing.assert_array_equal(data.X, made.X)
    assert (data.target, data.y.tolist(), data.notices) == (made.target, made.y.tolist(), ())
    assert load_data(parse("sine")).notices == ()


def test_a_forced_task():
    assert load_data(parse("lihang_adaboost"), regression=True).y[[0, 3]].tolist() == [1, -1]
    with pytest.raises(InputError, match="numeric target, but 'play' has 'no'"):
        load_data(parse("play_tennis"), regression=True)
    with pytest.raises(InputError, match="--task classification does not go with"):
        load_data(parse("auto_mpg", "--task", "classification"), regression=True)


def test_the_flags_apply_to_a_second_file(tmp_path):
    (tmp_path / "a.txt").write_text("yes  1,500  p\nno  2,500  q\n")
    (tmp_path / "b.txt").write_text("3,500 q\n")
    flags = ("--no-header", "--separator", "whitespace", "--decimal", "comma", "--target", 1)
    options = parse(tmp_path / "a.txt", *flags)
    data = load_data(options)
    assert (data.name, data.X.tolist(), data.y.tolist()) == ("a.txt", [[1.5, 0], [2.5, 1]], [1, 0])
    assert load_other(str(tmp_path / "b.txt"), data, options, labelled=False).X.tolist() == [[3.5, 1]]


def test_files_that_cannot_be_read(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    for path, message in [("big.csv", "20 MB"), ("gone.csv", "Cannot read .*gone.csv"), ("", "Cannot read")]:
        with pytest.raises(InputError, match=message):
            read_bytes(tmp_path / path)
    with pytest.raises(InputError, match=r"no file or data set called 'tenis'.*play_tennis"):
        load_data(parse("tenis"))
