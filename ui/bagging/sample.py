"""What a member was given: how often it drew each row, or which features it sees."""

import numpy as np
from markupsafe import Markup

from core.ensembles.pool import Pool
from ui.text import fine_print, heading

_COLUMNS, _MOST_ROWS = 25, 150
_MOST_MEMBERS, _MOST_FEATURES, _MOST_NAMED = 8, 40, 7


def _cells(cells: list[Markup], columns: str, alt: str) -> Markup:
    frame = Markup(
        '<div class="sw-cells" style="grid-template-columns:{}" role="img" aria-label="{}">{}</div>'
    )
    return frame.format(columns, alt, Markup().join(cells))


def draws_grid(pool: Pool, index: int) -> Markup:
    assert pool.draws is not None
    draws = pool.draws[index, :_MOST_ROWS].tolist()
    cells = [
        Markup(f'<span class="n{min(times, 3)}" title="row {number}">{times or ""}</span>')
        for number, times in zip(pool.data.row_numbers.tolist(), draws, strict=False)
    ]
    rows = "each row" if len(pool.data) <= _MOST_ROWS else f"the first {_MOST_ROWS} rows"
    alt = f"{draws.count(0)} of these {len(draws)} rows are out of bag."
    columns = f"repeat({min(_COLUMNS, len(draws))},minmax(0,1fr))"
    return heading(f"Draws of {rows} (blank: out of bag)") + _cells(cells, columns, alt)


def features_grid(pool: Pool, index: int) -> Markup:
    """The latest members down the side, and the features across."""
    assert pool.sees is not None
    names = pool.data.feature_names[:_MOST_FEATURES]
    is_named = len(names) <= _MOST_NAMED
    caption = Markup('<span class="name" title="{}">{}</span>')
    cells = [caption.format(name, name) for name in ("", *names)] if is_named else []
    for member in range(max(0, index + 1 - _MOST_MEMBERS), index + 1):
        shade = "n3" if member == index else "n1"
        cells.append(caption.format("member", member + 1))
        cells += [
            Markup('<span class="{}" title="{}">{}</span>').format(shade * sees, name, "•" * sees)
            for name, sees in zip(names, pool.sees[member].tolist(), strict=False)
        ]
    seen = ", ".join(pool.data.feature_names[feature] for feature in np.flatnonzero(pool.sees[index]))
    sentence = f"Member {index + 1} sees {seen}."
    features = "features" if names == pool.data.feature_names else f"the first {len(names)} features"
    grid = _cells(cells, f"1.6rem repeat({len(names)},minmax(0,1fr))", sentence)
    return heading(f"Who sees what: members × {features}") + grid + fine_print([sentence])
