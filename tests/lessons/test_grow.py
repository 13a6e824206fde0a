import json
import re
from xml.etree import ElementTree

import numpy as np
import pytest

from core.data.dataset import Column, Dataset
from lessons.kit.own_table import OwnTable
from lessons.kit.source import GENERATED, REAL, TEXTBOOK
from render.dot import tree_dot
from render.handout import as_latex
from render.layers import Boxes, Handle, Lines
from render.plane import Plane
from render.svg import Scene, draw_tree, tree_svg
from render.tables import Table
from render.tree_panel import TreePanel


def own_table(x, y, classes=None):
    x, y = np.array(x, dtype=float).reshape(len(y), -1), np.array(y, dtype=float)
    features = tuple(Column(f"x{f + 1}") for f in range(x.shape[1]))
    return OwnTable(Dataset("mine", features, Column("y", classes), x, y, np.arange(1, len(y) + 1)))


def table_rows(page, label):
    (table,) = [each for each in page.frame.panels(Table) if each.label == label]
    return [" ".join(re.sub(r"<[^>]+>|&nbsp;", " ", row).split()) for row in table.body]


def layers(frame, kind):
    return [layer for plane in frame.panels(Plane) for layer in plane.layers if isinstance(layer, kind)]


def test_it_opens_on_play_tennis_and_steps_to_the_end(lesson):
    page = lesson("grow")
    assert (
        page.sentence
        == "outlook separates these 14 rows best: it takes 0.247 bits off their entropy of 0.940."
    )
    assert "0.940 0.459" in page.text  # entropy and Gini
    assert r"\frac{5}{14} \times  0.971" in page.latex
    assert page.press("Next").sentence.startswith("humidity separates these 5 rows best")
    assert page.params == {"step": "2"}
    assert "5 leaves and depth 2" in page.press("Last").sentence
    assert "outlook = overcast ■ yes 4" in page.text
    assert page.press("First").params == {}


def test_no_candidate_stands_out_at_a_leaf(lesson):
    page = lesson("grow", step=2)
    assert 'class="marked"' in page.markup
    assert "make a leaf" in page.press("Next").sentence
    assert "Candidate" in page.text and 'class="marked"' not in page.markup


@pytest.mark.parametrize("data", [*TEXTBOOK, *REAL, *GENERATED])
def test_every_data_set_in_every_view(lesson, data):
    page = lesson("grow", data=data)
    assert page.press("Last").sentence.startswith("The finished tree")
    for view in list(page.controls["view"].field.options)[1:]:
        page.choose("view", view)
        assert page.sentence and not page.errors and not page.warnings


def test_a_bad_link_gives_the_default_and_a_notice(lesson):
    page = lesson("grow", data="nonsense", criterion="variance", step=99, depth="x", splits="r:9:each")
    assert len(page.warnings) == 5
    assert "step=99" in " ".join(page.warnings)
    assert page.sentence.startswith("outlook separates")
    assert page.params == {}


def test_settings_that_do_not_apply_are_not_offered(lesson):
    page = lesson("grow", criterion="gini").choose("data", "hours_played")
    assert list(page.controls["criterion"].field.options) == ["variance"]
    assert list(page.controls["algorithm"].field.options) == ["id3", "cart"]
    assert "chi-square" not in page.controls
    assert "19.572" in page.sentence and not page.warnings


def test_a_change_of_settings_starts_again_unless_at_the_end(lesson):
    assert lesson("grow", step=3).choose("algorithm", "cart").params == {"algorithm": "cart"}
    assert "7 leaves" in lesson("grow", step="last").choose("algorithm", "cart").sentence


def test_a_split_by_hand_is_priced_and_can_be_undone(lesson):
    page = lesson("grow", view="hand").choose("feature", "4")
    assert page.sentence == "Your split, wind, scores 0.048: 0.199 less than the best, outlook, at 0.247."
    assert page.press("Split here").params["splits"] == "r:4:1"
    assert "Your tree gets 14 of 14" in page.press("Let the algorithm finish").sentence
    assert "splits" not in page.press("Undo").params


