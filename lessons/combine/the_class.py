"""A room's students as the members: a row a step, and then the rules beside the students."""

from dataclasses import replace

import numpy as np

from core.ensembles.by_people import Answers
from core.ensembles.combiners import RULES
from core.ensembles.profiles import Profile
from core.errors import InputError
from core.explain.combining import agreement_sentence
from core.notation import count, percent
from lessons.combine.class_wording import likeness_sentence, standings_sentence
from lessons.combine.one_row import why_panel
from lessons.common.class_ensemble import CLASS, ClassAnswers, row_text
from lessons.common.maps import strip
from lessons.common.profile_tables import members_table, profile_frame, rules_table
from lessons.kit.lesson import Run, View
from lessons.kit.screen import Screen
from render import palette
from render.frame import Frame, Panel, Question, column, row
from render.markup import bar, fine_print, heading, paragraph
from render.tables import table

_MOST_STRIPS = 60


def pick_class(screen: Screen) -> Run:
    given: ClassAnswers | None = screen.visitor.memory.get(CLASS)
    if given is None:
        raise InputError("This view shows a room's answers. Open a room, under Practice, and start it there.")
    screen.note("Each member has a bootstrap sample of its own. A weight is its smoothed accuracy so far.")
    return THE_CLASS.on(given)


def frame(given: ClassAnswers, step: int, screen: Screen) -> Frame:
    return _one_row(given, step) if step < len(given.answers.truth) else _standings(given)


def _who(given: ClassAnswers, members: list[int]) -> str:
    simulated = sum(member < given.simulated for member in members)
    return count(len(members), "member") + f" ({simulated} simulated)" * bool(simulated)


def _one_row(given: ClassAnswers, index: int) -> Frame:
    answers, classes = given.answers, given.exercise.unseen.classes
    members = np.flatnonzero(answers.answered[:, index]).tolist()
    is_secret = given.is_open and index == len(answers.truth) - 1
    about = f"The row with {row_text(given.exercise, index)}"
    if not members:
        return Frame(f"{about}: nobody has answered{' yet' * is_secret}.")
    profile = Profile(tuple(map(given.name, members)), classes, answers.outputs(index))
    truth = None if is_secret else int(answers.truth[index])
    stage = row(
        column(members_table(profile), why_panel(profile, None), share=11),
        column(rules_table(profile, truth=truth), share=10),
    )
    heard = f"{about}{'' if truth is None else f' is {classes[truth]}'}; {_who(given, members)} answered."
    asks = (lambda: Question(heard, column(rules_table(profile, covered=RULES)))) if is_secret else None
    return profile_frame(f"{heard} {agreement_sentence(profile)}", stage, profile, "majority", asks)


def _standings(given: ClassAnswers) -> Frame:
    closed = slice(len(given.answers.truth) - given.is_open)
    answers = Answers(given.answers.said[:, closed], given.answers.truth[closed])
    if not len(answers.rows):
        return Frame("Once a row has been answered and revealed, the rules stand here beside the members.")
    scores = {rule.title: own.mean() for rule, own in zip(RULES.values(), answers.rules_right, strict=True)}
    members = {"Average member": answers.mean_accuracy, "Best member": answers.best_accuracy}
    lines = [
        [title, percent(score, 0), bar(score, palette.GREY if title in members else palette.ACCENT)]
        for title, score in (members | scores).items()
    ]
    accuracies = table(["", "Right", ""], lines, "lrb", range(len(members)), "Accuracy", "filled sw-rivals")
    everyone = np.flatnonzero(answers.answered.any(axis=1)).tolist()
    note = f"{_who(given, everyone)}. The best is among those who answered the most rows."
    return Frame(
        standings_sentence(answers),
        row(column(replace(accuracies, share=1), fine_print([note])), _mistakes(given, answers)),
    )


def _mistakes(given: ClassAnswers, answers: Answers) -> Panel:
    wrong, shown = (answers.answered & ~answers.right)[:, answers.rows], answers.regulars[:_MOST_STRIPS]
    lines = [[given.name(t), strip(wrong[t], f"The mistakes of {given.name(t)}")] for t in shown.tolist()]
    strips = table(
        ["Member", "A filled cell is a wrong answer"], lines, "lb", label="Mistakes", kind="dense sw-rivals"
    )
    return column(heading("How alike are their mistakes?"), paragraph(likeness_sentence(answers)), strips)


THE_CLASS = View(frame, lambda given: len(given.answers.truth) + 1)
