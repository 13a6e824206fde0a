import json
import re

import pytest

from lessons.kit.source import GENERATED, REAL
from render.tree_panel import TreePanel

MELONS = {"data": "watermelon_2_train", "algorithm": "id3", "features": "5,1,2,3,4,6"}


def tree_of(page):
    return page.frame.panels(TreePanel)[0].shown


def badges(page):
    return page.frame.panels(TreePanel)[0].scene.badges


def marks(page, kind):
    """The numbers of the validation rows in the strip that have this link."""
    found = re.findall(r'<i [^>]*data-link="r(\d+) ([^"]*)"', page.markup)
    return [int(number) for number, links in found if kind in links.split()]


def test_it_opens_on_a_tree_that_overfits_and_says_why_it_stops(lesson):
    page = lesson("prune")
    assert page.sentence.endswith("it overfits.")
    assert "Mended" in page.press("Next").text
    assert "every cut that is left would do harm" in page.press("Last").sentence


@pytest.mark.parametrize("data", [*REAL, "watermelon_2_train", "hours_played", *GENERATED])
def test_every_method_on_every_data_set(lesson, data):
    page = lesson("prune", data=data, step=2)
    for method in ["bottom-up", "cost-complexity", "error-based"][
        : len(page.controls["method"].field.options) - 1
    ]:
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
    assert "error-based" not in page.controls["method"].field.options
    assert "method=error-based" in page.warnings[0]


def test_cuts_by_hand_come_from_the_link(lesson):
    page = lesson("prune", view="hand", cuts="r.0,r.1", **MELONS)
    assert "Now 4 70.0% 71.4%" in page.text
    assert page.press("Undo").params["cuts"] == "r.0"


def test_twenty_splits(lesson):
    page = lesson("prune", view="compare", data="iris", step=2)
    assert page.sentence.startswith("Over 20 splits")
    assert page.text.count("±") > 20


def test_the_rows_that_a_cut_mends_light_up(lesson):
    page = lesson("prune", method="bottom-up", strict=1, step=2, **MELONS)
    assert len(marks(page, "validation")) == 7 and len(marks(page, "right")) == 3
    (mended,) = marks(page, "mended")
    assert not marks(page, "broken")
    (flow,) = page.frame.flows
    assert (flow.source, flow.target) == (page.frame.within[f"r{mended}"], f"r{mended}")


def test_frames_stay_small_with_many_rows(lesson):
    page = lesson("prune", data="moons", size=4000, noise=1, step=2)
    assert len(marks(page, "validation")) == 100 and "of the 1,000 validation rows" in page.text
    assert sum(map(len, page.frame.pack().parts.values())) < 120_000


def test_cut_or_keep_is_asked_with_no_badge_to_give_it_away(lesson):
    page, answers = lesson("prune", method="bottom-up", strict=1, reveal=1, **MELONS), []
    for _ in range(page.reply["steps"] - 2):
        question = page.press("Next").frame.question()
        assert question.text.startswith("Cut or keep") and not badges(page)
        answers.append(question.options[question.right[0]])
        assert page.sentence.startswith(answers[-1])
    assert answers.count("Cut") == 2  # as in the book
    assert lesson("prune", step="last").frame.question().right == [1]


def test_the_question_offers_raising(lesson):
    page = lesson("prune", data="penguins", algorithm="id3", method="error-based")
    while not page.press("Next").sentence.startswith("Replace"):
        pass
    question = page.frame.question()
    assert question.options[question.right[0]] == "Raise a branch"


def test_a_single_leaf_does_not_overfit(lesson):
    page = lesson("prune", depth=0)
    assert "overfits" not in page.sentence
    assert "nothing to prune" in page.press("Last").sentence


@pytest.mark.parametrize("data", REAL)
def test_a_tree_overfits_only_if_pruning_does_better(lesson, data):
    for depth in (1, 2, "none"):
        page = lesson("prune", data=data, depth=depth, strict=1)
        assert "overfits" not in page.sentence or page.reply["steps"] > 2


