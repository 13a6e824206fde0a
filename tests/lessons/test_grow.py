import pytest

from ui.source import GENERATED, REAL, TEXTBOOK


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
    assert "IF outlook = overcast THEN play = yes" in page.text
    assert page.press("First").params == {}


def test_no_candidate_stands_out_at_a_leaf(lesson):
    page = lesson("grow", step=2)
    assert 'class="marked"' in "".join(page.markup)
    assert "make a leaf" in page.press("Next").sentence
    assert "Candidate" in page.text and 'class="marked"' not in "".join(page.markup)


@pytest.mark.parametrize("data", [*TEXTBOOK, *REAL, *GENERATED])
def test_every_data_set_in_every_view(lesson, data):
    page = lesson("grow", data=data)
    assert page.press("Last").sentence.startswith("The finished tree")
    for view in page.app.radio(key="grow-view").options[1:]:
        page.choose("view", {"Choose": "hand", "Compar": "compare", "Use th": "use"}[view[:6]])
        assert page.sentence and not page.errors and not page.warnings


def test_a_bad_link_gives_the_default_and_a_notice(lesson):
    page = lesson("grow", data="nonsense", criterion="variance", step=99, depth="x", splits="r:9:each")
    assert len(page.warnings) == 5
    assert "step=99" in " ".join(page.warnings)
    assert page.sentence.startswith("outlook separates")
    assert page.params == {}


def test_settings_that_do_not_apply_are_not_offered(lesson):
    page = lesson("grow", criterion="gini").choose("data", "hours_played")
    assert page.widget("criterion").options == ["Variance"]
    assert page.widget("algorithm").options == ["ID3", "CART"]
    assert "Chi-square level" not in [box.label for box in page.app.number_input]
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
    assert "first part at the root" in lesson("grow", view="compare", data="tan_loan").sentence


def test_locked_and_hidden_controls(lesson):
    assert lesson("grow", controls="locked").widget("data").disabled
    hidden = lesson("grow", controls="hidden", data="iris")
    assert not hidden.app.selectbox and "150 rows" in hidden.sentence


def test_a_link_on_an_own_table_says_that_it_needs_the_file(lesson):
    page = lesson("grow", data="own", step=2)
    assert "Load that file" in page.errors[0]
    assert page.params == {"data": "own", "step": "2"}
    assert "damaged" in lesson("grow", table="AAAA").errors[0]


def test_building_by_hand_says_when_there_is_nothing_to_judge(lesson):
    assert "already agree" in lesson("grow", view="hand", step=3).sentence
    assert "no split yet" in lesson("grow", view="hand", step="last").sentence
