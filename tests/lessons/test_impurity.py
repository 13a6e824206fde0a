import pytest


def test_it_opens_on_nine_and_five(lesson):
    page = lesson("impurity")
    assert all(f"= {value}" in page.latex for value in ("0.940", "0.459", "0.357"))


def test_the_peak_is_log2_of_the_classes(lesson):
    assert "log₂ 4 = 2 bits" in lesson("impurity", counts="3,3,3,3").sentence


def test_dealing_rows(lesson):
    page = lesson("impurity", counts="9,5", left="3,4")  # humidity in the tennis table
    assert "a gain of 0.152 bits" in page.sentence
    assert page.act("left", "1=0").params["left"] == "3,0"
    assert "from 0 to 5" in page.act("left", "1=6").warnings[0]
    assert page.act("left", "0=7").act("left", "1=1").reply["step"] == 1  # the default deal


def test_variance(lesson):
    assert (
        "from 6.5 to 0.25" in lesson("impurity", target="number", values="1,2,6,7", left="1,1,0,0").sentence
    )


def test_bad_typing_gets_a_message_and_keeps_the_values(lesson):
    page = lesson("impurity", target="number", values="1,3").choose("values", "1, two")
    assert "type 2 to 20 numbers" in page.warnings[0]
    assert "mean of 2" in page.sentence


def test_counts_can_be_typed_and_the_sliders_keep_their_end(lesson):
    page = lesson("impurity").act("count", "0=300").act("count", "0=5")
    assert "log₂ 2 = 1 bit." in page.sentence and page.markup.count('max="300"') == 2
    assert "from 0 to 1,000" in page.act("count", "0=many").warnings[0]
    assert "at least one row" in page.act("count", "0=0").act("count", "1=0").warnings[0]
    assert page.params["counts"] == "0,5"


def test_the_number_of_classes(lesson):
    assert lesson("impurity", left="3,4").choose("classes", 3).params["counts"] == "9,5,5"
    assert "classes" not in lesson("impurity", counts="0,0,4").choose("classes", 2).params


def test_the_gain_ratio_is_said_and_shown(lesson):
    page = lesson("impurity", left="6,2", measure="gain-ratio")  # wind, for which Quinlan has 0.048 / 0.985
    assert page.sentence.endswith("split information, 0.985 bits, that is a gain ratio of 0.049.")
    assert "= gain ratio 0.049" in page.text


def test_one_bit(lesson):
    assert "entropy of 1 bit," in lesson("impurity", counts="5,5,0").sentence


def test_the_last_step_does_not_carry_into_the_other_target(lesson):
    assert lesson("impurity", step="last").choose("target", "number").params == {"target": "number"}


def test_a_row_changes_sides(lesson):
    page = lesson("impurity", target="number", values="1,2,6,7", step=2).act("move", 3)
    assert page.params["left"] == "1,1,1,0" and page.frame.within["r3"] == "left"


@pytest.mark.parametrize(
    ("link", "answer"),
    [
        ({"counts": "8,0"}, "0"),
        ({"counts": "19,1"}, "Up to half its peak"),
        ({}, "Over half its peak"),
        ({"counts": "2,2,2"}, "Its peak"),
        ({"left": "3,4"}, "Right"),
        ({"counts": "8,4", "left": "4,2"}, "Neither"),
        ({"target": "number", "values": "1,2,6,9", "step": 2}, "Left"),
    ],
)
def test_the_questions(lesson, link, answer):
    question = lesson("impurity", **link).frame.question()
    assert [question.options[at] for at in question.right] == [answer]
