"""Members join one at a time, by a strategy or by the visitor's ticks."""

from dataclasses import dataclass

import numpy as np
import streamlit as st
from markupsafe import Markup

from core.arrays import Bools, Floats
from core.ensembles.choice import ForwardSelection, choose, vote_right
from core.explain.choice import choice_sentence, hand_sentence, merit_working, pick_sentence, vote_working
from core.explain.worked import count, decimal, percent
from ui.board import board, button, scrolling, tag
from ui.cache import remembered
from ui.charts import Figure, axis, chart, figure, marker, rows_line
from ui.choose.panel import Panel, panel_of
from ui.choose.ticks import CHOSEN, chosen_field
from ui.lesson import say, work
from ui.maps import strip
from ui.pools import Pooling, pool_links
from ui.screen import Screen
from ui.stepper import stepper
from ui.text import fine_print, show
from ui.tree_view import toggled

_MOST_SHOWN = 40  # members
_CARDS, _BELOW = 138, 172  # pixels


@dataclass(frozen=True)
class Choosing:
    """It is hashable, to be the first argument of `remembered` functions."""

    pooling: Pooling
    strategy: str
    measure: str
    balance: float

    @property
    def is_private(self) -> bool:
        return self.pooling.is_private


def show_steps(screen: Screen, choosing: Choosing) -> None:
    panel = panel_of(choosing.pooling)
    choice, trial, ticks = _choice(choosing), panel.trial, chosen_field(len(panel.names))
    step = stepper(screen, len(choice.picks) + 1, then=lambda: screen.clear(ticks))
    by_hand, is_over = screen[ticks], step == len(choice.picks)
    pick = choice.best if is_over else choice.picks[step]
    chosen = pick.chosen if by_hand is None else by_hand
    is_picking = by_hand is None and not is_over
    right = vote_right(trial.validation_outputs.labels, trial.validation, chosen)
    if by_hand is not None:
        say(screen, hand_sentence(trial.validation_right[list(chosen)], right))
    else:
        names = tuple(map(panel.in_words, range(len(panel.names))))
        say(screen, choice_sentence(choice) if is_over else pick_sentence(choice, step, names))

    def tick(member: str | None, _: object) -> None:
        if member and member.isdecimal() and int(member) < len(panel.names):
            screen[ticks] = toggled(chosen, int(member))

    shown = panel.shortlist(chosen, _MOST_SHOWN)
    joining, merits = (pick.member, pick.merits) if is_picking else (None, None)
    height = screen.height - _BELOW - _CARDS * bool(panel.maps) - 8
    mistakes = _mistakes(panel, shown, chosen, right, joining, merits, height)
    board("members", _cards(panel, shown, chosen, joining) + mistakes, tick)
    left, chart_place = st.columns([11, 9], gap="medium")
    with left, st.container(height=_BELOW, border=False):
        if is_picking:
            work(screen, [merit_working(choice, step, len(trial.validation))])
        elif chosen:
            on_test = vote_right(trial.on_test.alone.astype(np.intp), trial.test, chosen)
            work(screen, vote_working(right, on_test if choosing.pooling.holds_out else None))
        if chosen:
            pool_links(screen, choosing.pooling, ["combine"], {CHOSEN.name: CHOSEN.text(chosen)})
        show(fine_print(_notes(panel, len(shown))))
    with chart_place:
        alt = "The accuracy of the vote against the number of members that have joined."
        chart(_curves(choosing, len(chosen), float(right.mean())), alt, _BELOW, "curve")


@remembered(32)
def _choice(choosing: Choosing) -> ForwardSelection:
    trial = panel_of(choosing.pooling).trial
    outputs, truth = trial.validation_outputs, trial.validation.labels
    return choose(outputs, truth, choosing.strategy, choosing.measure, choosing.balance)


