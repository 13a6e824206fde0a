import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.practice.feedback import feedback, part_to_help
from core.practice.impurity import gain_ratio_of, split_problem
from core.practice.marking import is_fair, mark
from core.practice.slips import Slip
from core.practice.topics import TOPICS, problems


class Loaded:
    """Dice that give one table of counts."""

    def __init__(self, table):
        self.table = table

    def random(self):
        return 0

    def integers(self, *_):
        return np.array(self.table)


# Humidity in Mitchell's PlayTennis: H = 0.940, 0.985 and 0.592; the gain is 0.152.
HUMIDITY = split_problem(gain_ratio_of, Loaded([[3, 4], [6, 1]]))


def marks(*typed, problem=HUMIDITY):
    return mark(problem, [*typed, *[""] * (len(problem.parts) - len(typed))])


def last(*typed, problem=HUMIDITY):
    return marks(*typed, problem=problem)[problem.parts[len(typed) - 1]]


@pytest.mark.parametrize(
    "text",
    ["0.940", "0,94", ".94", ",9403", " +0.94028596 ", "47/50", "4,7 / 5", "94%", "0.94 bits", "0.941"],
)
def test_ways_to_write_a_right_answer(text):
    assert last(text).outcome == "right"


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("0.9", "close"),
        ("0.93", "close"),
        ("0.95", "close"),
        ("0.936", "close"),
        ("1", "wrong"),
        ("0.8", "wrong"),
        (" ", "blank"),
    ],
)
def test_rounding_has_its_limits(text, outcome):
    assert last(text).outcome == outcome


@pytest.mark.parametrize(
    "text", ["1/0", "nan", "inf", "1e999", "0.47*2", "2 1/2", "1,2,3", "--1", "abs(0.94)", "٠.٩٤", "9" * 500]
)
def test_anything_but_one_number_is_unreadable(text):
    assert last(text).outcome == "unreadable"


def test_slips_are_named():
    assert last("0.652").message is Slip.NATURAL_LOG
    assert last("−0,94").message is Slip.SIGN
    assert last("", "", "", "", "0.789").message is Slip.IMPURITY_FOR_GAIN


def test_rounding_carried_from_the_learners_own_answers():
    """A rounded 0.99 and a cut-off 0.591 give 0.7905."""
    assert last("", "", "", "0.7905").outcome == "close"
    assert last("0.94", "0.99", "0.591", "0.7905").outcome == "right"
    assert last("0.94", "0.99", "0.591", "0.7905", "0.1495").outcome == "right"


def test_rounding_at_every_step_without_typing_the_steps():
    """With shares of 0.86 and 0.14, the entropy of 6 and 1 comes to 0.584."""
    assert last("", "", "0.584").outcome == "right"


def test_a_right_method_on_a_wrong_value_is_told_apart():
    carried = last("0.94", "0.985", "0.3", "0.6425")
    assert (carried.outcome, carried.message) == ("follows", "The method is right, but mend H(right) first.")


def test_a_count_must_be_exact():
    (problem,) = problems("voting", 0, 1)
    votes = sum(row[1] == "A" for row in problem.table.rows)
    outcomes = [
        last(text, problem=problem).outcome for text in (f"{votes},0", f"{2 * votes}/2", f"{votes}.004")
    ]
    assert outcomes == ["right", "right", "wrong"]


def test_equal_children_hide_a_slip_so_the_problem_is_not_fair():
    assert not is_fair(HUMIDITY)


def test_feedback_follows_the_latest_answer_and_help_the_first_gap():
    parts = HUMIDITY.parts
    so_far = marks("0.652", "0.985")
    assert feedback(so_far, parts[1]) == "H(left) is right. It is 0.985. (1 of 7 right)"
    assert feedback(so_far, None).startswith("H(S): Natural log.")
    assert (part_to_help(so_far, parts[1]), part_to_help(so_far, parts[3])) == (parts[0], parts[3])
    (problem,) = problems("borda", 0, 1)
    done = mark(problem, [str(part.answer) for part in problem.parts])
    assert feedback(done, problem.parts[0]).startswith("All 8 parts are right.")


DRAWN = [problems(topic, 0, 1)[0] for topic in TOPICS]
TEXTS = st.sampled_from(["0", "1", "-1", "9" * 39, "0." + "0" * 37 + "1", ""]) | st.text(
    "0123456789.,/-% e", max_size=6
)


@pytest.mark.parametrize("problem", DRAWN, ids=TOPICS)
@given(typed=st.lists(TEXTS, min_size=12, max_size=12))
def test_any_answers_get_a_mark(problem, typed):
    assert feedback(mark(problem, typed[: len(problem.parts)]), None)
