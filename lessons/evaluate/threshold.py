"""A threshold is a choice: it is dragged on the validation rows, and the test rows then report."""

from dataclasses import replace

import numpy as np
from markupsafe import Markup

from core.arrays import TIE
from core.measures import Outcomes, roc
from core.notation import count
from lessons.common.guesses import which_way
from lessons.evaluate.curve import roc_plane
from lessons.evaluate.matrix import (
    CELLS,
    RATIOS,
    by_score,
    matrix,
    measures_working,
    picture,
    rows_in_cells,
    shown,
)
from lessons.evaluate.models import Judged
from lessons.kit.cache import remembered
from lessons.kit.controls import button
from lessons.kit.fields import Coded, Number, Role
from lessons.kit.screen import Screen
from render import palette
from render.frame import Dial, Frame, Panel, Question, Text, Working, column, line, row
from render.layers import Handle, Label, Layer, strokes
from render.markup import fine_print, tag, text_box
from render.tables import table

_SHARE = Number("threshold", "Threshold", 0.5, low=0, high=1, step=0.01)
THRESHOLD: Coded[float | None] = Coded(
    "threshold", "Threshold", None, Role.WORK, read=_SHARE.parse,
    write=lambda value: "" if value is None else _SHARE.text(value),
)  # fmt: skip
_STOPS = tuple(hundredths / 100 for hundredths in range(101))


def outcomes_at(judged: Judged, threshold: float, role: str = "validation") -> Outcomes:
    answers = judged.on(role)
    return Outcomes.at(threshold, answers.is_positive, answers.scores)


@remembered
def _at_stops(judged: Judged) -> dict[float, Outcomes]:
    return {stop: outcomes_at(judged, stop) for stop in _STOPS}


def best_threshold(judged: Judged) -> float:
    """Of the hundredths with the best F1 on the validation rows, a half or else the middle one."""
    f1 = {stop: outcomes.f1 or 0 for stop, outcomes in _at_stops(judged).items()}
    best = [stop for stop in f1 if f1[stop] >= max(f1.values()) - TIE]
    return 0.5 if 0.5 in best else best[len(best) // 2]


def chosen(judged: Judged, screen: Screen) -> float:
    typed = screen[THRESHOLD]
    return best_threshold(judged) if typed is None else typed


def _sentence(judged: Judged, threshold: float, outcomes: Outcomes, rows: str) -> str:
    positives = outcomes.tp + outcomes.fn
    found = f"finds {outcomes.tp:,} of {positives:,}" if positives else "has none to find"
    return (
        f"Answering {judged.name} from a score of {_SHARE.text(threshold)} up, {judged.subject} {found} "
        f"among the {rows} rows, with {count(outcomes.fp, 'false alarm')}."
    )


def choosing(judged: Judged, screen: Screen) -> Frame:
    now, role, answers = chosen(judged, screen), judged.setup.role("validation"), judged.on("validation")
    every = dict(sorted((_at_stops(judged) | {now: outcomes_at(judged, now)}).items()))
    stops, outcomes = list(every), every[now]
    texts = {kind: [str(getattr(each, kind)) for each in every.values()] for kind in CELLS}
    texts |= {kind: [shown(getattr(each, kind)) for each in every.values()] for kind in RATIOS}
    texts["threshold"] = list(map(_SHARE.text, stops))
    texts["sentence"] = [_sentence(judged, stop, each, role) for stop, each in every.items()]
    dial = Dial(THRESHOLD.name, texts["threshold"], stops.index(now), texts)

    title = f"The {role} rows, and the threshold"
    sides: list[Layer] = [
        Label(0, 1.5, "FN"),
        Label(1, 1.5, "TP"),
        Label(-0.04, -0.5, "TN"),
        Label(1, -0.5, "FP"),
    ]
    strip = by_score(judged, "validation", [*sides, Handle(x=stops)], title)
    curve, point = roc(answers.is_positive, answers.scores), None
    if curve.rates:
        point = Handle(*np.array([(each.false_positive_rate, each.recall) for each in every.values()]).T)
    best = button("Take the best F1", lambda: screen.clear(THRESHOLD), screen[THRESHOLD] is not None)
    stage = row(
        column(strip, line(_slider(screen, dial), best), share=3),
        column(matrix(judged, outcomes), _measures(outcomes), roc_plane(judged, curve, point=point), share=2),
    )
    within = rows_in_cells(judged, answers.scores >= now, "validation")
    return Frame(texts["sentence"][dial.at], stage, within=within, dial=dial)


def _slider(screen: Screen, dial: Dial) -> Text:
    """A box to type in, and a slider, which the keyboard can move. It carries the dial's action."""
    ends = {"min": 0, "max": len(dial.values) - 1, "value": dial.at}
    markup = tag(
        "div",
        tag("span", THRESHOLD.label, kind="sw-label"),
        text_box(THRESHOLD.name, dial.values[dial.at], THRESHOLD.label, size=5, data_slot="threshold"),
        tag("input", kind="", type="range", data_dial="", aria_label="Move the threshold", **ends),
        kind="sw-control sw-wide",
    )
    return Text(markup, actions={THRESHOLD.name: screen.setter(THRESHOLD)}, share=1)


def _measures(outcomes: Outcomes) -> Panel:
    """In plain text, since the dial rewrites each number as it turns."""

    def term(word: str) -> str:
        if word in CELLS:
            return tag("span", str(getattr(outcomes, word)), data_slot=word, data_link=word)
        return word if word in "(2)" else f" {word} "

    rows = [
        [
            title,
            Markup().join(map(term, f"{over} / ( {under} )".split())),
            tag("b", shown(getattr(outcomes, kind)), data_slot=kind),
        ]
        for kind, (title, over, under, _) in RATIOS.items()
    ]
    return replace(table(["", "", ""], rows, "lrr", label="Measures", kind="dense"), head=[])


def reporting(judged: Judged, screen: Screen) -> Frame:
    now, chooser, role = chosen(judged, screen), judged.setup.role("validation"), judged.setup.role("test")
    there, here = outcomes_at(judged, now), outcomes_at(judged, now, "test")
    how = "has the best F1 on" if screen[THRESHOLD] is None and there.f1 else "was set on"
    notes = [
        f"{_SHARE.text(now)} {how} the {chooser} rows, where F1 is {shown(there.f1)}.",
        "The test rows had no say in it, so their figures are the ones to report."
        if role == "test"
        else "There are too few rows to hold any out, so these scores flatter.",
    ]
    stage = row(
        picture(judged, f"The {role} rows, at a threshold of {_SHARE.text(now)}", now),
        column(
            matrix(judged, here, share=1),
            Working(measures_working(here), share=1),
            fine_print([" ".join(notes)]),
            share=2,
        ),
    )

    def question() -> Question:
        cut = strokes(now, -np.inf, now, np.inf, colour=palette.ACCENT)
        text = f"Here, F1 is {shown(there.f1)} on the {chooser} rows. What will it be on the {role} rows?"
        stage = column(by_score(judged, "validation", [cut], f"The {chooser} rows"))
        return which_way(text, stage, round(there.f1 or 0, 3), round(here.f1 or 0, 3))

    return Frame(
        _sentence(judged, now, here, role),
        stage,
        within=rows_in_cells(judged, judged.on().scores >= now),
        question=question if role != chooser and None not in (there.f1, here.f1) else None,
    )
