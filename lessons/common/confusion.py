"""A confusion matrix as a picture: each cell is as dark as its share of its true class."""

from collections.abc import Sequence

from markupsafe import Markup

from core.arrays import Ints
from render import palette
from render.markup import swatch, tag
from render.tables import Table

_ROOMY_CLASSES = 4  # with more, a column is headed by its marker alone


def confusion_table(counts: Ints, classes: Sequence[str]) -> Table:
    """counts: (true classes, answers)."""

    def cell(true: int, answer: int) -> Markup:
        shade = round(130 * counts[true, answer] / max(counts[true].sum(), 1)) + 25 * bool(
            counts[true, answer]
        )
        style = f"background:{palette.GOOD if true == answer else palette.BAD}{shade:02x}"
        return tag("td", str(counts[true, answer]), kind="c", style=style)

    is_roomy, places = len(classes) <= _ROOMY_CLASSES, range(len(classes))
    answers = (
        tag("th", swatch(j, name if is_roomy else ""), kind="c", scope="col", aria_label=name)
        for j, name in enumerate(classes)
    )
    head = tag("tr", tag("th", "True ↓ Predicted →", scope="col"), *answers)
    body = [
        tag("tr", tag("th", swatch(true, classes[true]), scope="row"), *(cell(true, j) for j in places))
        for true in places
    ]
    kind = "sw-confusion filled" if is_roomy else "sw-confusion crowded filled"
    return Table([head], body, "Confusion matrix", kind, share=1)
