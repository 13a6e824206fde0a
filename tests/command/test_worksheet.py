import math
import re
import subprocess
import sys
import zipfile
from xml.etree import ElementTree

import pytest

from splitwood.cli import main

TOPICS = [
    "entropy", "information-gain", "gain-ratio", "gini", "variance", "chi-square", "pruning", "adaboost",
    "voting", "probability-rules", "borda",
]  # fmt: skip


@pytest.fixture
def worksheet(capsys):
    def run(*flags):
        status = main(["worksheet", *flags])
        out, err = capsys.readouterr()
        return out if status == 0 else (status, out, err)

    return run


def tables(html):
    return re.findall(r"<table>.*?</table>", html, re.DOTALL)


@pytest.mark.parametrize("topic", TOPICS)
def test_a_sheet_and_its_key(worksheet, topic):
    flags = "--topic", topic, "--count", "3", "--seed"
    sheet, key, other = worksheet(*flags, "7"), worksheet(*flags, "7", "--key"), worksheet(*flags, "8")
    assert len(tables(sheet)) == 3
    assert tables(key) == tables(sheet) != tables(other)
    assert 'class="answer"' in key
    assert 'class="answer"' not in sheet
    assert not re.search(r"\d\.\d|<mfrac", "".join(re.findall(r"<ol>.*?</ol>", sheet, re.DOTALL)))
    for html in (sheet, key):
        assert not re.search(r'<script|src=|url\(|@import|href="(?!data:)', html)
        for formula in re.findall(r"<math.*?</math>", html):
            assert "\\" not in "".join(ElementTree.fromstring(formula).itertext())  # no LaTeX left over


def test_the_printed_key_is_right_for_the_printed_table(worksheet):
    key = worksheet("--topic", "entropy", "--seed", "11", "--count", "20", "--key")
    sections = key.split("<section>")[1:]
    assert len(sections) == 20
    for section in sections:
        counts = [int(cell) for cell in re.findall(r"<td>(\d+)</td>", section)]
        shares = [n / sum(counts) for n in counts]
        printed = [float(answer) for answer in re.findall(r'class="answer">([^<]+)', section)]
        assert printed == pytest.approx([*shares, -sum(p * math.log2(p) for p in shares)], abs=0.000501)


def test_another_process_prints_the_same_bytes(worksheet):
    flags = "--topic", "pruning", "--seed", "4294967295", "--key"
    printed = subprocess.run(
        [sys.executable, "-m", "splitwood", "worksheet", *flags], capture_output=True, check=True
    )
    assert printed.stdout == worksheet(*flags).encode()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ([], "--topic"),
        (["--topic", "forests"], "information-gain"),
        (["--topic", "gini", "--count", "0"], "1 to 20"),
        (["--topic", "gini", "--count", "21"], "1 to 20"),
        (["--topic", "gini,"], "is no topic"),
        (["--topic", "gini", "--format", "moodle", "--count", "101"], "1 to 100"),
        (["--topic", "gini", "--format", "qti"], "--output"),
        (["--topic", "gini", "--output", "no/such/folder.html"], "Cannot write"),
        (["--topic", "gini", "--format", "moodle", "--names", "x"], "leave out --names"),
        (["--topic", "voting", "--data", "iris"], "topics that can use a table"),
        (["--topic", "variance", "--data", "iris"], "needs a number to predict"),
        (["--topic", "gini", "--seed", "-1"], "0 to 4,294,967,295"),
    ],
)
def test_bad_flags_get_one_plain_message(worksheet, flags, cause):
    status, out, err = worksheet(*flags)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_several_topics_keep_their_own_problems(worksheet):
    both, *alone = (worksheet("--topic", topic, "--count", "2") for topic in ("gini,borda", "gini", "borda"))
    assert tables(both) == tables(alone[0]) + tables(alone[1])
    assert "Problem 3: Borda count" in both


def test_a_class_on_the_teachers_table(worksheet, tmp_path):
    names, table = tmp_path / "names.txt", tmp_path / "plants.csv"
    names.write_text("Zoë\nBo\n", encoding="utf-8-sig")
    table.write_text(
        "grew,height\n" + "".join(f"{'yes' if n % 3 else 'no'},{n * 7 % 11}.5\n" for n in range(30))
    )
    flags = "--topic", "gini", "--count", "1", "--names", str(names), "--data", str(table), "--target", "grew"
    sheets, answers = worksheet(*flags), worksheet(*flags, "--format", "csv")
    assert sheets.count("rows of plants") == 2
    named = re.findall(r"<bdi>(.+)</bdi></p>\n<p>(Sheet \w+)", sheets)
    assert [tuple(line.split(",")[:2]) for line in answers.splitlines()[1::5]] == named
    assert [name for name, _ in named] == ["Zoë", "Bo"]
    assert "would overwrite" in worksheet(*flags, "--output", str(table))[2]


def test_course_sites_get_twenty_variants(worksheet, tmp_path):
    quiz = ElementTree.fromstring(worksheet("--topic", "entropy,voting", "--format", "moodle"))
    assert [each.get("type") for each in quiz] == ["category", *["cloze"] * 20] * 2
    worksheet("--topic", "entropy", "--format", "qti", "--output", str(tmp_path / "quiz.zip"))
    assert "imsmanifest.xml" in zipfile.ZipFile(tmp_path / "quiz.zip").namelist()
