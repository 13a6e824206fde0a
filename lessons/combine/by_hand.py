"""A typed profile under all ten rules: first side by side, then a rule a step."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial

from core.ensembles.combiners import RULES
from core.ensembles.profiles import PROFILES, Profile
from core.errors import InputError
from core.explain.combining import label_ties
from core.notation import Worked, listing
from lessons.combine.one_row import agreement_question, why_panel, winner_question
from lessons.combine.rule_wording import rule_sentence, smoothing_working
from lessons.combine.settings import LAPLACE
from lessons.combine.typed_link import (
    BEFORE_RANKS,
    EXAMPLE,
    TableLink,
    forget_table,
    linked_table,
    read_link,
    read_rows,
    write_table,
)
from lessons.combine.typed_profile import TypedProfile
from lessons.common.profile_links import write_rows
from lessons.common.profile_tables import TYPE, members_table, profile_frame, rules_table
from lessons.kit.controls import button
from lessons.kit.fields import Role, Whole
from lessons.kit.lesson import Run, View
from lessons.kit.screen import REVEAL, Screen
from render.frame import Frame, Item, Panel, Question, column, line, row
from render.markup import fine_print

LAPLACE_ROWS = Whole(
    "laplace-rows", "Rows behind a probability, n", 10, Role.VIEW, "The fewer, the stronger the smoothing.",
    low=1, high=1_000_000, style="box",
)  # fmt: skip

_STEPS = (None, *RULES)
_RESIZINGS = {
    "+ Member": TypedProfile.with_member,
    "− Member": TypedProfile.without_member,
    "+ Class": TypedProfile.with_class,
    "− Class": TypedProfile.without_class,
}


@dataclass(frozen=True)
class ByHand:
    link: TableLink
    laplace_rows: int | None  # if it is smoothed


def pick_table(screen: Screen, view: View[ByHand], example: str) -> Run:
    examples = replace(EXAMPLE, default=example)
    link = read_link(screen, screen.control(examples, then=lambda: forget_table(screen)))
    entry = PROFILES[link.example]
    if link.parts:
        screen.note("Your own table. Reset brings the example back.")
    else:
        screen.note(entry.good_for, f"{entry.credit}.")
    return view.on(ByHand(link, screen.control(LAPLACE_ROWS) if screen.control(LAPLACE) else None))


def smoothed_profile(setup: ByHand) -> tuple[Profile, list[Worked]]:
    """With the working of its smoothing."""
    profile = linked_table(setup.link).profile()
    if not setup.laplace_rows:
        return profile, []
    if profile.outputs.ranked:
        idle = "Laplace smoothing is for probabilities, so it leaves these ranks as they are."
        return replace(profile, notices=(*profile.notices, idle)), []
    return profile.smoothed(setup.laplace_rows), [smoothing_working(profile, setup.laplace_rows)]


def typed_table(
    screen: Screen, link: TableLink, profile: Profile, key: str | None, kind: str = ""
) -> list[Item]:
    """The members' numbers in boxes, then the buttons that reshape them, and notes."""
    table = linked_table(link)
    members = members_table(profile, RULES.get(key or ""), table.cells)
    resizings = (
        button(label, partial(_change, screen, partial(resize, table)))
        for label, resize in _RESIZINGS.items()
    )
    label, switch = ("Type probabilities", _to_probabilities) if table.ranked else ("Type ranks", _to_ranks)
    reset = button("Reset", lambda: forget_table(screen)) if link.parts else None
    return [
        replace(
            members, kind=f"{members.kind} {kind}".strip(), actions={TYPE: partial(_type, screen, table)}
        ),
        line(*resizings, button(label, lambda: switch(screen, table)), reset),
        fine_print([*profile.notices, *label_ties(profile)]),
    ]


def frame(setup: ByHand, step: int, screen: Screen) -> Frame:
    key, (profile, smoothing) = _STEPS[step], smoothed_profile(setup)
    typed = typed_table(screen, setup.link, profile, key)

    def stage(why: Panel | None, covered: Collection[str | None]) -> Panel:
        rules = rules_table(profile, key, lambda each: {"data_step": _STEPS.index(each)}, covered=covered)
        return row(column(*typed, why, share=13), column(rules, share=10))

    def question() -> Question:
        asking = stage(None, _STEPS[step:])
        return winner_question(profile, key, asking) if key else agreement_question(profile, asking)

    # Someone who is guessing must not see the answers of the steps to come.
    is_guessing = screen[REVEAL]
    why = None if is_guessing and not key else why_panel(profile, key, smoothing)
    shown = stage(why, _STEPS[step + 1 :] if is_guessing else ())
    asks = question if key is None or key in profile.verdicts else None
    return profile_frame(rule_sentence(profile, key), shown, profile, key, asks)


def _change(screen: Screen, changed: Callable[[], TypedProfile]) -> None:
    try:
        write_table(screen, changed())
    except InputError as error:
        raise InputError(f"{error} The table stays as it was.") from None


def _type(screen: Screen, table: TypedProfile, typed: str) -> None:
    cell, _, text = typed.partition("=")
    _change(screen, lambda: table.with_typed(cell, text))


def _to_ranks(screen: Screen, table: TypedProfile) -> None:
    write_table(screen, table.as_ranks())
    screen[BEFORE_RANKS] = write_rows(table.cells)


def _to_probabilities(screen: Screen, table: TypedProfile) -> None:
    switched, made_up = table.as_probabilities(read_rows(screen[BEFORE_RANKS]))
    write_table(screen, switched)
    if made_up:
        screen.notices.append(
            f"Ranks hold no probabilities, so those of {listing(made_up, most=4)} are made up: they fall "
            "evenly from first place to last."
        )


RULE_BY_RULE = View(frame, lambda _: len(_STEPS))
