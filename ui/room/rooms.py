"""The open rooms of this process, with their phones and answers. They live in memory alone."""

import secrets
import threading
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from time import monotonic

import numpy as np

from core import limits
from core.ensembles.by_people import Answers, Exercise
from core.errors import InputError
from lessons.common.class_ensemble import ClassAnswers
from ui.room.screens import Showing

_LETTERS, _CODE_LENGTH = "23456789ABCDEFGHJKMNPQRSTUVWXYZ", 10  # none looks like another: 49 bits
_MOST_POLLS = 100
_AWAY_SECONDS = 10  # a teacher's page attends to its room every second

Shares = tuple[float, ...]  # one for each option, adding up to 1


@dataclass(eq=False)
class Poll:
    """A question. One that `takes_shares` lets a phone spread its belief over the options."""

    options: Sequence[str]
    right: Sequence[int]
    takes_shares: bool = False
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    answers: dict[int, Shares] = field(default_factory=dict)  # by seat
    is_revealed: bool = False
    earlier: dict[int, Shares] = field(default_factory=dict)  # from the last time that it was asked

    def again(self) -> "Poll":
        return Poll(self.options, self.right, earlier=self.answers)

    def reveal(self) -> None:
        """If nobody has answered anew, the teacher has only looked back, and the tally stays."""
        self.answers, self.is_revealed = self.answers or self.earlier, True

    def take(self, seat: int, weights: object) -> None:
        """An answer must put one option first. It replaces the phone's earlier one, until the reveal."""
        if self.is_revealed or not isinstance(weights, list) or len(weights) != len(self.options):
            return
        is_sound = all(type(weight) is int and 0 <= weight <= 100 for weight in weights) and any(weights)
        if (
            is_sound
            and weights.count(max(weights)) == 1
            and (self.takes_shares or sum(map(bool, weights)) == 1)
        ):
            self.answers[seat] = tuple(weight / sum(weights) for weight in weights)

    @property
    def tally(self) -> list[int]:
        """How many put each option first."""
        firsts = [shares.index(max(shares)) for shares in list(self.answers.values())]
        return [firsts.count(option) for option in range(len(self.options))]


@dataclass(eq=False)
class ClassEnsemble:
    """A poll for each unseen row so far. The phone in seat s is member `simulated` + s."""

    exercise: Exercise
    simulated: int
    is_private: bool = False  # it is on the teacher's own table
    polls: list[Poll] = field(default_factory=list)

    @property
    def has_more(self) -> bool:
        return len(self.polls) < len(self.exercise.unseen)

    def ask_next(self) -> None:
        unseen, row = self.exercise.unseen, len(self.polls)
        poll = Poll(unseen.classes, [int(unseen.labels[row])], takes_shares=True)
        for member in range(self.simulated):
            poll.answers[member - self.simulated] = tuple(self.exercise.simulated(member, row).tolist())
        self.polls.append(poll)

    def answers(self) -> ClassAnswers:
        given, unseen = [dict(poll.answers) for poll in self.polls], self.exercise.unseen
        members = self.simulated + max((seat + 1 for own in given for seat in own), default=0)
        said = np.full((members, len(given), len(unseen.classes)), np.nan)
        for row, own in enumerate(given):
            for seat, shares in own.items():
                said[self.simulated + seat, row] = shares
        answers = Answers(said, unseen.labels[: len(given)])
        return ClassAnswers(self.exercise, answers, self.simulated, not self.polls[-1].is_revealed)


@dataclass(frozen=True)
class Programme:
    """What phones get: a lesson's screen, the class's exercise, or else just words; and perhaps a poll."""

    words: str = ""
    showing: Showing | None = None
    ensemble: ClassEnsemble | None = None
    poll: Poll | None = None
    is_private: bool = False  # it has rows of a table of the teacher's


UNSHARED = Programme("The teacher's screen is not shared just now.")