@pytest.mark.parametrize("data", [*REAL, "sine"])
def test_a_printed_alpha_gives_its_tree(lesson, data):
    page = lesson("prune", data=data, method="cost-complexity")
    last = page.reply["steps"] - 1
    for step in {1, last // 2, last - 1, last}:
        if printed := re.search(r"α = ([\d.e-]+)(?:, with| gives)", page.go(step).text):
            typed = lesson("prune", data=data, method="cost-complexity", alpha=printed[1], step="last")
            assert tree_of(typed).nodes == tree_of(page).nodes
        else:
            assert "by only 0 for" in page.sentence


def test_badges_show_what_the_method_goes_by(lesson):
    page = lesson("prune", data="glass", method="cost-complexity", step=4)
    weakest = {node: text for node, (text, tone) in badges(page).items() if tone == 1}
    focus = page.press("Next").frame.panels(TreePanel)[0].scene.focus
    assert float(weakest[focus]) == pytest.approx(page.frame.working[-1].value, rel=0.05)
    page = lesson("prune", algorithm="c45", method="error-based", step=2)
    leaf, subtree = (line.value for line in page.frame.working[1:3])
    text, tone = badges(page)[page.frame.panels(TreePanel)[0].scene.focus]
    assert tone == -1 and -float(text[1:]) == pytest.approx(subtree - leaf, abs=0.06)


def test_undo_takes_back_a_restoring(lesson):
    page = lesson("prune", view="hand").act("tree-pick", 1).act("tree-pick", 2)
    assert tree_of(page).nodes == 3
    assert (
        "brings back 28 nodes. It mends 3 validation rows and breaks 9" in page.act("tree-pick", 1).sentence
    )
    assert tree_of(page.press("Undo")).nodes == 3
    assert tree_of(page.press("Restore all")).nodes == 55
    assert page.press("Undo").params["cuts"] == "r.0,r.1"


def test_cuts_outlast_a_method_but_not_another_tree(lesson):
    page = lesson("prune", view="hand", cuts="r.0").choose("view", "steps")
    page.choose("method", "error-based").choose("confidence", 0.1).press("Next").choose("view", "hand")
    assert tree_of(page).nodes == 27
    assert "cuts" not in page.choose("algorithm", "id3").params


def test_a_click_after_raising_goes_on_from_the_raised_tree(lesson):
    page = lesson("prune", data="penguins", algorithm="id3", method="error-based", step="last")
    pruned = tree_of(page)
    node = int(pruned.internal[-1])
    assert tree_of(page.act("tree-pick", node)).nodes == pruned.nodes - pruned.size[node] + 1
    assert tree_of(lesson("prune", **page.params)).nodes == tree_of(page).nodes
    assert tree_of(page.press("Undo")).nodes == pruned.nodes
    assert page.sentence.startswith(f"“Error-based” has left {pruned.nodes} of")


def test_cuts_that_arrive_together_all_count(lesson):
    page = lesson("prune")
    clicks = [{"number": n, "name": "tree-pick", "value": str(node)} for n, node in enumerate((3, 5, 6), 1)]
    page.playback.take({"player": "a", "actions": clicks, "wanted": []})
    assert page.params["cuts"] == "r.0.0,r.1.0,r.1.1"


@pytest.mark.parametrize("cuts", ["r.9", "x", "-", "none:1:0", "bottom-up:999:0", "error-based:1:7", "a:b"])
def test_impossible_cuts_get_a_notice(lesson, cuts):
    page = lesson("prune", view="hand", cuts=cuts)
    assert "is not possible" in page.warnings[0] and tree_of(page).nodes == 55


@pytest.mark.parametrize("data", ["iris", "wine", "penguins", "glass", "xor"])
def test_a_method_leads_only_if_none_ties(lesson, data):
    page = lesson("prune", view="compare", data=data)
    scores = [float(score) for score in re.findall(r"% ([\d.]+)% [\d.]+%", page.text)]
    tied = scores.count(max(scores))
    assert len(scores) == 10 and page.markup.count('class="marked"') == tied
    assert (" leads " in page.sentence) == (tied == 1)
    assert ("all 10 methods tie" in page.sentence) == (tied == 10)


def test_one_split_does_not_wait_for_twenty(lesson):
    reply = lesson("prune", view="compare", data="iris").playback.reply()
    assert list(json.loads(reply)["frames"]) == ["0"]


def test_a_strong_link_is_not_called_slight(lesson):
    page = lesson("prune", data="iris", method="cost-complexity", step=2)
    assert "by only 0.0" in page.sentence
    assert "by 0.3" in page.go(page.reply["steps"] - 2).sentence  # the root's, at half of its Gini
