import pytest

from ui.source import GENERATED, REAL

MELONS = {"data": "watermelon_2_train", "algorithm": "id3", "features": "5,1,2,3,4,6"}


def test_it_opens_on_a_tree_that_overfits_and_says_why_it_stops(lesson):
    page = lesson("prune")
    assert page.sentence.endswith("it overfits.")
    assert "Mended" in page.press("Next").text
    assert "every cut that is left would do harm" in page.press("Last").sentence


@pytest.mark.parametrize("data", [*REAL, "watermelon_2_train", "hours_played", *GENERATED])
def test_every_method_on_every_data_set(lesson, data):
    page = lesson("prune", data=data, step=2)
    for method in ["bottom-up", "cost-complexity", "error-based"][: len(page.widget("method").options) - 1]:
        assert page.choose("method", method).press("Next").sentence and not page.errors
    assert "Full tree" in page.choose("view", "compare").text


def test_the_books_melons(lesson):
    page = lesson("prune", method="bottom-up", strict=1, step=2, **MELONS)
    assert "texture" in page.sentence and "from 42.9% to 57.1%" in page.sentence
    assert page.press("Next").sentence.startswith("Keep the color node")
    assert "71.4%" in page.press("Last").text


def test_a_node_that_is_kept_mends_and_breaks_nothing(lesson):
    page, foreseen = lesson("prune", method="bottom-up"), ""
    for _ in range(15):
        if page.press("Next").sentence.startswith("Keep"):
            assert "Mended" not in page.text and "Broken" not in page.text
            foreseen += page.text
    assert "A cut would break" in foreseen


def test_error_based_pruning_is_not_offered_for_a_number(lesson):
    page = lesson("prune", data="auto_mpg", method="error-based")
    assert "Error-based" not in page.widget("method").options
    assert "method=error-based" in page.warnings[0]


def test_cuts_by_hand_come_from_the_link(lesson):
    page = lesson("prune", view="hand", cuts="r.0,r.1", **MELONS)
    assert "Now 4 70.0% 71.4%" in page.text
    assert page.press("Undo").params["cuts"] == "r.0"


def test_twenty_splits(lesson):
    page = lesson("prune", view="compare", data="iris", step=2)
    assert page.sentence.startswith("Over 20 splits")
    assert page.text.count("±") > 20
