"""The rules on a trained pool: their test accuracy, then each row on which they disagree."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from markupsafe import Markup

from core import limits
from core.ensembles.combiners import NO_WINNER, RULES
from core.ensembles.profiles import Profile
from core.ensembles.rule_results import RuleResults, apply_rules, families_part
from core.explain.combining import label_ties
from core.notation import as_printed, decimal, percent
from lessons.combine.one_row import why_panel, winner_question
from lessons.combine.pool_wording import members_sentence, parting_sentence, results_sentence, weight_working
from lessons.combine.rule_wording import rule_sentence
from lessons.combine.settings import LAPLACE, VIEW, EnsembleSetup
from lessons.combine.typed_link import write_table
from lessons.combine.typed_profile import TypedProfile
from lessons.common.guesses import which_way
from lessons.common.pools import fitted
from lessons.common.profile_tables import by_family, members_table, profile_frame, rules_table
from lessons.kit.cache import remembered
from lessons.kit.controls import button
from lessons.kit.fields import OneOf, Role, as_typed
from lessons.kit.lesson import View
from lessons.kit.screen import STEP, Screen
from render import palette
from render.frame import Frame, Panel, Question, column, line, row
from render.markup import bar, fine_print, invitation, legend, row_link, swatch, tag
from render.tables import Table, table

RULE = OneOf("rule", "Rule", "", Role.VIEW, options=as_typed(list(RULES)))
_MOST_COLUMNS = 18  # disputed rows beside the accuracies
_MOST_CELLS = 3  # of a row, in the note under its members


@remembered
def rule_results(setup: EnsembleSetup) -> RuleResults:
    return apply_rules(fitted(setup.pool), setup.combination)


def frame(setup: EnsembleSetup, step: int, screen: Screen) -> Frame:
    results = rule_results(setup)
    if step:
        return _disputed_row(setup, int(results.disputed[step - 1]), screen)
    key = "Under a row's number is its true class. Faint: wrong."
    key += " ∅: no winner, which counts as wrong." * bool((results.labels == NO_WINNER).any())
    notes = f"{members_sentence(results)} A tie goes to the first class."
    stage = column(
        _accuracies(results, setup.pool.rows_kind),
        legend(results.rows.classes, key if len(results.disputed) else ""),
        fine_print([notes, *fitted(setup.pool).notices, *setup.pool.stand_in]),
    )
    asks = partial(_beats_the_best, results, setup.pool.rows_kind) if len(results.members) > 1 else None
    return Frame(results_sentence(results, setup.pool.rows_kind), stage, question=asks)


def _beats_the_best(results: RuleResults, rows_kind: str) -> Question:
    alone, voted = results.member_accuracies, results.accuracies[list(RULES).index("majority")]
    members = dict(zip(results.members, alone.tolist(), strict=True))
    return which_way(
        f"The best of these members scores {percent(alone.max())}. How will their majority vote compare?",
        score_bars("Member", f"{rows_kind.title()} accuracy", members, int(alone.argmax())),
        as_printed(alone.max()),
        as_printed(voted),
    )


def _accuracies(results: RuleResults, rows_kind: str) -> Table:
    rows, shown = results.rows, results.disputed[:_MOST_COLUMNS].tolist()
    links = [row_link(number) for number in rows.row_numbers[shown].tolist()]

    def answer(place: int, label: int) -> Markup:
        mark, title = (
            ("∅", "no winner") if label == NO_WINNER else (palette.glyph(label), rows.classes[label])
        )
        is_wrong, colour = bool(label != rows.labels[shown[place]]), palette.colour(max(label, 0))
        return tag(
            "td", mark, kind="answer" + " missed" * is_wrong, title=title + ", wrong" * is_wrong,
            style=None if label == NO_WINNER else f"--class:{colour}", data_step=place + 1,
        )  # fmt: skip

    def cells(key: str) -> list[Markup]:
        rule = list(RULES).index(key)
        hits = tag("span", f"{results.hits[rule]}/{len(rows)} = ", kind="spare")
        return [
            tag("th", RULES[key].title, scope="row"),
            tag("td", hits, tag("b", percent(results.accuracies[rule])), kind="r"),
            *(answer(place, label) for place, label in enumerate(results.labels[rule, shown].tolist())),
        ]

    some = f" ({len(shown)} are shown)" * (len(shown) < len(results.disputed))
    parting = tag("span", parting_sentence(results), kind="parted")
    over = tag(
        "span", "Disputed rows", tag("span", some, kind="spare"), invitation(": click one"), ". ", parting
    )
    titles = tag(
        "tr",
        tag("th", "Rule", rowspan=2, scope="col"),
        tag("th", f"{rows_kind.title()} accuracy", rowspan=2, kind="r", scope="col"),
        tag("th", over, colspan=len(shown), kind="over") if shown else "",
    )
    openers = tag("tr", *(_opener(results, place, links[place]) for place in range(len(shown))))
    body = by_family(2 + len(shown), cells)
    return Table([titles, openers], body, "Accuracy by rule", "sw-disputes filled", share=1)


def _opener(results: RuleResults, place: int, link: str) -> Markup:
    index = results.disputed[place]
    number, truth = results.rows.row_numbers[index], int(results.rows.labels[index])
    label = f"Open row {number}, which is {results.rows.classes[truth]}"
    opener = tag("button", tag("small", str(number)), swatch(truth), aria_label=label, title=label)
    kind = "c" + " parted" * bool(families_part(results.labels[:, [index]])[0])
    return tag("th", opener, kind=kind, scope="col", data_step=place + 1, data_link=link)


def _disputed_row(setup: EnsembleSetup, index: int, screen: Screen) -> Frame:
    results, key = rule_results(setup), screen[RULE] or None
    rows, profile = results.rows, results.profile(index)
    truth, rule, weights = int(rows.labels[index]), RULES.get(key or ""), []
    if rule and rule.weighted:
        judged, combination = fitted(setup.pool), setup.combination
        right = judged.validation_right[combination.members(judged)]
        weights = weight_working(combination.weighting, right, profile.members[0])

    def pick_rule(picked: str) -> None:
        screen[RULE] = picked if picked in RULES and picked != key else ""

    members = members_table(profile, rule)
    rules = rules_table(profile, key, lambda each: {"data_action": "rule", "data_value": each}, truth)
    cells = [
        f"{each.name} {each.text(value)}" for each, value in zip(rows.features, rows.X[index], strict=True)
    ]
    features = ", ".join(cells[:_MOST_CELLS]) + ", …" * (len(cells) > _MOST_CELLS)
    stage = row(
        column(members, fine_print(label_ties(profile)), why_panel(profile, key, weights), share=11),
        column(
            replace(rules, actions={"rule": pick_rule}),
            line(edit_button(screen, profile), fine_print([features])),
            share=10,
        ),
    )

    def question() -> Question:
        covered = column(rules_table(profile, key, covered=RULES), share=10)
        return winner_question(profile, key, row(column(members, share=11), covered), f"{about}.")

    about = f"Row {rows.row_numbers[index]}"
    sentence = f"{about}, whose true class is {rows.classes[truth]}. {rule_sentence(profile, key)}"
    return profile_frame(sentence, stage, profile, key or "majority", question)


def score_bars(
    noun: str, title: str, scores: Mapping[str, float], marked: int = -1, is_error: bool = False
) -> Table:
    """Accuracies or errors by name, with one that may stand out. NaN is left to be guessed."""
    full, text = (max(scores.values()) or 1, decimal) if is_error else (1, percent)
    rows = [
        [name, "", "?"]
        if math.isnan(score)
        else [name, bar(score / full, palette.ACCENT if place == marked else palette.GREY), text(score)]
        for place, (name, score) in enumerate(scores.items())
    ]
    return replace(table([noun, title, ""], rows, "lbr", [marked], title, "filled sw-rivals"), share=1)


def edit_button(screen: Screen, profile: Profile) -> Panel:
    """Copy a trained pool's profile into the editable table, if it fits there."""

    def edit() -> None:
        write_table(screen, TypedProfile.of(profile))
        screen[VIEW] = "profile"
        screen.clear(STEP, LAPLACE)  # the copy is already smoothed

    return line(button("Edit these numbers", edit, profile.outputs.support.size <= limits.PROFILE_CELLS))


DISPUTES = View(frame, lambda setup: len(rule_results(setup).disputed) + 1)
