"""A typed profile under the plainest rule of each family, which leads on to all ten and to a trained pool."""

from core.ensembles.combiners import PLAINEST
from core.notation import count
from lessons.combine.by_hand import ByHand, smoothed_profile, typed_table
from lessons.combine.one_row import family_tallies, why_panel, winner_question
from lessons.combine.rule_wording import parting_reasons, rule_sentence, three_outcomes
from lessons.combine.settings import TRAINED_POOL, VIEW
from lessons.combine.typed_link import EXAMPLE
from lessons.common.profile_tables import profile_frame
from lessons.kit.controls import button
from lessons.kit.lesson import View
from lessons.kit.screen import REVEAL, STEP, Screen
from render.frame import Frame, Panel, Question, Text, Working, column, line, row
from render.markup import link, paragraph

_STEPS = (None, *PLAINEST.values())


def frame(setup: ByHand, step: int, screen: Screen) -> Frame:
    key, (profile, smoothing) = _STEPS[step], smoothed_profile(setup)
    typed = column(*typed_table(screen, setup.link, profile, key, "unweighted"))

    def all_rules() -> None:
        screen.params |= {VIEW.name: "profile", EXAMPLE.name: setup.link.example}
        screen.clear(STEP)

    def stage(why: Panel | None, known: int) -> Panel:
        """The tallies of the steps after `known` are covered."""
        onward = line(button("All ten rules", all_rules), link("combine", "A trained pool →", TRAINED_POOL))
        tallies = Text(family_tallies(profile, key, _STEPS[known + 1 :]), share=1)
        return column(row(typed, column(why, onward), share=0), tallies)

    def question() -> Question:
        return winner_question(profile, key, stage(None, step - 1))

    classifiers = count(len(profile.members), "base classifier")
    if key:
        sentence, why = rule_sentence(profile, key), why_panel(profile, key, smoothing)
    elif screen[REVEAL]:
        sentence, why = f"This is what {classifiers} say of one row. Three rules will combine them.", None
    else:
        sentence = f"One row, {classifiers}, and a rule of each family: {three_outcomes(profile)}."
        reasons = map(paragraph, parting_reasons(profile))
        why = column(Working(smoothing) if smoothing else None, *reasons, share=0)
    shown = stage(why, step if screen[REVEAL] else len(_STEPS))
    return profile_frame(sentence, shown, profile, key, question if key in profile.verdicts else None)


THREE_RULES = View(frame, lambda _: len(_STEPS))
