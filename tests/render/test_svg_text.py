from hypothesis import example, given
from hypothesis import strategies as st

from render.svg_text import shortened, text_width


@given(st.lists(st.text("ab, ", max_size=40).map(lambda end: f"Torgersen, Biscoe{end}"), max_size=12))
@example(["a" * 30 + middle + "b" * 30 + end for middle in "xy" for end in "12"])
def test_different_labels_stay_different_and_short(labels):
    short = shortened(labels, 9)
    assert len({*short.values()}) == len({*labels})
    assert all(text_width(text, 1) < 14 for text in short.values())


def test_what_tells_two_labels_apart_is_kept():
    short = shortened(["Torgersen, Biscoe", "Torgersen, Dream", "Dream"], 6)
    assert short["Dream"] == "Dream"
    assert "Bis" in short["Torgersen, Biscoe"] and "Dre" in short["Torgersen, Dream"]
