"""How answers and help count towards mastering a topic, and where the learner goes next."""

from dataclasses import dataclass

from markupsafe import Markup

from core.practice.marking import Outcome, mark
from core.practice.problem import Problem
from core.practice.units import unit_with_topic
from lessons.common.way_on import link_to, mastery_text
from lessons.kit.progress import Progress
from lessons.kit.screen import Screen
from lessons.kit.standing import CLEAN, MENDED, MISSED, ProblemId, Standing
from lessons.practice.answers import HELP, answer_fields
from lessons.practice.settings import PracticeSetup
from render.frame import Handler
from render.markup import fine_print, invitation, link, tag

_MISSES: set[Outcome] = {"slip", "follows", "wrong"}  # too few decimals, or a typing error, is none


@dataclass(frozen=True)
class Practising:
    problems: PracticeSetup
    standing: Standing

    @property
    def is_public(self) -> bool:
        return self.problems.is_public and not self.standing.deeds

    def problem_id(self, step: int) -> ProblemId | None:
        """A problem from a table cannot be set again without that table, so it is not counted."""
        return None if self.problems.source else ProblemId(self.problems.topic, self.problems.seed, step + 1)


def counted(handler: Handler, screen: Screen, problem: Problem, name: ProblemId | None) -> Handler:
    """The handler of an answer or of help, which also notes how the go at the problem stands."""

    def outcomes() -> set[Outcome]:
        marks = mark(problem, [screen[field] for field in answer_fields(problem).values()])
        return {each.outcome for each in marks.values()}

    def take(text: str) -> None:
        was_solved, was_helped = outcomes() == {"right"}, screen[HELP] != HELP.default
        handler(text)
        if was_solved or name is None:
            return
        progress = screen.visitor.record(Progress)
        if was_helped or screen[HELP] != HELP.default or outcomes() & _MISSES:
            progress.note("practice", name.name, MISSED)
        if outcomes() == {"right"}:
            is_mended = Standing(progress.deeds).outcomes("practice", name.name)[-1:] == [MISSED]
            progress.note("practice", name.name, MENDED if is_mended else CLEAN)

    return take


def standing_line(setup: Practising, step: int, is_solved: bool) -> Markup:
    name, how = setup.problem_id(step), invitation("Type a value and press Enter. ")
    if name is None:
        return fine_print([how])
    mastery, unit = setup.standing.mastery(name.topic), unit_with_topic(name.topic)
    if not is_solved:
        is_old = CLEAN in mastery.outcomes.get(name, ())
        return fine_print(
            [how + invitation(mastery_text(mastery) + (". You have solved this one." if is_old else ""))]
        )
    onward = mastery.next_problem(besides=name)
    label = "Redo one that you missed →" if onward in mastery.outcomes else "A fresh problem →"
    back = link("course", "Back to the unit", {"unit": unit.name}) if unit else ""
    return tag(
        "p", tag("b", mastery_text(mastery)), link_to(onward.address, label), back, kind="sw-text sw-standing"
    )