def test_the_quiz_hides_scores_until_a_choice(lesson):
    page = lesson("grow", view="hand", quiz=1)
    assert "0.247" not in page.text
    assert "0.247" in page.press("Make it a leaf").sentence


def test_following_a_typed_row_with_a_missing_value(lesson):
    page = lesson("grow", view="use", values="1:?")
    # Day 1 is humid with a weak wind: sunny says no (5/14); overcast and rain say yes (9/14).
    assert "3 places at once" in page.sentence
    assert "= 0.643" in page.latex


def test_the_comparison_marks_the_first_parting(lesson):
    assert "the very same tree" in lesson("grow", view="compare").sentence
    assert "first differ at the root" in lesson("grow", view="compare", data="tan_loan").sentence


def test_locked_and_hidden_controls(lesson):
    assert lesson("grow", controls="locked").controls["data"].is_locked
    hidden = lesson("grow", controls="hidden", data="iris")
    assert "data" not in hidden.controls and "150 rows" in hidden.sentence


def test_a_link_on_an_own_table_says_that_it_needs_the_file(lesson):
    page = lesson("grow", data="own", step=2)
    assert "Load that file" in page.errors[0]
    assert page.params == {"data": "own", "step": "2"}
    assert "damaged" in lesson("grow", table="AAAA").errors[0]


def test_building_by_hand_says_when_there_is_nothing_to_judge(lesson):
    assert "already agree" in lesson("grow", view="hand", step=3).sentence
    assert "no split yet" in lesson("grow", view="hand", step="last").sentence


def test_any_candidate_shows_its_working(lesson):
    page = lesson("grow").act("candidate", 3)  # Mitchell's humidity: 7 rows at 0.985 and 7 at 0.592
    assert page.params == {"candidate": "3"}
    assert "H(children) = 7/14 × 0.9852 + 7/14 × 0.5917 = 0.788" in page.working
    assert page.working[-1].endswith("= 0.152")
    assert page.frame.within["r1"] == "branch0 branch0c0" and page.frame.within["branch0"] == "n0"
    assert page.press("Next").params == {"step": "2"}


def test_a_numeric_candidate_lists_every_threshold(lesson):
    page = lesson("grow", data="tan_loan", algorithm="cart", candidate=3)
    weighted = [float(row.split()[-2]) for row in table_rows(page, "Every threshold")]
    assert weighted == [0.4, 0.375, 0.343, 0.417, 0.4, 0.3, 0.343, 0.375, 0.4]  # Tan et al.'s table
    assert "≤ 80, scores 0.077" in page.act("threshold", 80).sentence
    assert "from 60 to under 220" in page.act("threshold", 220).warnings[0]
    assert page.params["threshold"] == "80.0"
    assert page.press("Back to the step").sentence.startswith("marital_status")


