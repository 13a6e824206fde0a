"""The guided tours, read as by someone who knows nothing."""

import html
import re
from dataclasses import dataclass
from functools import cache

import pytest

from lessons.captions import ANSWER, caption, new_terms, note_parts, tours_before
from lessons.kit.playback import Playback
from lessons.kit.screen import REVEAL, Visitor
from lessons.walkthrough import Slide, Walkthrough, tours
from render.frame import Question, Tabs, Text, Working
from render.glossary import terms_in
from render.tables import Table

NUMBER = re.compile(r"(?<![\w.])\d+(?:\.\d+)?%?")
MARKED_CLASS = re.compile(r"([●■▲◆])\s([A-Za-z]\w*)")
VERBS = ("Cut", "Keep")  # a note cannot help using the verb that its question is about
EVERY_TOUR = pytest.mark.parametrize("name", tours())


def words(panel, with_working=True):
    """What shows without a click: of tabs, only the first."""
    if isinstance(panel, Text | Table):
        markup = re.sub(r'<input[^>]* value="([^"]*)"[^>]*>', r" \1 ", str(panel.markup))
        return html.unescape(re.sub(r"<[^>]+>", " ", markup.replace("</span>&nbsp;", "\xa0")))
    if isinstance(panel, Working):
        return " ".join(getattr(line, "text", "") for line in panel.lines if with_working)
    shown = panel.children[:1] if isinstance(panel, Tabs) else panel.children
    return " ".join(words(child, with_working) for child in shown)


@dataclass(frozen=True)
class Seen:
    """A screen's words when its note first shows, when its answer does, and in the end."""

    question: Question | None
    first: str
    answered: str
    whole: str


@cache
def seen(slide):
    playback = Playback(slide.page, slide.settings, Visitor(slide.table))
    reply, frame = playback.whole_reply([playback.step]), playback.frame()
    assert not (playback.failure or playback.screen.notices or "sw-failure" in reply), slide.title
    assert playback.screen.params.keys() >= slide.settings.keys() - {"step"}, slide.title
    whole = f"{frame.sentence} {words(frame.stage)}"
    if not playback.screen[REVEAL]:
        return Seen(None, whole, whole, whole)
    question = frame.question()
    first = f"{question.text} {words(question.stage)}"
    return Seen(question, first, f"{frame.sentence} {words(frame.stage, with_working=False)}", whole)


def test_the_first_tour_begins_with_a_table_and_one_prediction():
    name, tour = next(iter(tours().items()))
    table, prediction = (seen(slide).whole for slide in tour.slides[:2])
    assert name == "first-tree" and table.count("sunny") == 5
    assert prediction.startswith("The tree predicts no for this row")
    assert "entropy" not in " ".join(slide.note + seen(slide).whole for slide in tour.slides[:4]).lower()


def test_the_released_tours_keep_their_subjects():
    subjects = {
        "first-tree": "entropy", "overfitting": "overfit", "ensembles": "bagging", "combining": "Borda",
        "id-column": "gain ratio", "xor": "XOR", "one-row": "Another tree", "noisy-boosting": "wrong labels",
        "veto": "veto",
    }  # fmt: skip
    for name, subject in subjects.items():
        assert any(subject in slide.title + slide.note for slide in tours()[name].slides), name


@EVERY_TOUR
def test_every_number_in_a_note_is_on_its_screen_when_it_is_read(name):
    absent = []
    for slide in tours()[name].slides:
        (lead, answer), screen = note_parts(slide), seen(slide)
        for said, shown in ((f"{slide.title} {lead}", screen.first), (answer, screen.answered)):
            absent += [(slide.title, n) for n in set(NUMBER.findall(said)) - set(NUMBER.findall(shown))]
    assert not absent


@EVERY_TOUR
def test_a_question_has_a_place_to_answer_and_is_not_given_away(name):
    for slide in tours()[name].slides:
        (lead, answer), question = note_parts(slide), seen(slide).question
        assert bool(answer) == bool(question), slide.title
        if question is None:
            assert "?" not in slide.title + lead, slide.title
            continue
        assert len(question.options) > 1 and question.right, slide.title
        for right in question.right:
            if (option := question.options[right]) not in VERBS:
                assert not re.search(rf"(?i)\b{re.escape(option)}\b", f"{slide.title} {lead}"), slide.title


@EVERY_TOUR
def test_no_screen_uses_a_term_before_a_note_has_brought_it_in(name):
    taught = {term for tour in tours_before(name) for slide in tour.slides for term in new_terms()[slide]}
    untaught = []
    for slide in tours()[name].slides:
        new, screen = new_terms()[slide], seen(slide)
        assert len(new) <= 3, slide.title
        early = taught | set(terms_in(f"{slide.title} {note_parts(slide)[0]}"))
        taught.update(new)
        for shown, known in ((screen.first, early), (f"{slide.note} {screen.whole}", taught)):
            untaught += [(slide.title, term) for term in terms_in(shown) if term not in known]
    assert not untaught


@EVERY_TOUR
def test_a_class_keeps_its_marker_and_so_its_colour(name):
    markers = {}
    for slide in tours()[name].slides:
        for marker, label in re.findall(MARKED_CLASS, f"{slide.note} {seen(slide).whole}"):
            assert markers.setdefault(label, marker) == marker, (slide.title, label)
    assert markers


def test_the_first_tours_counts_are_the_tennis_tables():
    """Mitchell's table 3.2, as no and yes: the overcast days, all of them, and those of high humidity."""
    typed = {slide.title: slide.settings for slide in tours()["first-tree"].slides}
    assert typed["To compare splits, we need a number."]["counts"] == "0,4"
    assert typed["Our 14 days."]["counts"] == "5,9"
    assert typed["Split the days by humidity."].items() >= {("counts", "5,9"), ("left", "4,3")}


def test_a_caption_holds_back_its_answer_and_keeps_text_as_text():
    slide = Slide("grow", {}, "<i>", f"Which? {ANSWER} <b>this</b>")
    shown = caption(Walkthrough("w", (slide,)), 0)
    assert "1/1 · &lt;i&gt;</b> Which? " in shown
    assert '<span class="sw-after-guess">Answer: &lt;b&gt;this&lt;/b&gt;</span>' in shown
