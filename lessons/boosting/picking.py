"""AdaBoost as an exam sets it: the learner picks each round's stump."""

from dataclasses import replace

from core.arrays import TIE, Floats
from core.data.dataset import Dataset
from core.ensembles.adaboost import first_weights
from core.ensembles.stumps import Stump, least_error_split, possible_splits, try_stump
from core.explain import boosting
from core.notation import decimal
from core.trees.tree import Split
from lessons.boosting.rounds import counted_rows, weights_plane
from lessons.boosting.wording import picked_sentence
from lessons.common.given import split_code, stumps_field
from lessons.common.member_plots import pool_plot
from lessons.common.plane import plotted_rows
from lessons.common.pools import PoolSetup, fitted
from lessons.kit.cache import remembered
from lessons.kit.controls import button
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from render.frame import Frame, Panel, Working, column, line, row
from render.markup import bar, fine_print, heading, legend, tag
from render.tables import table

_MOST_OFFERED = 40


def steps(setup: PoolSetup) -> int:
    """The rounds that have a pick, and then one that waits for it."""
    pool = fitted(setup).pool
    return min(len(setup.settings.stumps) + 1, len(pool) + pool.dropped_one)


def frame(setup: PoolSetup, step: int, screen: Screen) -> Frame:
    judged, picks = fitted(setup), setup.settings.stumps
    pool, data = judged.pool, judged.pool.data
    field, offered = stumps_field(data), _offered(setup, step)
    is_picked = step < len(picks)
    has_round = is_picked and step < len(pool)

    def keep(splits: tuple[Split, ...]) -> None:
        screen[field] = splits
        screen.go(step)

    if is_picked:
        error = pool.rounds[step].error if has_round else None
        least = min((stump.error for stump in offered), default=1.0)
        sentence = picked_sentence(judged, step, least) if error else pool.stopped or ""
    elif offered:
        sentence = (
            f"Round {step + 1}: pick a stump. Its error ε is the weight of the rows that it gets wrong."
        )
    else:
        sentence = "No feature has two different values, so there is no stump to pick."
    choice = column(
        heading("The stumps"),
        _table(offered, split_code(picks[step]) if is_picked else ""),
        Working(boosting.round_working(pool.rounds[step])) if has_round else None,
        line(button("Take back this pick", lambda: keep(picks[:step]), is_picked)),
        fine_print(["A new pick erases those of later rounds."] * (step + 1 < len(picks))),
    )
    plot, wrong = pool_plot(setup), pool.rounds[step].wrong if has_round else None
    regions = [plot.backdrop.member(step)] if has_round and plot.backdrop else []
    plane = weights_plane(setup, f"The weights in round {step + 1}", _weights(setup, step), regions, wrong)
    notes = ["Area is weight.", *["Ringed rows are wrong."] * has_round]
    notes += ["× is a wrong label."] if judged.flipped.any() else []
    picture = column(plane, legend(data.classes, " ".join([*notes, *plot.notes(data), *judged.notices])))
    actions = {"pick": lambda text: keep((*picks[:step], *_read(text, data)))}
    within = counted_rows(pool, step, plotted_rows(data)) if has_round else {}
    return Frame(sentence, replace(row(picture, choice), actions=actions), within=within)


def _read(text: str, data: Dataset) -> tuple[Split, ...]:
    try:
        return stumps_field(data).parse(text)[:1]
    except ValueError:  # it was clicked on other data
        return ()


def _weights(setup: PoolSetup, step: int) -> Floats:
    pool = fitted(setup).pool
    return pool.rounds[step - 1].after if step else first_weights(pool.data, pool.settings)


@remembered
def _offered(setup: PoolSetup, step: int) -> list[Stump]:
    """Every stump or, if there are too many, an even spread of them with the best and the one picked."""
    data, weights = fitted(setup).pool.data, _weights(setup, step)
    every = [split for feature in range(len(data.features)) for split in possible_splits(data, feature)]
    spread = every[:: -(-len(every) // _MOST_OFFERED) or 1]
    stressed = [least_error_split(data, weights), *setup.settings.stumps[step : step + 1]]
    splits = {split_code(split): split for split in (*spread, *filter(None, stressed))}.values()
    in_order = sorted(splits, key=lambda split: (split.feature, split.threshold or 0, split.groups))
    return [try_stump(data, weights, split) for split in in_order]


def _table(offered: list[Stump], picked: str) -> Panel:
    codes = [split_code(stump.split) for stump in offered]
    least = min((stump.error for stump in offered), default=0)
    rows = [
        [
            tag("button", boosting.stump_text(stump.member) or "", data_action="pick", data_value=code),
            decimal(stump.error),
            bar(stump.error),
            "least" * bool(picked and stump.error <= least + TIE),
        ]
        for stump, code in zip(offered, codes, strict=True)
    ]
    own = [
        {"data_action": "pick", "data_value": code, "aria_current": "true" if code == picked else None}
        for code in codes
    ]
    return table(["Stump", "ε", "", ""], rows, "lrbl", (), "Each stump's error", "dense", own)


PICKS = View(frame, steps, "Round")
