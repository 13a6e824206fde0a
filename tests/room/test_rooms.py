import pickle

import numpy as np
import pytest

from core import limits
from core.data import catalog
from core.ensembles.by_people import Answers, set_exercise
from core.ensembles.combiners import RULES
from core.errors import InputError
from lessons.combine.class_wording import standings_sentence
from lessons.common.class_ensemble import CLASS, student_frame
from lessons.export import link_file
from lessons.kit.playback import Playback
from lessons.kit.screen import Visitor
from ui.room import rooms, teacher
from ui.room.rooms import ClassEnsemble, Poll, Rooms

A, B, ABSENT = [1, 0], [0, 1], [np.nan, np.nan]


def test_a_phone_has_one_answer_and_none_after_the_reveal():
    poll = Poll(["cut", "keep"], [0])
    for seat, weights in [
        (0, [1, 0]),
        (0, [0, 1]),
        (1, [0, 1]),
        (2, [1, 1]),
        (3, [0, 0]),
        (4, [1]),
        (5, "ab"),
    ]:
        poll.take(seat, weights)
    poll.is_revealed = True
    poll.take(1, [1, 0])
    assert poll.tally == [0, 2]


def test_rooms_and_seats_are_limited_and_an_idle_room_closes(monkeypatch):
    every = Rooms()
    opened = [every.open() for _ in range(limits.ROOMS)]
    with pytest.raises(InputError, match="its limit"):
        every.open()
    room = opened[0]
    assert [room.seat(str(n)) for n in range(limits.ROOM_PHONES)][-1] == limits.ROOM_PHONES - 1
    assert room.seat("7") == 7
    room.listeners = {(lambda: None): seat for seat in range(limits.ROOM_PHONES)}
    with pytest.raises(InputError, match="full"):
        room.seat("one more")
    later = rooms.monotonic() + 3600 * limits.ROOM_IDLE_HOURS + 1
    monkeypatch.setattr(rooms, "monotonic", lambda: later)
    opened[1].attended = later
    every.close_idle()
    assert every.find(room.code) is None and "away" in room.ending
    assert every.find(opened[1].code.lower()) is opened[1]


def test_an_empty_room_and_a_departed_phones_seat_are_reclaimed_at_the_limit(monkeypatch):
    every = Rooms()
    used, empty, *_ = [every.open() for _ in range(limits.ROOMS)]
    seats = [used.seat(str(n)) for n in range(limits.ROOM_PHONES)]
    used.listeners[lambda: None] = seats[0]
    poll = used.ask("which", ["a", "b"], [0])
    poll.take(seats[1], A)
    assert used.seat("late") == seats[2] and poll.tally == [1, 0]
    later = rooms.monotonic() + 60
    monkeypatch.setattr(rooms, "monotonic", lambda: later)
    assert every.open() and every.find(used.code) and not every.find(empty.code)


def test_a_revealed_question_is_asked_afresh_and_a_look_back_keeps_its_tally():
    room = Rooms().open()
    room.ask("which", ["a", "b"], [0]).take(0, A)
    assert room.reveal("which").tally == [1, 0]
    assert room.ask("which", ["a", "b"], [0]).tally == [0, 0]
    assert room.reveal("which").tally == [1, 0]
    room.ask("which", ["a", "b"], [0]).take(1, B)
    assert room.reveal("which").tally == [0, 1]
    assert room.reveal("never asked") is None


def test_probabilities_with_no_favourite_are_no_vote():
    poll = Poll(["a", "b", "c"], [0], takes_shares=True)
    for seat, weights in enumerate([[50, 50, 50], [40, 40, 20], [30, 30, 40]]):
        poll.take(seat, weights)
    assert poll.tally == [0, 0, 1]


def test_three_who_each_miss_another_row_vote_without_a_mistake():
    answers = Answers(
        np.array([[B, A, A], [A, B, A], [A, A, B], [A, ABSENT, ABSENT]], float), np.zeros(3, int)
    )
    right = dict(zip(RULES, answers.rules_right.tolist(), strict=True))
    assert right["majority"] == [True] * 3 and right["product"] == [False] * 3
    assert (answers.mean_accuracy, answers.best_accuracy) == pytest.approx((7 / 10, 2 / 3))
    assert answers.likeness == pytest.approx(np.corrcoef([0, 1, 1], [1, 0, 1])[0, 1])
    assert answers.outputs(2).weights == pytest.approx([2 / 4, 2 / 4, 3 / 4])  # (right + 1) / (answered + 2)
    assert "100% right, against 70% for the average member and 67% for the best" in standings_sentence(
        answers
    )


@pytest.mark.parametrize("name", ["penguins", "congress_votes", "glass", "play_tennis"])
def test_each_student_has_a_sample_without_the_unseen_rows(name):
    exercise = set_exercise(catalog.load(name), 3)
    first, second = (exercise.sample(member).row_numbers.tolist() for member in (0, 1))
    assert first != second and not {*first, *second} & {*exercise.unseen.row_numbers.tolist()}
    assert student_frame(exercise, 1, 0).pack().text.count("student 2") == 1


def test_a_number_to_predict_is_refused():
    with pytest.raises(InputError, match="classes"):
        set_exercise(catalog.load("auto_mpg"), 0)


def test_the_class_is_combined_and_its_open_row_keeps_its_secret():
    ensemble = ClassEnsemble(set_exercise(catalog.load("iris"), 0), simulated=2)
    ensemble.ask_next()
    ensemble.polls[0].take(0, [10, 30, 60])

    def sentence(step):
        visitor = Visitor(memory={CLASS: ensemble.answers()})
        frame = Playback("combine", {"view": CLASS, "step": step}, visitor).frame()
        frame.pack(reveals=True)
        return frame.sentence

    truth = ensemble.exercise.unseen.classes[ensemble.exercise.unseen.labels[0]]
    assert "3 members (2 simulated) answered" in sentence("1") and f" is {truth};" not in sentence("1")
    assert sentence("last").startswith("Once a row")
    ensemble.polls[0].is_revealed = True
    assert f" is {truth};" in sentence("1")
    assert sentence("last").startswith("Over 1 row, ")
    memory = pickle.loads(pickle.dumps({CLASS: ensemble.answers()}))
    assert "<html" in link_file("combine", {"view": CLASS}, None, memory, print)


def test_a_word_from_before_the_question_does_not_reveal_it(monkeypatch):
    room, playback = Rooms().open(), Playback("grow", {"reveal": "1"})
    monkeypatch.setattr(teacher, "own_room", lambda: room)
    for run, is_out in ((Playback("grow", {}).run_name, False), (playback.run_name, True)):
        teacher.hear_beat(playback, {"answered": 0, "run": run})
        teacher.lead(room, playback)
        assert room.programme.poll.is_revealed == is_out
        assert ("0.247" in room.programme.showing.reply()) == is_out


def test_the_same_words_on_other_settings_are_a_new_question():
    room, asked = Rooms().open(), {"view": "profile", "step": "4", "reveal": "1"}
    polls = []
    for more in ({}, {"projector": "1"}, {"laplace": "1"}):
        teacher.lead(room, playback := Playback("combine", asked | more))
        polls.append(room.programme.poll)
    assert polls[0] is polls[1] is not polls[2]
    assert teacher.beat_led(room, playback) == f"{playback.run_name}/3/asking"
    playback.act("step", "4")
    assert not teacher.beat_led(room, playback)
