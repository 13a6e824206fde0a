import re

import pytest

from lessons.kit.source import GENERATED, REAL, TEXTBOOK, with_classes


def test_the_default_tree_overfits_by_the_end(lesson):
    assert lesson("stop", step="last").sentence.endswith("it overfits.")


@pytest.mark.parametrize("data", [*GENERATED, *REAL])
def test_every_data_set(lesson, data):
    page = lesson("stop", data=data, step="last")
    for rule in ("min-leaf", "min-gain"):
        assert page.choose("rule", rule).sentence.startswith("With ")
    assert page.choose("view", "cost").press("Last").sentence.startswith("Growing in full")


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
    assert "stops at the root" not in lesson("stop", view="cost", depth=0).sentence


@pytest.mark.parametrize("level", ["0.001", "0.05", "0.5"])
@pytest.mark.parametrize("data", ["restaurant", "play_tennis", "iris"])
def test_only_a_small_p_is_called_rare(lesson, data, level):
    page = lesson("stop", view="chi-square", data=data, level=level)
    for step in range(page.reply["steps"] - 1):
        p = page.go(step).frame.working[-1].value
        assert p <= 0.1 if "rarely" in page.sentence else p > 0.05
        assert ("stands" in page.sentence) == (p <= float(level)) == (page.frame.question().right == [0])


def test_the_workings_numbers_are_traced_to_the_table(lesson):
    page = lesson("stop", view="chi-square", step=2)
    traced = set(re.findall("\ue000([^\ue001]*)", "".join(line.math.latex for line in page.frame.working)))
    assert len(traced) == 9 and traced <= set(
        " ".join(re.findall(r'data-link="([^"]*)"', page.markup)).split()
    )


def test_a_click_on_a_node_goes_to_its_test(lesson):
    assert "hungry" in lesson("stop", view="chi-square", step="last").act("tree-pick", 2).sentence


@pytest.mark.parametrize("rule", ["depth", "min-leaf", "min-gain"])
@pytest.mark.parametrize("data", ["moons", "iris", "wine", "auto_mpg"])
def test_each_verdict_follows_from_the_figures(lesson, data, rule):
    page = lesson("stop", data=data, rule=rule)
    frames = [page.go(step).frame for step in range(page.reply["steps"])]
    pattern = r"has (\d+) lea.* is ([\d.e-]+)%? on training rows and ([\d.]+)"
    figures = [tuple(map(float, re.search(pattern, frame.sentence).groups())) for frame in frames]
    least = min(error for _, _, error in figures)
    best = [(leaves, training) for leaves, training, error in figures if error == least]
    for step, (frame, (leaves, training, error)) in enumerate(zip(frames, figures, strict=True)):
        if "it overfits" in frame.sentence:
            assert error > least and any(size < leaves and fit > training for size, fit in best)
        if "a larger tree does better" in frame.sentence:
            assert error > least and any(size > leaves for size, _ in best)
        if "a smaller tree's" in frame.sentence:
            assert any(size < leaves for size, _ in best)
        if "the lowest" in frame.sentence:
            assert error == least
        if step and error != figures[step - 1][2]:
            assert frame.question().right == [0 if error < figures[step - 1][2] else 2]
