"""What a lesson shows first, and what it keeps when the visitor moves on."""

import subprocess
import sys

from lessons.contents import lesson_named
from render.tree_panel import TreePanel


def test_combine_opens_on_three_winners_and_takes_its_row_on_to_all_ten_rules(lesson):
    page = lesson("combine", **lesson_named("combine").opening)
    assert all(words in page.sentence for words in ("vote gives cat", "Sum gives fox", "count gives dog"))
    assert page.go(2).working[-1].endswith("0.25 + 0.25 + 0.4 + 0.8 = 1.7")
    page.act("type", "cell:3:0=0.9").press("All ten rules")
    assert page.reply["steps"] == 11 and 'value="fox"' in page.markup and 'value="0.9"' in page.markup


def test_combine_and_its_trained_pool_open_without_scikit_learn():
    program = """if True:
        import sys
        sys.modules["sklearn"] = None
        from lessons.combine import LESSON, TRAINED_POOL
        from lessons.export import opened
        for params in (LESSON.opening, TRAINED_POOL):
            opened("combine", params).frame().pack()
    """
    subprocess.run([sys.executable, "-c", program], check=True)


def test_prune_opens_on_a_small_tree_and_a_link_keeps_its_own(lesson):
    def nodes(**params):
        return lesson("prune", **params).frame.panels(TreePanel)[0].tree.nodes

    assert nodes(**lesson_named("prune").opening) < 20
    assert nodes(method="reduced-error") == 55


def test_stop_spoils_no_labels_of_real_data_that_is_picked(lesson):
    picked = lesson("stop").choose("data", "iris")
    assert picked.params["label-noise"] == "0" and "wrong target" not in picked.text
    assert "20%" in picked.choose("label-noise", 20).text
    assert "20% of the rows" in lesson("stop", data="iris").go(1).text


def test_another_view_of_stop_starts_at_its_first_step(lesson):
    assert lesson("stop", step="last").choose("view", "cost").reply["step"] == 0


def test_the_forest_lists_the_rows_that_can_be_followed(lesson):
    page = lesson("bagging", view="forest", data="congress_votes", row=249)
    assert '<option value="249" selected="">249: republican' in page.markup
    assert page.markup.count("<option") > 100


def test_parts_of_rows_are_explained_where_they_show(lesson):
    def is_explained(name, **params):
        return "Parts of rows" in "".join(lesson(name, **params).frame.pack().parts.values())

    assert is_explained("grow", data="penguins", algorithm="cart", step="last")
    assert not is_explained("grow", data="iris", algorithm="cart", step="last")
    assert not is_explained("boosting", data="sine", depth=2, step=3, below="tree")
    assert not is_explained("boosting", data="iris", depth=2, step=3, below="tree")
