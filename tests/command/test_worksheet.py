import math
import re
import subprocess
import sys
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
        (["--topic", "gini", "--seed", "-1"], "0 to 4,294,967,295"),
    ],
)
def test_bad_flags_get_one_plain_message(worksheet, flags, cause):
    status, out, err = worksheet(*flags)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
