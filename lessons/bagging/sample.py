"""What a member was given: how often it drew each row, or which features it sees."""

from collections.abc import Iterable

import numpy as np
from markupsafe import Markup

from core.ensembles.pool import Pool
from core.notation import listing
from lessons.bagging.wording import DRAWN_ROWS, TRAINING_ROWS
from render.markup import fine_print, heading, row_link, tag

GRID_ROWS = 150
_COLUMNS, _MOST_MEMBERS, _MOST_FEATURES = 15, 8, 13


def row_links(number: int, times: int) -> str:
    """A training row's own link, then those of the counts that it is in."""
    return " ".join([row_link(number), TRAINING_ROWS, *[DRAWN_ROWS] * (times > 0)])


def sample_grid(pool: Pool, index: int) -> Markup:
    features = Markup() if pool.sees is None else _features_grid(pool, index)
    return features if pool.draws is None else _draws_grid(pool, index) + features


def unsampled_grid(pool: Pool) -> Markup:
    """The rows by their numbers, before any is drawn."""
    numbers = pool.data.row_numbers[:GRID_ROWS].tolist()
    cells = (tag("span", str(number)) for number in numbers)
    return _grid(cells, f"repeat({_COLUMNS},minmax(0,1fr))", "The training rows, by their numbers.")


def _draws_grid(pool: Pool, index: int) -> Markup:
    assert pool.draws is not None
    draws = pool.draws[index, :GRID_ROWS].tolist()
    cells = (
        Markup(
            f'<span class="n{min(times, 3)}" data-link="{row_links(number, times)}" title="row {number}">'
            f"{times or ''}</span>"
        )
        for number, times in zip(pool.data.row_numbers.tolist(), draws, strict=False)
    )
    rows = "each training row" if len(pool.data) <= GRID_ROWS else f"the first {GRID_ROWS} training rows"
    alt = f"Out of bag: {draws.count(0)} of these {len(draws)} rows."
    grid = _grid(cells, f"repeat({min(_COLUMNS, len(draws))},minmax(0,1fr))", alt)
    return heading(f"How often it drew {rows}") + grid + fine_print(["A blank is a row that is out of bag."])


def _features_grid(pool: Pool, index: int) -> Markup:
    """The features down the side, and the latest members across."""
    assert pool.sees is not None
    names, members = pool.data.feature_names, range(max(0, index + 1 - _MOST_MEMBERS), index + 1)
    cells = [tag("span", "Member", kind="name"), *(tag("b", str(t + 1), kind="member") for t in members)]
    for feature, name in enumerate(names[:_MOST_FEATURES]):
        cells.append(tag("span", name, kind="name", title=name))
        cells += [
            tag("span", "•", kind="n3" if t == index else "n1") if pool.sees[t, feature] else tag("span")
            for t in members
        ]
    seen = listing((names[feature] for feature in np.flatnonzero(pool.sees[index])), most=7)
    sentence = f"Member {index + 1} sees {seen}."
    which = (
        "which feature" if len(names) <= _MOST_FEATURES else f"which of the first {_MOST_FEATURES} features"
    )
    grid = _grid(cells, f"minmax(0,4fr) repeat({len(members)},1.9rem)", sentence)
    return heading(f"Who sees {which}") + grid + fine_print([sentence])


def _grid(cells: Iterable[Markup], columns: str, alt: str) -> Markup:
    style = f"grid-template-columns:{columns}"
    return tag("div", *cells, kind="sw-cells", style=style, role="img", aria_label=alt)
