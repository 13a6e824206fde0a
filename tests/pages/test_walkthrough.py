import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.data import catalog
from core.errors import InputError
from core.notation import formula, name, worked
from lessons.kit.own_table import OwnTable, pack, unpack
from lessons.walkthrough import Slide, Walkthrough, read, save
from render.handout import as_latex, as_markdown

VERSION_1 = (Path(__file__).parents[1] / "walkthroughs" / "version-1.json").read_bytes()


def test_a_version_1_file_opens_whole_and_plays(lesson):
    opened = read(VERSION_1)
    assert [(slide.title, slide.note) for slide in opened.slides] == [
        ("CART", "Count the leaves."),
        ("Größe", ""),
    ]
    np.testing.assert_equal(opened.slides[1].table.data.X[:, 0], [1.5, 2.5, 4, np.nan])
    assert json.loads(save(opened)) == json.loads(VERSION_1)
    page = lesson("walkthrough")
    page.app.file_uploader[0].upload("lecture.json", VERSION_1)
    page.run().go("grow", tour="mine", stop="1", **opened.slides[0].settings)
    assert "7 leaves" in page.sentence
    assert "these 4 rows" in page.turn(1).sentence


def test_its_html_file_is_on_offer_until_the_walkthrough_changes(lesson):
    def offers():
        return sum(each.proto.label.startswith("Download it") for each in page.app.get("download_button"))

    page = lesson("walkthrough")
    page.app.file_uploader[0].upload("lecture.json", VERSION_1)
    page.run()
    assert offers() == 0
    page.press("Walkthrough as HTML file").run()
    assert offers() == 1
    page.press("Remove")
    assert offers() == 0


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 3}, "format version 3"),
        ({"version": "1"}, "no format version"),
        ({"format": "other"}, "not a Splitwood walkthrough"),
        ({"screens": 3}, "no list of screens"),
        ({"screens": [{"page": "nowhere"}]}, "page of screen 1"),
        ({"screens": [{"page": "grow", "settings": {"step": 2}}]}, "setting of screen 1"),
        ({"screens": [{"page": "grow"}] * 201}, "limit is 200"),
        ({"tables": []}, "screen 2 names a table"),
        ({"tables": [{"data": 1}]}, "table"),
    ],
)
def test_a_bad_file_gets_its_cause(change, cause):
    with pytest.raises(InputError, match=cause):
        read(json.dumps(json.loads(VERSION_1) | change).encode())


@pytest.mark.parametrize("content", [b"", VERSION_1[:200], b"\x89PNG\r\n", b"[" * 100_000])
def test_a_file_that_is_not_json(content):
    with pytest.raises(InputError, match="JSON"):
        read(content)


JSON = st.recursive(
    st.none() | st.integers() | st.text() | st.booleans(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=4,
)


@given(st.sampled_from(["page", "settings", "title", "note", "table"]), JSON)
def test_any_damage_ends_in_a_walkthrough_or_our_error(key, junk):
    plain = json.loads(VERSION_1)
    plain["screens"][1][key] = junk
    try:
        opened = read(json.dumps(plain).encode())
    except InputError as error:
        assert "screen 2" in str(error)
    else:
        assert len(read(save(opened)).slides) == 2


def test_a_small_table_travels_in_a_link(lesson):
    text = pack(OwnTable(catalog.load("tan_loan")))
    np.testing.assert_equal(unpack(text).data.X, catalog.load("tan_loan").X)
    assert "these 10 rows" in lesson("grow", data="link", table=text).sentence
    with pytest.raises(InputError, match="too large"):
        pack(OwnTable(catalog.load("breast_cancer")))


@pytest.mark.parametrize("name", ["tan_loan", "breast_cancer"], ids=["fits a link", "too large for one"])
def test_a_walkthroughs_table_follows_to_other_lessons(lesson, name):
    table, own = OwnTable(catalog.load(name)), OwnTable(catalog.load("iris"))
    page = lesson("walkthrough", own)
    page.visit.visitor.draft.revise(Walkthrough("w", (Slide("grow", {"data": "own"}, "t", "", table),)))
    page.go("grow", tour="mine", stop="1", data="own").go("prune")
    assert page.widget("data").format_func(page.widget("data").value) == f"Your table: {name}"
    assert page.sentence and page.visit.visitor.table is own


def test_handouts_keep_names_as_text():
    line = worked(formula("H({})", name("R&D ≤ 5")), value=0.5)
    assert as_latex("50% of a_b <5", [line]).splitlines() == [
        r"50\% of a\_b \ensuremath{<}5",
        r"\begin{align*}",
        r"  & H(\text{R\&D \ensuremath{\le} 5}) = 0.5",
        r"\end{align*}",
    ]
    assert as_markdown("<b>$x", []) == "\\<b\\>\\$x\n"


def test_a_link_to_a_stop_on_another_page_opens_that_stop(lesson):
    page = lesson("impurity", counts="8,0", tour="first-tree", stop=1)
    assert "1/13 · A table of examples." in page.note
    assert page.sentence.startswith("From 14 rows of examples")
