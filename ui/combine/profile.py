"""One profile under all ten rules: first side by side, then a rule a step."""

from collections.abc import Callable, Mapping

import streamlit as st
from markupsafe import Markup

from core.ensembles.combiners import RULES, Verdict, combine_all
from core.ensembles.profiles import PROFILES, Profile
from core.ensembles.sheet import Sheet
from core.errors import InputError
from core.explain.combining import (
    agreement_sentence,
    camp_working,
    label_ties,
    rule_formula,
    rule_sentence,
    score_working,
    smoothing_working,
)
from core.explain.worked import Worked
from ui.board import board, button, tag
from ui.combine.tables import members_table, rules_table
from ui.combine.typed import EXAMPLE, edited, forget_sheet, is_typed, read_sheet, write_sheet
from ui.fields import Choice, Flag, Role, Whole
from ui.lesson import say
from ui.screen import CONTROLS, Screen
from ui.stepper import step_field, stepper
from ui.text import fine_print, formulas, heading, show

# It has no default: the page opens on a pool if the link brings one, and otherwise on the table.
VIEW = Choice(
    "view", "View", "", Role.VIEW, style="radio",
    options={
        "profile": "One row, by hand", "pool": "A trained pool", "regions": "The rules' regions",
        "compare": "Repeated splits", "condorcet": "Why voting works",
    },
)  # fmt: skip
LAPLACE = Flag(
    "laplace", "Laplace smoothing", False, Role.VIEW,
    "Adds one imagined row of each class, so that no probability is 0 and no member has a veto.",
)  # fmt: skip
LAPLACE_ROWS = Whole(
    "laplace-rows", "Rows behind a probability, n", 10, Role.VIEW, "The fewer, the stronger the smoothing.",
    low=1, high=1_000_000, style="box",
)  # fmt: skip

_STEPS = (None, *RULES)
_ACTIONS: dict[str, Callable[[Sheet], Sheet]] = {
    "+ Member": Sheet.with_member,
    "− Member": Sheet.without_member,
    "+ Class": Sheet.with_class,
    "− Class": Sheet.without_class,
    "Type ranks": Sheet.switched,
    "Type probabilities": Sheet.switched,
}
_RESET = "Reset"
_TABLE_SHARE = 0.48  # of the left column's height, at most


def profile_controls(screen: Screen) -> None:
    entry = PROFILES[screen.control(EXAMPLE)]
    if screen[CONTROLS] != "hidden":
        show(fine_print([entry.good_for, f"{entry.credit}."]))
    if screen.control(LAPLACE):
        screen.control(LAPLACE_ROWS)


def show_profile(screen: Screen) -> None:
    sheet = read_sheet(screen)
    typed = sheet.profile()
    is_smoothed = screen[LAPLACE] and not sheet.ranked
    profile = typed.smoothed(screen[LAPLACE_ROWS]) if is_smoothed else typed
    verdicts = combine_all(profile.outputs)
    key = _STEPS[stepper(screen, len(_STEPS))]
    say(screen, rule_sentence(profile, verdicts, key) if key else agreement_sentence(profile, verdicts))

    def go_to(pick: str | None, _: object) -> None:
        if pick in RULES:
            screen[step_field(len(_STEPS))] = _STEPS.index(pick)

    notes = [*profile.notices, *label_ties(profile)]
    if screen[LAPLACE] and sheet.ranked:
        notes.append("Laplace smoothing is for probabilities, so it leaves these ranks as they are.")
    left, right = st.columns([11, 9], gap="medium")
    with left, st.container(height=screen.height, border=False):
        table = members_table(profile, RULES.get(key or ""), int(screen.height * _TABLE_SHARE), sheet)
        board(
            "members",
            table + _buttons(screen, sheet) + fine_print(notes),
            lambda *event: _change(screen, *event),
        )
        smoothing = [smoothing_working(typed, screen[LAPLACE_ROWS])] if is_smoothed else []
        show_working(screen, profile, verdicts, key, smoothing)
    with right:
        board("rules", rules_table(profile, verdicts, key, screen.height - 10), go_to)


def show_working(
    screen: Screen, profile: Profile, verdicts: Mapping[str, Verdict], key: str | None, first: list[Worked]
) -> None:
    """One rule's arithmetic for every class or, without a `key`, that of one rule for each winner."""
    if key is None:
        title, lines = "How each winner gets there", camp_working(profile, verdicts)
    else:
        title, lines = RULES[key].title, score_working(profile, verdicts[key]) if key in verdicts else []
    screen.working += [*first, *lines]
    show(heading(title) if key or lines else "")
    formulas([*first, *([rule_formula(key)] if key else []), *lines])


def _buttons(screen: Screen, sheet: Sheet) -> Markup:
    moot = "Type ranks" if sheet.ranked else "Type probabilities"
    titles = [title for title in _ACTIONS if title != moot] + [_RESET] * is_typed(screen)
    return tag("div", *(button(title, title, kind="sw-button") for title in titles), kind="sw-buttons")


def _change(screen: Screen, pick: str | None, cells: Mapping[str, str]) -> None:
    if pick == _RESET:
        forget_sheet(screen)
        return
    try:
        sheet = edited(read_sheet(screen), cells)
        write_sheet(screen, _ACTIONS[pick](sheet) if pick in _ACTIONS else sheet)
    except InputError as error:
        screen.clear()
        screen.notices.append(f"{error} The table stays as it was.")