class Room:
    def __init__(self) -> None:
        self.code = "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))
        self.key = secrets.token_hex(16)  # only the teacher's browser has it
        self.attended = monotonic()
        self.programme = Programme("You are in. The teacher's screen will show here.")
        self.ending: str | None = None
        self.shared_tables: set[str] = set()  # the teacher's own that phones may see
        self.answered: Hashable = None  # the screen whose answer the teacher's player shows
        self.ensemble: ClassEnsemble | None = None
        self.listeners: dict[Callable[[], object], int] = {}  # each connection's alarm, and its seat
        self._seats: dict[str, int] = {}  # by the phone's own secret
        self._polls: dict[Hashable, Poll] = {}

    @property
    def phones(self) -> int:
        return len(set(self.listeners.copy().values()))

    def seat(self, secret: str) -> int:
        """In a full room, a newcomer takes the seat of the departed phone with the fewest answers."""
        full = InputError(f"This room is full: it takes {limits.ROOM_PHONES} phones.")
        if len(self.listeners) >= 2 * limits.ROOM_PHONES:  # a phone may have a dead connection too
            raise full
        if secret in self._seats or len(self._seats) < limits.ROOM_PHONES:
            return self._seats.setdefault(secret, len(self._seats))
        present = set(self.listeners.values())
        polls = [*self._polls.values(), *(self.ensemble.polls if self.ensemble else ())]
        departed = [other for other, seat in self._seats.items() if seat not in present]
        if not departed:
            raise full
        leaver = min(departed, key=lambda other: sum(self._seats[other] in poll.answers for poll in polls))
        seat = self._seats[secret] = self._seats.pop(leaver)
        for poll in polls:
            poll.answers.pop(seat, None)
            poll.earlier.pop(seat, None)
        return seat

    def ask(self, question: Hashable, options: Sequence[str], right: Sequence[int]) -> Poll:
        """An open question keeps its answers, and a revealed one is asked afresh."""
        poll = self._polls.get(question) or Poll(options, right)
        poll = poll.again() if poll.is_revealed else poll
        self._polls = dict(list(self._polls.items())[-_MOST_POLLS:]) | {question: poll}
        return poll

    def reveal(self, question: Hashable) -> Poll | None:
        """Only a question that has been asked has a poll."""
        if poll := self._polls.get(question):
            poll.reveal()
        return poll

    def withdraw(self) -> None:
        """Take back every table that the teacher has shared."""
        self.shared_tables.clear()
        if self.ensemble and self.ensemble.is_private:
            self.ensemble = None
        if self.programme.is_private:
            self.show(UNSHARED)

    def show(self, programme: Programme) -> None:
        if programme != self.programme:
            self.programme = programme
            self.ring()

    def ring(self) -> None:
        for alarm in list(self.listeners):
            alarm()


class Rooms:
    def __init__(self) -> None:
        self._open: dict[str, Room] = {}
        self._lock = threading.Lock()

    def open(self) -> Room:
        with self._lock:
            if len(self._open) >= limits.ROOMS:
                self._reclaim()
            room = Room()
            self._open[room.code] = room
        return room

    def find(self, code: str) -> Room | None:
        return self._open.get(code.upper())

    def close(self, room: Room, reason: str) -> None:
        self._open.pop(room.code, None)
        room.ending = reason
        room.ring()

    def _reclaim(self) -> None:
        """Close the room without phones whose teacher has been away the longest."""
        empty = [room for room in list(self._open.values()) if not room.phones]
        oldest = min(empty, key=lambda room: room.attended, default=None)
        if not oldest or monotonic() - oldest.attended < _AWAY_SECONDS:
            raise InputError(f"This server has {limits.ROOMS} rooms in use, which is its limit. Try later.")
        self.close(oldest, "This room has closed, since nobody was in it.")

    def close_idle(self) -> None:
        for room in list(self._open.values()):
            if monotonic() - room.attended > 3600 * limits.ROOM_IDLE_HOURS:
                self.close(room, "This room has closed, since its teacher has been away for long.")


ROOMS = Rooms()
