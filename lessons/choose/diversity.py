"""Diversity, a pair of members a step, from the most diverse to the most alike."""

import math

from markupsafe import Markup

from core.arrays import Floats
from core.ensembles.diversity import (
    MEASURES,
    Pairs,
    count_pairs,
    group_measures,
    mean_over_pairs,
    ranked_pairs,
)
from core.errors import InputError
from core.notation import decimal, fixed
from lessons.choose.diversity_wording import pair_sentence, pair_working
from lessons.choose.members import ChoiceSetup, candidates_of
from lessons.common.chosen import chosen_field
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from render import palette
from render.frame import Frame, Question, Tabs, Working, column, row
from render.markup import fine_print, heading, tag
from render.tables import Table

_MOST_SHOWN = 8  # members
_GUESSES = ("More often (Q > 0)", "As often (Q = 0)", "Less often (Q < 0)")


def steps(setup: ChoiceSetup) -> int:
    members = len(candidates_of(setup.pool).names)
    if members < 2:
        raise InputError("Diversity takes at least two members, and this pool has one.")
    return math.comb(min(members, _MOST_SHOWN), 2)


def frame(setup: ChoiceSetup, step: int, screen: Screen) -> Frame:
    candidates, measure = candidates_of(setup.pool), MEASURES[setup.measure]
    ticked = screen[chosen_field(len(candidates.names))]
    shown = candidates.shortlist(ticked or (), _MOST_SHOWN)
    names, right = tuple(candidates.names[t] for t in shown), candidates.judged.validation_right[shown]
    pairs, in_words = count_pairs(right), tuple(map(candidates.in_words, shown))
    order = ranked_pairs(measure.diversity(pairs))
    first, second = order[step]
    together = ", ".join(f"{title} {decimal(value)}" for title, value in group_measures(right).items())
    notes = [
        f"More purple is more diverse. The pairs average {decimal(mean_over_pairs(measure.of(pairs)))}.",
        f"All {len(shown)} at once: {together}.",
    ]
    if len(shown) < len(candidates.names):
        notes.append(f"Shown: the ticked and the most accurate, {len(shown)} of {len(candidates.names)}.")
    matrix = _matrix(shown, names, measure.of(pairs), measure.diversity(pairs), order, step)
    picture = column(
        heading(f"{measure.title}. {measure.idea}"), matrix, fine_print([" ".join(notes)]), share=11
    )
    strips = tag("div", *(tag("small", names[t]) + candidates.strips[shown[t]] for t in (first, second)))
    evidence = (heading("Their mistakes"), strips, _counts(pairs, first, second, names))
    lines = pair_working(pairs, first, second)
    in_turn = sorted(lines, key=lambda key: key != setup.measure)
    working = Tabs({MEASURES[key].title: Working([lines[key]]) for key in in_turn})
    q = MEASURES["q"].of(pairs)[first, second]

    def question() -> Question:
        text = (
            f"Do {in_words[first]} and {in_words[second]} err together more often than independent members?"
        )
        return Question(text, column(*evidence), _GUESSES, [0 if q > 0 else 2 if q < 0 else 1])

    return Frame(
        pair_sentence(pairs, first, second, in_words),
        row(picture, column(*evidence, working, fine_print(candidates.judged.notices), share=10)),
        question=None if math.isnan(q) else question,
    )


def _matrix(
    shown: list[int],
    names: tuple[str, ...],
    values: Floats,
    shades: Floats,
    order: list[tuple[int, int]],
    step: int,
) -> Table:
    """values, shades: (shown, shown). `order` has the pair of each step."""
    step_of = {pair: place for place, pair in enumerate(order)}
    low, high = shades[order[-1]], shades[order[0]]

    def cell(one: int, other: int) -> Markup:
        pair = (min(one, other), max(one, other))
        if pair not in step_of:
            return tag("td")
        opacity = 16 + int(140 * (shades[pair] - low) / ((high - low) or 1))
        text = "–" if math.isnan(values[pair]) else fixed(values[pair], 2)
        return tag(
            "td", tag("button", text, aria_label=f"{names[one]} and {names[other]}: {text}"),
            kind="c" + " picked" * (step_of[pair] == step), style=f"background:{palette.ACCENT}{opacity:02x}",
            data_step=step_of[pair],
        )  # fmt: skip

    head = tag("tr", tag("td"), *(tag("th", str(t + 1), kind="c", scope="col") for t in shown))
    body = [
        tag(
            "tr", tag("th", name, scope="row", title=name), *(cell(one, other) for other in range(len(names)))
        )
        for one, name in enumerate(names)
    ]
    return Table([head], body, "Diversity of each pair", "sw-pairs filled", share=1)


def _counts(pairs: Pairs, first: int, second: int, names: tuple[str, ...]) -> Table:
    """The numbers of the working light these by their letters."""

    def cell(letter: str, counts: Floats) -> Markup:
        return tag("td", f"{letter} = ", tag("b", decimal(counts[first, second])), kind="c", data_link=letter)

    head = [
        tag("tr", tag("td", "Validation rows", rowspan=2), tag("th", names[second], colspan=2, kind="c")),
        tag("tr", *(tag("th", side, kind="c", scope="col") for side in ("right", "wrong"))),
    ]
    body = [
        tag("tr", tag("th", f"{names[first]} right", scope="row"), cell("a", pairs.a), cell("b", pairs.b)),
        tag("tr", tag("th", f"{names[first]} wrong", scope="row"), cell("c", pairs.c), cell("d", pairs.d)),
    ]
    return Table(head, body, "Counts of rows for the pair", "sw-pair-counts")


DIVERSITY = View(frame, steps, "Pair")