@remembered(32)
def _test_accuracies(choosing: Choosing) -> list[float]:
    trial = panel_of(choosing.pooling).trial
    labels = trial.on_test.alone.astype(np.intp)
    return [float(vote_right(labels, trial.test, pick.chosen).mean()) for pick in _choice(choosing).picks]


def _curves(choosing: Choosing, members: int, accuracy: float) -> Figure:
    picks = _choice(choosing).picks
    sizes = [len(pick.chosen) for pick in picks]
    traces = [rows_line(sizes, [pick.accuracy for pick in picks], "validation")]
    if choosing.pooling.holds_out:
        traces.append(rows_line(sizes, _test_accuracies(choosing), "test"))
    if members:
        traces.append(marker(members, accuracy))
    x = axis("Members in the vote", dtick=max(len(picks), members) // 13 + 1, showgrid=False)
    legend = {"x": 1, "y": 1, "font": {"size": 13}}
    return figure(traces, x, axis("Accuracy", tickformat=".1%", nticks=5), legend=legend)


def _cards(panel: Panel, shown: list[int], chosen: tuple[int, ...], joining: int | None) -> Markup:
    if not panel.maps:
        return Markup()
    cards = (
        button(
            t, panel.maps[t], tag("small", "✓ " * (t in chosen), panel.names[t]), title=panel.names[t],
            aria_pressed=str(t in chosen).lower(), aria_current="true" if t == joining else None,
        )
        for t in shown
    )  # fmt: skip
    return tag("div", *cards, kind="sw-cards", style=f"height:{_CARDS}px")


def _mistakes(
    panel: Panel,
    shown: list[int],
    chosen: tuple[int, ...],
    right: Bools,
    joining: int | None,
    merits: Floats | None,
    height: int,
) -> Markup:
    """A line for each member, under one for the vote of the chosen."""

    def line(t: int) -> Markup:
        box = tag("span", "✓" * (t in chosen), kind="tick", aria_hidden="true")
        name = button(t, box, panel.names[t], role="checkbox", aria_checked=str(t in chosen).lower())
        notes = "; ".join(panel.trial.pool.members[t].notes)
        merit = "" if merits is None or np.isnan(merits[t]) else decimal(merits[t])
        return tag(
            "tr",
            tag("th", name, tag("em", f" ⚠ {notes}") if notes else "", scope="row", title=notes or None),
            tag("td", percent(panel.accuracies[t]), kind="r"),
            tag("td", merit, kind="r"),
            tag("td", panel.strips[t]),
            kind="in" if t in chosen else "out",
            data_pick=t,
            aria_current="true" if t == joining else None,
        )

    columns = len(panel.columns)
    some = columns if columns < panel.missed else "each"
    titles = [
        ("Member: click to tick", ""),
        ("Validation", "r"),
        ("Merit", "r"),
        (
            f"Mistakes: a cell for {some} of the {count(panel.missed, 'row')} that someone gets wrong",
            "wide",
        ),
    ]
    vote = tag(
        "tr",
        tag("th", f"Vote of the {len(chosen)} ticked", scope="row"),
        tag("td", percent(right.mean()) if chosen else "", kind="r"),
        tag("td"),
        tag("td", strip(~right[panel.columns], "The mistakes of the vote") if chosen else ""),
        kind="vote",
    )
    head = [tag("tr", *(tag("th", title, kind=kind, scope="col") for title, kind in titles)), vote]
    kind = "filled mistakes" + " dense" * (len(shown) > 8)
    return scrolling(head, map(line, shown), "The members' mistakes", height, kind)


def _notes(panel: Panel, shown: int) -> list[str]:
    notes = [
        "A cross on a member's regions is a validation row that it gets wrong."
        if panel.maps
        else "To see regions, keep just two numeric features under More settings."
    ]
    notes[0] += " A drawn vote goes to the first class."
    if shown < len(panel.names):
        notes.append(f"The ticked and the most accurate are shown: {shown} of {len(panel.names)} members.")
    return [*notes, *panel.trial.notices, *filter(None, [panel.trial.pool.stopped])]
