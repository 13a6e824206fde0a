"""A teacher and phones make random moves. The test keeps its own account of what the room has been shown."""

import json
import random
from dataclasses import replace

import pytest

from core.data import catalog
from lessons.kit.own_table import OwnTable, pack
from lessons.kit.playback import Playback
from lessons.kit.screen import Visitor
from ui.room import teacher
from ui.room.phones import Phone
from ui.room.rooms import Rooms


def marked(mark):
    """A table that is known by its target's classes, wherever they show."""
    data = catalog.load("play_tennis")
    return OwnTable(replace(data, target=replace(data.target, categories=(f"{mark}-no", f"{mark}-yes"))))


TABLES = {mark: marked(mark) for mark in ("first", "second", "linked")}
LINK = pack(TABLES["linked"])
SCREENS = [  # each with the table that it is really on
    ({"data": "play_tennis"}, None),
    ({"data": "restaurant"}, None),
    ({"data": "play_tennis", "table": LINK}, None),
    ({"data": "own"}, "own"),
    ({"data": "link", "table": LINK}, "linked"),
    ({"data": "irs", "table": LINK}, "linked"),
    ({"table": LINK, "tour": "trees"}, "linked"),
]


class Lecture:
    def __init__(self, rng):
        self.rng, self.room, self.visitor = rng, Rooms().open(), Visitor(TABLES["first"])
        self.phones = [Phone(None, self.room, self.room.seat(secret)) for secret in "ab"]
        self.own, self.is_asking, self.allowed, self.shown = "first", False, set(), set()
        self.place = None
        self.open()

    def open(self):
        self.params, self.on = self.rng.choice(SCREENS)
        self.step = 0
        self.rerun()

    def rerun(self):
        params = self.params | {"step": str(self.step + 1), "reveal": str(int(self.is_asking))}
        self.playback = Playback("grow", params, self.visitor)
        self.playback.prepare()
        if self.place != (place := (self.playback.run_name, self.step)):  # as the player does
            self.place, self.is_answered = place, False

    @property
    def table(self):
        return self.own if self.on == "own" else self.on

    def tell(self, is_answered):
        self.place, self.is_answered = (self.playback.run_name, self.step), is_answered
        request = {"answered": self.step if is_answered else None, "run": self.playback.run_name}
        teacher.hear_beat(self.playback, request)

    def go(self):
        self.step = self.rng.randrange(4)
        self.playback.act("step", str(self.step))
        self.tell(self.rng.random() < 0.3)

    def reveal(self):
        self.tell(True)

    def back_to_the_question(self):
        self.tell(False)

    def ask_or_stop(self):
        self.is_asking = not self.is_asking
        self.rerun()

    def share(self):
        if table := teacher.unshared_table(self.room, self.playback.screen):
            self.room.shared_tables.add(table)
            self.allowed.add(self.table)

    def upload(self):
        self.own = "second" if self.own == "first" else "first"
        self.visitor.table = TABLES[self.own]
        self.rerun()

    def forget(self):
        self.room.withdraw()
        self.allowed.clear()
        self.check_tables()  # before the teacher's page has run again

    def look_back(self):
        self.rng.choice(self.phones).take(json.dumps({"look": self.rng.choice([None, 0, 1, 2, 3])}))

    def vote(self):
        if poll := self.room.programme.poll:
            phone, answer = self.rng.choice(self.phones), [1] + [0] * (len(poll.options) - 1)
            phone.take(json.dumps({"poll": poll.id, "answer": answer}))
            assert json.loads(phone.news())["poll"]["mine"] or not self.is_open

    @property
    def is_open(self):
        return bool(self.is_asking and not self.is_answered and self.playback.frame().question)

    def heard(self):
        for phone in self.phones:
            phone.sent = ""
            yield phone.news()

    def check_tables(self):
        for text in self.heard():
            assert not [mark for mark in TABLES if f"{mark}-" in text and mark not in self.allowed]

    def check(self):
        teacher.lead(self.room, self.playback)
        self.check_tables()
        if self.table and self.table not in self.allowed:
            return
        screen = self.table or self.params["data"]
        if not self.is_open:
            self.shown.add((screen, self.step))
        for news in map(json.loads, self.heard()):
            step = news["screen"]["step"]
            assert news["live"] == self.step >= step
            answer = self.playback.run.view.frame(self.playback.run.settings, step, self.playback.screen)
            packed = json.loads(answer.pack().text)
            has_answer = news["screen"]["frames"][str(step)]["sentence"] == packed["sentence"]
            assert (screen, step) in self.shown or not has_answer
            if step == self.step:
                assert has_answer != self.is_open
            if self.is_open and news["poll"]:
                assert news["poll"].keys().isdisjoint({"right", "tally"})


MOVES = [
    Lecture.open, Lecture.go, Lecture.go, Lecture.reveal, Lecture.back_to_the_question, Lecture.ask_or_stop,
    Lecture.share, Lecture.share, Lecture.upload, Lecture.forget, Lecture.look_back, Lecture.vote,
]  # fmt: skip


@pytest.mark.parametrize("seed", range(8))
def test_no_phone_hears_an_answer_before_its_reveal_or_a_table_that_is_not_shared(seed, monkeypatch):
    lecture = Lecture(random.Random(seed))
    monkeypatch.setattr(teacher, "own_room", lambda: lecture.room)
    for _ in range(80):
        lecture.check()
        lecture.rng.choice(MOVES)(lecture)
