"""The members to tick: a table of their mistakes under those of the vote, and cards with their regions."""

import numpy as np
from markupsafe import Markup

from core.arrays import Floats
from core.explain.combining import member_link
from core.notation import count, decimal, percent
from lessons.choose.members import Candidates
from lessons.choose.wording import EARLIER_LINK, VOTE_LINK
from lessons.common.maps import strip
from render.frame import Panel, Tabs, Text, column, line
from render.markup import fine_print, invitation, tag
from render.tables import Table

TICK = "tick"  # the action, which gets a member's index
_MOST_ROWS, _MOST_CARDS = 40, 12
_ROOMY = 8  # members


def members_panel(
    candidates: Candidates, chosen: tuple[int, ...], joining: int | None = None, merits: Floats | None = None
) -> Panel:
    """merits: (members,), NaN for those already in."""
    shown = candidates.shortlist(chosen, _MOST_ROWS)
    body = [_member_row(candidates, t, t in chosen, t == joining, merits) for t in shown]
    kind = "sw-mistakes filled" + " dense" * (len(shown) > _ROOMY)
    table = Table(_head(candidates, chosen, merits is not None), body, "The members' mistakes", kind, share=1)
    mistakes = column(table, fine_print(_left_out(candidates, len(shown))))
    if not candidates.maps:
        return mistakes
    drawn = candidates.shortlist(chosen[::-1], _MOST_CARDS)
    # A panel each, so that a step sends only the cards that change.
    cards = line(*(Text(_card(candidates, t, t in chosen)) for t in drawn))
    notes = ["A cross is a validation row that the member gets wrong.", *_left_out(candidates, len(drawn))]
    return Tabs({"Their mistakes": mistakes, "Their regions": column(cards, fine_print([" ".join(notes)]))})


def _left_out(candidates: Candidates, shown: int) -> list[str]:
    members = len(candidates.names)
    return [f"The ticked and the most accurate are shown: {shown} of {members} members."] * (shown < members)


def _head(candidates: Candidates, chosen: tuple[int, ...], has_merits: bool) -> list[Markup]:
    some = len(candidates.columns) if len(candidates.columns) < candidates.missed else "each"
    cells = f"Mistakes: a cell for {some} of the {count(candidates.missed, 'row')} that someone gets wrong"
    if candidates.missed < 2:
        cells = "Mistakes: one row in all" if candidates.missed else "Mistakes: nobody makes any"
    titles = {
        "Member" + invitation(": click to tick"): "",
        "Validation": "r",
        "Merit" * has_merits: "r",
        cells: "wide",
    }
    right = candidates.on_validation(chosen)
    vote = tag(
        "tr",
        tag("th", f"Vote of the {len(chosen)} ticked", scope="row"),
        tag("td", percent(right.mean()) if chosen else "", kind="r"),
        tag("td"),
        tag("td", strip(~right[candidates.columns], "The mistakes of the vote") if chosen else ""),
        kind="vote",
        data_link=VOTE_LINK,
    )
    top = (tag("th", title, kind=kind, scope="col") if title else tag("td") for title, kind in titles.items())
    return [tag("tr", *top), vote]


def _member_row(
    candidates: Candidates, t: int, is_in: bool, is_joining: bool, merits: Floats | None
) -> Markup:
    box = tag("span", "✓" * is_in, kind="tick", aria_hidden="true")
    name = tag("button", box, candidates.names[t], role="checkbox", aria_checked=str(is_in).lower())
    notes = "; ".join(candidates.judged.pool.members[t].notes)
    whole = f"{candidates.names[t]}: {notes}" if notes else candidates.names[t]  # the cell may cut it short
    return tag(
        "tr",
        tag("th", name, tag("em", f" ⚠ {notes}") if notes else "", scope="row", title=whole),
        tag("td", percent(candidates.accuracies[t]), kind="r"),
        tag("td", "" if merits is None or np.isnan(merits[t]) else decimal(merits[t]), kind="r"),
        tag("td", candidates.strips[t]),
        kind="in" if is_in else "out",
        data_action=TICK,
        data_value=t,
        data_link=member_link(t) + f" {EARLIER_LINK}" * (is_in and not is_joining),
        aria_current="true" if is_joining else None,
    )


def _card(candidates: Candidates, t: int, is_in: bool) -> Markup:
    name = candidates.names[t]
    return tag(
        "button", candidates.maps[t], tag("small", "✓ " * is_in, name), kind="sw-card", title=name,
        aria_pressed=str(is_in).lower(), data_action=TICK, data_value=t, data_link=member_link(t),
    )  # fmt: skip
