"""Members join one at a time, by a strategy or by the visitor's ticks."""

from dataclasses import replace

import numpy as np
from markupsafe import Markup

from core.arrays import Bools
from core.ensembles.choice import ForwardSelection, choose, is_drawn
from core.ensembles.curves import tallies
from core.explain.combining import member_link
from core.notation import count, percent, rounded
from lessons.choose import wording
from lessons.choose.members import SIDE, Candidates, ChoiceSetup, candidates_of
from lessons.choose.ticking import TICK, members_panel
from lessons.common.chosen import CHOSEN, chosen_field
from lessons.common.guesses import which_way
from lessons.common.maps import BOTH
from lessons.common.plane import plane_axes, plotted_rows, points
from lessons.common.pools import pool_params
from lessons.kit.cache import remembered
from lessons.kit.lesson import View
from lessons.kit.screen import REVEAL, Screen
from lessons.kit.source import load
from render import palette
from render.charts import Chart, Figure, axis, figure, rows_curve
from render.frame import Flow, Frame, Panel, Question, Text, Working, column, row
from render.layers import Dots, Layer, Regions
from render.markup import fine_print, legend, link, row_link, tag
from render.plane import Plane

_GUESSES = 4
_MOST_LINKED = 15  # members
_ASKED = {
    "best-k": "Which is the most accurate of the rest?",
    "greedy": "Which of these would give the best vote with those that are ticked?",
    "diverse": "Which of these has the best mix of accuracy, and mistakes unlike those of the ticked?",
}


@remembered
def _selection(setup: ChoiceSetup) -> ForwardSelection:
    judged = candidates_of(setup.pool).judged
    return choose(
        judged.validation_outputs, judged.validation.labels, setup.strategy, setup.measure, setup.balance
    )


def frame(setup: ChoiceSetup, step: int, screen: Screen) -> Frame:
    candidates, selection = candidates_of(setup.pool), _selection(setup)
    judged, by_hand = candidates.judged, screen[chosen_field(len(candidates.names))]
    if by_hand is None and step < len(selection.picks):
        return _joining(setup, step, screen)
    chosen = selection.best.chosen if by_hand is None else by_hand
    right = candidates.on_validation(chosen)
    on_test = candidates.on_test(chosen) if setup.pool.holds_out else None
    working = Working(wording.vote_working(right, on_test) if chosen else [])
    members = members_panel(candidates, chosen)
    within = _missed_by(candidates, chosen)
    if by_hand is not None:
        sentence = wording.hand_sentence(judged.validation_right[list(chosen)], right)
        return Frame(sentence, _stage(screen, setup, chosen, members, working), within=within)
    notes = []
    if setup.pool.holds_out and len(candidates.names) > 1:
        alone, everyone = selection.picks[0].chosen, tuple(range(len(candidates.names)))
        scores = [percent(candidates.on_test(voters).mean()) for voters in (alone, everyone)]
        notes = [f"On test: the best member alone {scores[0]}, the whole pool {scores[1]}."]
    sums = column(working, fine_print(notes), share=0)
    shown = Frame(
        wording.choice_sentence(selection), _stage(screen, setup, chosen, members, sums), within=within
    )
    if on_test is None:
        return shown
    text = f"The validation rows chose this vote, and give it {percent(right.mean())}. And the test rows?"
    stage = row(column(members, share=3), column(*_vote_plane(setup, chosen, right), share=2))
    return replace(
        shown, question=lambda: which_way(text, stage, rounded(right.mean(), 3), rounded(on_test.mean(), 3))
    )


def _joining(setup: ChoiceSetup, step: int, screen: Screen) -> Frame:
    candidates, selection = candidates_of(setup.pool), _selection(setup)
    pick, names = selection.picks[step], tuple(map(candidates.in_words, range(len(candidates.names))))
    members = members_panel(candidates, pick.chosen, pick.member, pick.merits)
    working = Working([wording.merit_working(selection, step, len(candidates.judged.validation))])

    def question() -> Question:
        """The winner, among candidates of every merit from the best to the worst."""
        before, waiting = pick.chosen[:-1], len(names) - step
        ranked = np.argsort(-pick.merits, kind="stable")[:waiting]
        spread = ranked[np.linspace(0, waiting - 1, _GUESSES).astype(int)]
        offered = sorted({pick.member, *spread[1:].tolist()})
        right = [place for place, t in enumerate(offered) if t == pick.member or t in pick.tied]
        stage = _stage(screen, setup, before, members_panel(candidates, before), None, upto=step)
        return Question(
            _ASKED[setup.strategy if step else "best-k"], stage, [f"#{t + 1}" for t in offered], right
        )

    return Frame(
        wording.pick_sentence(selection, step, names),
        _stage(screen, setup, pick.chosen, members, working, step + 1 if screen[REVEAL] else None),
        within=_missed_by(candidates, pick.chosen),
        flows=[Flow(member_link(pick.member), wording.VOTE_LINK, palette.ACCENT, 6)],
        question=question if step < len(names) - 1 else None,
    )