@pytest.mark.parametrize(
    "link",
    [
        {"data": "iris", "algorithm": "cart", "view": "hand", "feature": 2},
        {"data": "penguins", "algorithm": "c45", "candidate": 4},
        {"data": "auto_mpg", "step": 2, "candidate": 3},
        {"data": "glass", "view": "hand"},
    ],
)
def test_what_follows_a_drag_is_what_letting_go_gives(lesson, link):
    page = lesson("grow", **link)
    dial = page.frame.dial
    assert len(layers(page.frame, Handle)) == 3  # on the plot, the histogram and the curve
    for at in (0, len(dial.values) // 3, dial.at, len(dial.values) - 1):
        page.act(dial.action, dial.values[at])
        slots = dict(re.findall(r'data-slot="([^"]+)">([^<]*)', page.markup.replace("&gt;", ">")))
        slots["threshold"] = re.search(r'<input value="([^"]*)"[^>]*data-slot', page.markup)[1]
        assert slots | {"sentence": page.sentence} == {slot: texts[at] for slot, texts in dial.texts.items()}


def test_the_quiz_sends_no_score_with_its_dial(lesson):
    page = lesson("grow", data="iris", view="hand", quiz=1)
    assert all(slot.startswith(("label", "class", "threshold")) for slot in page.frame.dial.texts)
    page = lesson("grow", view="hand", quiz=1).act("subset", 2)
    assert "0.247" not in page.text
    assert "overcast or not, scores 0.226: 0.021 less than the best" in page.press("Split here").sentence


def test_a_node_decided_by_hand_can_be_changed(lesson):
    page = lesson("grow", view="hand", splits="r:2:each").press("Change it").act("feature", 1)
    assert page.press("Split here").sentence.startswith("Your split, outlook, scores 0.247")
    assert page.press("Undo").sentence.startswith("Your split, temperature")
    assert "Split here" in lesson("grow", view="hand", splits="r:leaf").press("Change it").frame.actions


def test_rows_fall_into_the_children_and_lie_in_them(lesson):
    frame = lesson("grow").frame
    fallen = [(flow.target, flow.dots) for flow in frame.flows]
    assert fallen == [("n1", 3), ("n1", 2), ("n2", 4), ("n3", 2), ("n3", 3)]
    assert [row for row, node in frame.within.items() if node == "n2 n2c1"] == ["r3", "r7", "r12", "r13"]


def test_a_cut_slides_from_where_the_step_before_left_it(lesson):
    page = lesson("grow", data="iris", algorithm="cart", step=2)
    (waiting,) = [layer for layer in layers(page.frame, Lines) if layer.key]
    (cut,) = [layer for layer in layers(page.press("Next").frame, Lines) if layer.key == waiting.key]
    assert (waiting.opacity, cut.opacity, cut.y[0]) == (0, 1, 1.75)
    assert all(link in page.frame.within for link in layers(page.frame, Boxes)[0].links)


@pytest.mark.parametrize("data", [*TEXTBOOK, "iris", "penguins", "auto_mpg"])
def test_the_right_guess_is_what_the_tree_does(lesson, data):
    page = lesson("grow", data=data, algorithm="cart", depth=2)
    for step in range(page.reply["steps"] - 1):
        if ask := page.go(step).frame.question:
            question = ask()
            answer = question.options[question.right[0]]
            assert "leaf" in page.sentence if answer == "None: a leaf" else answer in page.sentence
            (panel,) = [each for each in question.stage.walk() if isinstance(each, TreePanel)]
            assert panel.scene.grown == step


def test_tests_that_divide_the_rows_alike_are_no_parting(lesson):
    sentence = lesson("grow", data="penguins", algorithm="c45", view="compare").sentence
    assert "206" not in sentence and "at the root" not in sentence
    table = own_table([1, 2, 3, 6, 7, 8], [0, 0, 0, 1, 1, 1], ("a", "b"))  # C4.5 cuts at 3, the rest at 4.5
    page = lesson("grow", own=table, data="own", algorithm="c45", view="compare")
    assert "divide the rows alike" in page.sentence


def test_a_corrected_gain_is_called_so(lesson):
    page = lesson("grow", data="penguins", algorithm="c45")
    assert "Candidate Corrected gain Gain ratio flipper_length_mm ≤ 206 0.791" in page.text
    assert any(line.startswith("Corrected gain") and line.endswith("0.791") for line in page.working)


def test_a_sliver_of_a_row_keeps_its_size(lesson):
    (panel,) = lesson("grow", data="penguins", step="last").frame.panels(TreePanel)
    slivers = panel.tree.counts[(panel.tree.counts > 1e-6) & (panel.tree.counts < 0.05)]
    assert len(slivers) and all(f">{sliver:.2g}" in tree_svg(panel.tree) for sliver in slivers)


def test_printed_terms_give_the_printed_result(lesson):
    page = lesson("grow", own=own_table([1, 2], [1000.01, 1000.02]), data="own")
    assert "((1000.01 − 1000.015)² + (1000.02 − 1000.015)²)/2 = 2.5e-05" in page.working[1]
    for data in ("penguins", "auto_mpg", "heart_disease"):
        page = lesson("grow", data=data, algorithm="cart")
        for candidate in page.frame.panels(Table)[0].body[-4:]:
            gain = page.act("candidate", re.search(r'data-value="(\d+)"', candidate)[1]).frame.working[-1]
            terms = gain.steps[0].text.translate(str.maketrans("−×[]", "-*()"))
            assert eval(terms) == pytest.approx(gain.value, abs=min(0.0011, 0.11 * gain.value))


def test_every_end_of_a_row_is_listed(lesson):
    ends = table_rows(lesson("grow", view="use", values="1:?"), "Rules")
    assert [end.split()[-1] for end in ends] == ["0.357", "0.357", "0.286"]


def test_the_followed_row_stays_with_its_table(lesson):
    page = lesson("grow", data="iris", view="use").act("row", 60).act("value-3", "1.5")
    assert "predicts setosa" in page.choose("algorithm", "cart").sentence
    assert (page.params["row"], page.params["values"]) == ("60", "3:1.5")
    assert "type a number" in page.act("value-3", "long").warnings[0]
    assert not {"row", "values"} & page.choose("data", "wine").params.keys()


def test_features_that_matter_equally_are_all_named(lesson):
    table = own_table([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 2])
    page = lesson("grow", own=table, data="own", view="use", panel="importance")
    assert page.sentence.startswith("x1 and x2 matter most to this tree, equally")


def test_another_view_starts_at_its_beginning(lesson):
    assert lesson("grow", step="last", node="r.0").choose("view", "hand").params == {"view": "hand"}


def test_an_exported_tree_shows_what_waits_and_has_a_legend(lesson):
    page = lesson("grow", step=2)
    tree = page.frame.panels(TreePanel)[0].shown
    words = [
        "".join(text.itertext()) for text in ElementTree.fromstring(tree_svg(tree)).iterfind(".//{*}text")
    ]
    assert words.count("?") == tree_dot(tree).count("dashed") == 4
    assert words[-3:] == ["● no", "■ yes", "? waiting to be decided"]
    page = lesson("grow", data="iris")
    assert r"\text{\ensuremath{>} 2.45}" in as_latex(page.sentence, page.frame.working)


def test_a_compact_tree_labels_its_branches(lesson):
    tree = lesson("grow", data="tan_loan", algorithm="cart").frame.panels(TreePanel)[0].tree
    drawn = "".join(node.words for node in draw_tree(tree, Scene(compact=True)).values())
    assert ">married</text>" in drawn and "≤ 77.5</text>" in drawn


def test_a_frame_does_not_grow_with_the_depth(lesson):
    table = own_table(np.arange(400), np.arange(400) % 2, ("a", "b"))
    page = lesson("grow", own=table, data="own", step=700)
    (panel,) = page.frame.panels(TreePanel)
    drawn = draw_tree(panel.tree, panel.scene)
    assert panel.scene.focus in drawn and len(drawn) < 50
    assert next(iter(drawn)) != 0
    assert len(json.dumps(page.frame.pack().parts)) < 100_000


def test_a_tree_of_thousands_of_nodes_is_folded(lesson):
    page = lesson("grow", data="moons", size=5000, noise=1, step="last")
    (panel,) = page.frame.panels(TreePanel)
    drawn = draw_tree(panel.tree, panel.scene)
    tree = panel.tree
    assert len(tree.leaves) > 1000 and len(drawn) < 40
    folded = next(node for node, each in drawn.items() if each.below and tree.children(node)[0] not in drawn)
    assert page.act("tree-fold", folded).params["fold"].startswith("r.")


def test_a_score_and_its_shortfall_add_up_to_the_best(lesson):
    for sentence in lesson("grow", data="moons", view="hand").frame.dial.texts["sentence"]:
        score, gap, best = map(
            float, re.search(r"scores (\S+): (\S+) less .* at (\S+)\.$", sentence).groups()
        )
        assert round(round(score, 3) + gap, 3) == best
