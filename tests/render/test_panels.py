from xml.etree import ElementTree

import numpy as np
import pytest

from core.notation import formula, fraction, name, traced, worked
from render.layers import Regions, Scale
from render.mathml import formula_line
from render.parts import Parts
from render.plane import Axis, place_of

AWKWARD = ['size "in"', "<5", "R&D", "a\\", "$$$", "[x]", "<b>x</b>", "{a}_^~%#", "--", "@0", "\\text{x}"]


def parsed(line):
    return ElementTree.fromstring(str(formula_line(line)).replace("<wbr>", ""))


@pytest.mark.parametrize("text", AWKWARD)
def test_users_text_stays_text_in_a_formula(text):
    words = [each.text for each in parsed(worked(formula("vote({})", name(text)), value=1)).iter("mtext")]
    assert words == ["vote", text.replace(" ", "\u00a0")]


def test_a_trace_shows_on_the_page_alone():
    line, plain = (worked("p", fraction(top, 14), value=9 / 14) for top in (traced(9, "yes"), 9))
    assert (line.text, line.latex) == (plain.text, plain.latex)
    assert "".join(parsed(line).find(".//*[@data-link='yes']").itertext()) == "9"


def test_places_keep_their_precision_at_any_size():
    assert Scale(1e9, 1e9 + 1).places([1e9 + 0.25, np.nan]) == [2500, None]
    assert Scale(-1.7e308, 1.7e308).places([0, 1.7e308]) == [5000, 10000]
    assert Scale(0, 2, is_log=True).places(10) == [5000]


def test_ticks_are_round_and_distinct():
    assert list(Axis("x", -1.2, 1.3).ticks().values()) == ["−1", "−0.5", "0", "0.5", "1"]
    assert len(set(Axis("x", 1e9, 1e9 + 1).ticks().values())) == 6


def test_a_click_is_read_in_the_datas_units():
    assert place_of("0.25,2", Axis("x", 0, 8), Axis("y", -1, 1)) == (2, 1)


def test_regions_are_sent_as_runs_from_the_top():
    sent = Regions(np.array([[0, 0, 1], [-1, 1, 1]])).content(Scale(0, 1), Scale(0, 1), Parts())
    assert sent["starts"] == [0, 1, 3, 5]
    blank, second, first, again = (sent["inks"][fill] for fill in sent["fills"])
    assert (blank[3], first[:3], second[:3], again) == (0, [0xE6, 0x9F, 0x00], [0x56, 0xB4, 0xE9], second)
