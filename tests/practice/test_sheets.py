import io
import re
import zipfile

import pytest

from core import limits
from core.errors import InputError
from core.practice.sheets import class_list, class_set, make_sheet
from core.practice.topics import problems
from render.worksheet import class_zip


def tables(drawn):
    return [problem.table for problem in drawn]


def test_a_longer_sheet_starts_as_the_shorter_and_repeats_nothing():
    longer = tables(problems("adaboost", 3, limits.PROBLEMS))
    assert longer[:2] == tables(problems("adaboost", 3, 2))
    assert len(set(longer)) == limits.PROBLEMS


def test_the_largest_class_gets_different_sheets_of_even_one_problem():
    sheets = class_set("entropy", 1, 1, class_list("", limits.STUDENTS, 1))
    assert len({sheet.problems[0].table for sheet in sheets}) == limits.STUDENTS


def test_a_late_student_changes_no_other_sheet():
    before, after = (class_set("gini", 5, 2, names) for names in ("AB", "ABC"))
    assert [tables(sheet.problems) for sheet in before] == [tables(sheet.problems) for sheet in after[:2]]


def test_names_win_over_the_count():
    assert class_list(" Ana \r\n\nLi, Bo\n", 30, 4) == ["Ana", "Li, Bo"]


@pytest.mark.parametrize(
    ("names", "size", "count", "cause"),
    [
        ("", 51, 20, "at most 50 students"),
        ("x\n" * 201, 1, 1, "at most 200"),
        ("a\n" + "x" * 61, 1, 1, "Name 2"),
    ],
)
def test_limits(names, size, count, cause):
    with pytest.raises(InputError, match=cause):
        class_list(names, size, count)


def test_the_zip_pairs_each_sheet_with_its_key():
    names = ["Zoë <b>O'Neil</b>", "../x", "Sam", "Sam"]
    packed = class_zip(class_set("variance", 9, 2, names))
    assert packed == class_zip(class_set("variance", 9, 2, names))
    archive = zipfile.ZipFile(io.BytesIO(packed))
    stems = ["001-Zoë-b-O-Neil-b", "002-x", "003-Sam", "004-Sam"]
    files = [f"{folder}/{stem}.html" for folder in ("sheets", "keys") for stem in stems]
    assert sorted(archive.namelist()) == sorted([*files, "all-sheets.html", "all-keys.html", "answers.csv"])
    assert archive.read("all-sheets.html").count(b"<article>") == 4
    assert b"&lt;b&gt;O&#39;Neil" in archive.read(files[0])
    for stem in stems:
        sheet, key = (archive.read(f"{folder}/{stem}.html").decode() for folder in ("sheets", "keys"))
        seed = re.search(r"--seed (\d+)", key)[1]
        assert seed not in sheet
        for _, targets in make_sheet("variance", int(seed), 2).problems[1].table.rows:
            assert f"<td>{targets}</td>" in sheet
            assert f"<td>{targets}</td>" in key


def test_a_name_keeps_its_vowel_signs_in_the_zip():
    archive = zipfile.ZipFile(io.BytesIO(class_zip(class_set("entropy", 1, 1, ["प्रिया शर्मा"]))))
    assert "sheets/001-प्रिया-शर्मा.html" in archive.namelist()