def _missed_by(candidates: Candidates, chosen: tuple[int, ...]) -> dict[str, str]:
    """For a frame's `within`: a row on the plane lies in the members, and the vote, that get it wrong."""
    if candidates.regions is None or not chosen:
        return {}
    rows, members = candidates.judged.validation, candidates.shortlist(chosen, _MOST_LINKED)
    links = np.array([wording.VOTE_LINK, *map(member_link, members)])
    wrong = ~np.vstack([candidates.on_validation(chosen), candidates.judged.validation_right[members]])
    missed = (at for at in plotted_rows(rows).tolist() if wrong[:, at].any())
    return {row_link(rows.row_numbers[at]): " ".join(links[wrong[:, at]]) for at in missed}


def _stage(
    screen: Screen,
    setup: ChoiceSetup,
    chosen: tuple[int, ...],
    members: Panel,
    sums: Panel | None,
    upto: int | None = None,
) -> Panel:
    """`upto` hides the curves past so many members."""
    candidates = candidates_of(setup.pool)
    judged = candidates.judged

    def tick(member: str) -> None:
        if member.isdecimal() and int(member) < len(candidates.names):
            screen[CHOSEN] = tuple(set(chosen) ^ {int(member)})

    onward = link(
        "combine", "Combine these →", pool_params(screen, setup.pool) | {CHOSEN.name: CHOSEN.text(chosen)}
    )
    drawn = is_drawn(judged.validation_outputs.labels[list(chosen)], len(judged.validation.classes)).sum()
    draws = f"The vote is drawn on {count(drawn, 'validation row')}, where the first tied class wins. "
    tie = tag("p", draws if drawn else "", onward, kind="sw-note") if chosen else Markup()
    notes = fine_print([*judged.notices, *setup.pool.stand_in, *filter(None, [judged.pool.stopped])])
    right = candidates.on_validation(chosen)
    now = [Dots(len(chosen), right.mean(), size=14, key="now")] * bool(chosen)
    alt = "The accuracy of the vote against the number of members that have joined."
    curves = Chart(_curves(setup), alt, now, upto, share=6)
    beside = column(*_vote_plane(setup, chosen, right), curves, sums, share=2)
    return replace(row(column(members, tie + notes, share=3), beside), actions={TICK: tick})


def _vote_plane(setup: ChoiceSetup, chosen: tuple[int, ...], right: Bools) -> list[Panel]:
    candidates = candidates_of(setup.pool)
    if candidates.regions is None:
        return []
    rows = candidates.judged.validation
    shown = plotted_rows(rows)
    layers: list[Layer] = [points(rows, BOTH, shown)]
    if chosen:
        labels = tallies(candidates.regions[list(chosen)], len(rows.classes)).argmax(axis=1)
        missed = shown[~right[shown]]
        layers = [
            Regions(labels.reshape(SIDE, SIDE)),
            *layers,
            Dots(rows.X[missed, 0], rows.X[missed, 1], palette.BAD, 14, "ring"),
        ]
    x, y = (replace(each, title="") for each in plane_axes(load(setup.pool.source), BOTH))
    alt = f"The regions of the vote of {count(len(chosen), 'member')}, with the validation rows."
    key = legend(rows.classes, "The vote, on the validation rows. Ringed: wrong.")
    return [Plane(x, y, layers, alt, share=5), Text(key)]


@remembered
def _curves(setup: ChoiceSetup) -> Figure:
    candidates, picks = candidates_of(setup.pool), _selection(setup).picks
    sizes = [len(pick.chosen) for pick in picks]
    scores = {"validation": [pick.accuracy for pick in picks]}
    if setup.pool.holds_out:
        scores["test"] = [float(candidates.on_test(pick.chosen).mean()) for pick in picks]
    # Members ticked by hand may do as badly as the worst of them, or better than the strategy.
    reached = [*np.ravel(list(scores.values())), candidates.accuracies.min()]
    span = (min(reached) - 0.03, min(max(reached) + 0.06, 1.02))
    x = axis("Members in the vote", range=(0.5, len(picks) + 0.5), dtick=len(picks) // 13 + 1, showgrid=False)
    y = axis("Accuracy", range=span, tickformat=".0%", nticks=4)
    return figure([rows_curve(sizes, own, rows) for rows, own in scores.items()], x, y, showlegend=True)


STEPS = View(frame, lambda setup: len(_selection(setup).picks) + 1, selection=[CHOSEN])
