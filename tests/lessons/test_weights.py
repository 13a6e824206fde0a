"""Class weights on the pages: a sentence tells rows from weight, and the working uses the weights."""

import pytest


def test_a_grown_node_has_rows_and_weight(lesson):
    """Of Mitchell's 14 days 5 are no, so at no=3 the classes weigh 15 and 9."""
    page = lesson("grow", data="play_tennis", class_weight="no=3")
    assert "14 rows of weight 24" in page.sentence
    assert "15/24" in page.working[0]
    assert "1.4 for no" in page.choose("class-weight", "balanced").text


def test_a_class_that_the_table_lacks_is_named(lesson):
    assert "'maybe'" in lesson("grow", data="play_tennis").choose("class-weight", "maybe=2").warnings[0]


def test_pruning_weighs_the_validation_errors(lesson):
    page = lesson(
        "prune", data="heart_disease", depth=3, class_weight="present=3", method="bottom-up", step=2
    )
    assert "weighted errors" in page.sentence
    assert "error-based" not in page.controls["method"].field.options
    for line in page.working:
        *_, terms, total = line.split(" = ")
        products = (float(n) * float(w) for n, w in (term.split(" × ") for term in terms.split(" + ")))
        assert sum(products) == pytest.approx(float(total), abs=1e-3)


def test_adaboost_starts_from_the_class_weights(lesson):
    """x < 8.5 misses three light rows, of a weight of 6 × 3 + 4."""
    assert "13.6% of the weight" in lesson("boosting", data="lihang_adaboost", class_weight="1=3").sentence
    assert "0.136" in lesson("boosting", data="lihang_adaboost", class_weight="1=3", view="pick").text


def test_boosting_starts_from_the_weighted_odds(lesson):
    page = lesson("gradient", data="play_tennis", class_weight="no=3", view="xgboost")
    assert "14 rows of weight 24" in page.sentence


def test_a_smaller_sample_expects_fewer_rows(lesson):
    page = lesson("bagging", data="play_tennis", sample_share=0.5)
    assert page.working[1].endswith(f"^(7) = {1 - (13 / 14) ** 7:.3f}")
