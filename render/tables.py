"""The table panel."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup, escape

from render.frame import Panel
from render.markup import tag
from render.parts import Json, Parts


@dataclass(frozen=True, eq=False)
class Table(Panel):
    """Rows made with `tag("tr", ...)`. It scrolls when room is short, and keeps `aria_current` in view.

    kind: CSS classes, such as "dense", "roomy", or "filled" to stretch its rows to its `share`.
    """

    head: Sequence[Markup]
    body: Sequence[Markup]
    label: str
    kind: str = ""

    def content(self, parts: Parts) -> Json:
        head, body = Markup().join(self.head), [escape(each) for each in self.body]
        return {"kind": "table", "head": head, "body": body, "label": self.label, "style": self.kind}

    @property
    def markup(self) -> Markup:
        """For a page that has no player."""
        whole = tag("table", tag("thead", *self.head), tag("tbody", *self.body))
        return tag(
            "div", whole, kind=f"sw-table {self.kind}", tabindex=0, role="group", aria_label=self.label
        )


def table(
    header: Sequence[str],
    rows: Iterable[Sequence[str]],
    align: str = "",
    marked: Collection[int] = (),
    label: str = "Table",
    kind: str = "",
    attributes: Sequence[Mapping[str, object]] = (),
) -> Table:
    """`align` has a letter for each column: l for left, r for right, c for centre, b for a `bar`.

    `marked` rows stand out. `attributes` has each row's own, as for `tag`.
    """
    kinds = align.ljust(len(header), "l")
    titles = (
        tag("th", cell, kind=kind, scope="col") if cell else tag("td", kind=kind)
        for kind, cell in zip(kinds, header, strict=True)
    )
    body = [
        tag(
            "tr",
            _cells(kinds, cells),
            kind="marked" * (index in marked),
            **attributes[index] if attributes else {},
        )
        for index, cells in enumerate(rows)
    ]
    return Table([tag("tr", *titles)], body, label, kind)


def _cells(kinds: str, cells: Sequence[str]) -> Markup:
    return Markup(
        "".join([f'<td class="{kind}">{escape(cell)}</td>' for kind, cell in zip(kinds, cells, strict=True)])
    )
