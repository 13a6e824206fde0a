"""Combine the members' outputs, by ten rules."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from lessons.combine.averaging import AVERAGING
from lessons.combine.by_hand import LAPLACE_ROWS, RULE_BY_RULE, pick_table
from lessons.combine.comparison import COMPARISON
from lessons.combine.condorcet import ACCURACY, CORRELATION, pick_jury
from lessons.combine.families import THREE_RULES
from lessons.combine.pool import DISPUTES, RULE
from lessons.combine.regions import POINT, REGIONS
from lessons.combine.settings import ENSEMBLE_FIELDS, TRAINED_POOL, VIEW, pick_ensemble, pick_rows
from lessons.combine.stacked_numbers import STACKED_NUMBERS
from lessons.combine.stacking import STACKING
from lessons.combine.the_class import pick_class
from lessons.combine.typed_link import EXAMPLE, TYPED_FIELDS
from lessons.common.class_ensemble import CLASS
from lessons.common.pools import DRAWN, MEMBERS, METHOD, afresh, pick_pool
from lessons.common.profile_tables import PROFILE_STYLE
from lessons.common.repeats_table import REPEATS_STYLE, SPLITS
from lessons.common.sums import ROW
from lessons.kit.lesson import Lesson, Run
from lessons.kit.own_table import OWN
from lessons.kit.screen import PROJECTOR, STEP, Screen
from lessons.kit.source import DATA, TABLE, load

_EXAMPLES = {"families": "three_winners", "profile": EXAMPLE.default}
_ON_PAPER: dict[str, Callable[[Screen], Run]] = {
    "families": lambda screen: pick_table(screen, THREE_RULES, _EXAMPLES["families"]),
    "profile": lambda screen: pick_table(screen, RULE_BY_RULE, _EXAMPLES["profile"]),
    "condorcet": pick_jury,
    CLASS: pick_class,
}
_STACKED = "mixed"
_TABLE_SEEN = "combine-table"


def prepare(screen: Screen) -> Run:
    view = _settle_view(screen)
    data = "moons" if view == "regions" else "heart_disease"

    def change_view() -> None:
        screen.clear(STEP)
        if view in _EXAMPLES:  # the same row goes on to the other rules
            screen.params.setdefault(EXAMPLE.name, _EXAMPLES[view])
        if view not in _ON_PAPER and TABLE.name not in screen.params:
            screen.params.setdefault(DATA.name, data)  # or the next view would take its own default
        if screen[VIEW] == "stack" and screen.params.get(METHOD.name) != _STACKED:
            screen.clear(MEMBERS)  # that was the size of another kind of pool
            screen.params[METHOD.name] = _STACKED

    is_live = view == CLASS or CLASS in screen.visitor.memory
    views = {key: title for key, title in VIEW.options.items() if is_live or key != CLASS}
    screen.control(replace(VIEW, options=views), then=change_view, labelled=False)
    if view in _ON_PAPER:
        return _ON_PAPER[view](screen)
    if view == "stack":
        source = pick_rows(screen, data)
        stacking = STACKED_NUMBERS if load(source).is_regression else STACKING
        return stacking.on(pick_pool(screen, source, [_STACKED]))
    splits = screen.control(SPLITS) if view == "compare" else 0
    setup = pick_ensemble(screen, data)
    if load(setup.pool.source).is_regression:
        return AVERAGING.on(setup)
    if view == "compare":
        return COMPARISON.on(replace(setup, pool=afresh(screen, setup.pool), splits=splits))
    return (REGIONS if view == "regions" else DISPUTES).on(setup)


def _settle_view(screen: Screen) -> str:
    """A link without a view opens a pool if it brings one. So does the menu, with data brought along."""
    params, table, memory = screen.params, screen.visitor.table, screen.visitor.memory
    brought = {name for name in params if screen.fields[name].carried} - {PROJECTOR.name}
    if brought and VIEW.name not in params and screen.unchecked <= {PROJECTOR.name}:
        # One feature each suits that data. Other data keeps the method's usual number.
        unsuited = {DRAWN.name} if DATA.name in brought else set()
        params |= {name: text for name, text in TRAINED_POOL.items() if name not in {*params, *unsuited}}
    is_just_loaded = table and params.get(DATA.name) == OWN and memory.get(_TABLE_SEEN) != table.token
    memory[_TABLE_SEEN] = table and table.token
    if is_just_loaded and VIEW.name not in screen.unchecked and params.get(VIEW.name) in _ON_PAPER:
        params[VIEW.name] = "pool"
    if not screen[VIEW]:
        params[VIEW.name] = "pool" if DATA.name in params or METHOD.name in params else "profile"
    return screen[VIEW]


LESSON = Lesson(
    (VIEW, *TYPED_FIELDS, *ENSEMBLE_FIELDS, LAPLACE_ROWS, RULE, ROW, POINT, SPLITS, ACCURACY, CORRELATION),
    prepare,
    (PROFILE_STYLE, REPEATS_STYLE, Path(__file__).with_name("style.css")),
    {VIEW.name: "families"},
)
