"""A typed profile under the plainest rule of each family, which leads on to all ten and to a trained pool."""

from dataclasses import replace

from core.ensembles.combiners import PLAINEST, RULES, combine_all
from core.explain.combining import label_ties, winners
from core.notation import count, listing
from lessons.combine.by_hand import ByHand, smoothed_profile, table_buttons, typed_table
from lessons.combine.one_row import family_tallies, why_panel, winner_question
from lessons.combine.rule_wording import parting_reasons, rule_sentence
from lessons.combine.settings import TRAINED_POOL, VIEW
from lessons.combine.typed_link import EXAMPLE
from lessons.common.profile_tables import cells_read, votes_flowing
from lessons.kit.controls import button
from lessons.kit.lesson import View
from lessons.kit.screen import REVEAL, STEP, Screen
from render.frame import Frame, Panel, Question, Text, Working, column, line, row
from render.markup import fine_print, link, paragraph

_STEPS = (None, *PLAINEST.values())


def frame(setup: ByHand, step: int, screen: Screen) -> Frame:
    key, (profile, smoothing, notes) = _STEPS[step], smoothed_profile(setup)
    verdicts = {each: verdict for each, verdict in combine_all(profile.outputs).items() if each in _STEPS}
    members = typed_table(screen, setup.link, profile, key)
    members = replace(members, kind=f"{members.kind} unweighted")

    def all_rules() -> None:
        screen.params |= {VIEW.name: "profile", EXAMPLE.name: setup.link.example}
        screen.clear(STEP)

    def stage(why: Panel | None, known: int) -> Panel:
        """The tallies of the steps after `known` are covered."""
        onward = line(button("All ten rules", all_rules), link("combine", "A trained pool →", TRAINED_POOL))
        tallies = Text(family_tallies(profile, verdicts, key, _STEPS[known + 1 :]), share=1)
        said = fine_print([*profile.notices, *label_ties(profile), *notes])
        typed = column(members, table_buttons(screen, setup.link), said)
        return column(row(typed, column(why, onward), share=0), tallies)

    def question() -> Question:
        return winner_question(profile, verdicts, key, stage(None, step - 1))

    classifiers = count(len(profile.members), "base classifier")
    if key:
        sentence = rule_sentence(profile, verdicts, key)
        why = why_panel(profile, verdicts, key, smoothing)
    elif screen[REVEAL]:
        sentence, why = f"This is what {classifiers} say of one row. Three rules will combine them.", None
    else:
        answers = {RULES[each].title: winners(profile, verdict) for each, verdict in verdicts.items()}
        gives = (f"{title} gives {won[0] if len(won) == 1 else 'a tie'}" for title, won in answers.items())
        sentence = f"One row, {classifiers}, and a rule of each family: {listing(gives)}."
        reasons = map(paragraph, parting_reasons(profile, verdicts))
        why = column(Working(smoothing) if smoothing else None, *reasons, share=0)
    return Frame(
        sentence,
        stage(why, step if screen[REVEAL] else len(_STEPS)),
        within=cells_read(len(profile.classes)),
        flows=votes_flowing(profile, key) if key else (),
        question=question if key in verdicts else None,
    )


THREE_RULES = View(frame, lambda _: len(_STEPS))
