"""Where a learner stands in the course, and what comes next."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import NamedTuple
from urllib.parse import parse_qsl

from core import limits
from core.practice.units import CheckQuestion, Unit, number_of, unit_with_topic, unit_with_tour, units
from lessons.kit.progress import Deed, Progress
from lessons.kit.screen import CHALLENGE, Address, Visitor
from lessons.kit.touring import Stop
from lessons.walkthrough import tours

STREAK = 3  # fresh problems in a row, with no slip and no help, that master a topic
# How a go at a problem ends. It is MENDED if it was finished after it had been MISSED.
CLEAN, MISSED, MENDED = "clean", "missed", "mended"
RIGHT, WRONG = "right", "wrong"


class ProblemId(NamedTuple):
    topic: str
    seed: int
    number: int  # from 1

    @property
    def name(self) -> str:
        return "/".join(map(str, self))

    @property
    def address(self) -> Address:
        return "practice", {"topic": self.topic, "seed": str(self.seed), "step": str(self.number)}


@dataclass(frozen=True)
class Mastery:
    """Of one topic. `outcomes` has those of each problem, in the order in which the problems were met."""

    topic: str
    outcomes: dict[ProblemId, list[str]]
    latest: ProblemId | None

    @property
    def streak(self) -> int:
        """Once it reaches STREAK, it stays there."""
        run = 0
        for first, *_ in self.outcomes.values():
            run = run + 1 if first == CLEAN else 0
            if run == STREAK:
                break
        return run

    @property
    def solved(self) -> int:
        return sum(set(own) != {MISSED} for own in self.outcomes.values())

    @property
    def missed(self) -> list[ProblemId]:
        return [problem for problem, own in self.outcomes.items() if CLEAN not in own]

    def next_problem(self, besides: ProblemId | None = None) -> ProblemId:
        """A missed one comes back after a fresh one, by when its answers are forgotten."""
        is_due = self.latest in self.outcomes and len(self.outcomes[self.latest]) == 1
        due = [problem for problem in self.missed if is_due and problem not in (self.latest, besides)]
        every = (ProblemId(self.topic, at // limits.PROBLEMS, at % limits.PROBLEMS + 1) for at in count())
        return due[0] if due else next(one for one in every if one not in self.outcomes and one != besides)


class Task(NamedTuple):
    """One of the four things that a unit asks for."""

    unit: Unit
    kind: str
    address: Address
    is_done: bool


@dataclass(frozen=True)
class Standing:
    """It is hashable, to be among the settings of a frame that shows it."""

    deeds: frozenset[Deed] = frozenset()

    @classmethod
    def of(cls, visitor: Visitor) -> "Standing":
        return cls(visitor.record(Progress).deeds)

    @cached_property
    def _in_order(self) -> list[Deed]:
        return sorted(self.deeds)

    def outcomes(self, kind: str, name: str) -> list[str]:
        return [deed.outcome for deed in self._in_order if (deed.kind, deed.name) == (kind, name)]

    def answers(self, unit: Unit, question: CheckQuestion) -> list[str]:
        return self.outcomes("check", question_name(unit, question))

    def open_questions(self, unit: Unit) -> list[int]:
        return [at for at, question in enumerate(unit.questions) if RIGHT not in self.answers(unit, question)]

    def mastery(self, topic: str) -> Mastery:
        outcomes: dict[ProblemId, list[str]] = {}
        latest = None
        for deed in self._in_order:
            if deed.kind == "practice" and (problem := _problem(deed.name)) and problem.topic == topic:
                outcomes.setdefault(latest := problem, []).append(deed.outcome)
        return Mastery(topic, outcomes, latest)

    def tasks(self, unit: Unit) -> list[Task]:
        left, topics = self.open_questions(unit), [self.mastery(topic) for topic in unit.practice]
        step = {"step": str(left[0] + 1)} if left and left[0] else {}
        return [
            Task(unit, "tour", tour_address(unit.tour), bool(self.outcomes("tour", unit.tour))),
            Task(unit, "challenge", challenge_address(unit), bool(self.outcomes("challenge", unit.name))),
            Task(unit, "check", ("check", {"unit": unit.name} | step), not left),
            Task(unit, "practice", topics[0].next_problem().address, any(each.solved for each in topics)),
        ]

    def next_task(self, unit: Unit) -> Task | None:
        return next((task for task in self.tasks(unit) if not task.is_done), None)

    @property
    def to_continue(self) -> Task | None:
        """In the unit last worked on or, if that is finished, in the next that is not."""
        latest = next(filter(None, map(_unit_of, reversed(self._in_order))), None)
        every, start = list(units().values()), number_of(latest) - 1 if latest else 0
        return next(filter(None, map(self.next_task, every[start:] + every[:start])), None)


def question_name(unit: Unit, question: CheckQuestion) -> str:
    return f"{unit.name}/{question.name}"


def address_of(link: str) -> Address:
    page, _, query = link.partition("?")
    return page, dict(parse_qsl(query))


def challenge_address(unit: Unit) -> Address:
    page, params = address_of(unit.challenge.link)
    return page, params | {CHALLENGE.name: unit.name}


def tour_address(name: str) -> Address:
    return Stop(name, tours()[name]).address


def _problem(name: str) -> ProblemId | None:
    found = re.fullmatch(r"([a-z-]+)/([0-9]{1,10})/([0-9]{1,2})", name)
    problem = found and ProblemId(found[1], int(found[2]), int(found[3]))
    return (
        problem if problem and problem.seed <= limits.SEED and 0 < problem.number <= limits.PROBLEMS else None
    )


def _unit_of(deed: Deed) -> Unit | None:
    find = {"tour": unit_with_tour, "practice": unit_with_topic}.get(deed.kind, units().get)
    return find(deed.name.partition("/")[0])
