import pytest

from ui.source import GENERATED, REAL, TEXTBOOK, with_classes


def test_the_default_tree_overfits_by_the_end(lesson):
    assert lesson("stop", step="last").sentence.endswith("it overfits.")


@pytest.mark.parametrize("data", [*GENERATED, *REAL])
def test_every_data_set(lesson, data):
    page = lesson("stop", data=data, step="last")
    for rule in ("min-leaf", "min-gain"):
        assert page.choose("rule", rule).sentence.startswith("With ")
    assert page.choose("view", "cost").sentence.startswith("Growing in full")


@pytest.mark.parametrize("data", with_classes([*TEXTBOOK, *GENERATED, *REAL]))
def test_chi_square_on_every_data_set(lesson, data):
    assert "p = " in lesson("stop", view="chi-square", data=data).sentence


def test_the_restaurant(lesson):
    page = lesson("stop", view="chi-square")
    assert "p = 0.0357" in page.sentence and "stands" in page.sentence
    assert "under 5" in page.text and "best of many" in page.text
    assert "p = 0.2207" in page.press("Next").sentence and "stops here" in page.sentence


def test_stopping_early_loses_on_xor(lesson):
    assert "stops at the root" in lesson("stop", view="cost").sentence
