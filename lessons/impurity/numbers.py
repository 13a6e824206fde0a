"""A node of typed numbers, and then its two children."""

from dataclasses import dataclass

from core.explain.growth import group_working, impurities_working, score_working
from core.notation import decimal
from core.trees.criteria import CRITERIA, VARIANCE
from core.trees.sandbox import deal_values
from lessons.common.profile_links import write_numbers
from lessons.impurity.dealing import LEFT, LINKS, left_field, purer_child
from lessons.impurity.plots import deviations
from lessons.impurity.wording import node_sentence, split_sentence
from lessons.kit.fields import Coded, Role, finite
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from render.frame import Frame, Text, Working, column, row
from render.markup import heading, invitation, row_link, tag, text_box

_MOST_VALUES, _LARGEST_VALUE = 20, 1e9


def _read_values(text: str) -> tuple[float, ...]:
    advice = (
        f"type 2 to {_MOST_VALUES} numbers of up to nine digits, "
        "with commas between them and a point for decimals."
    )
    try:
        values = tuple(map(finite, text.replace(",", " ").replace("−", "-").split()))
    except ValueError:
        raise ValueError(advice) from None
    if not 2 <= len(values) <= _MOST_VALUES or max(map(abs, values)) > _LARGEST_VALUE:
        raise ValueError(advice)
    return values


VALUES: Coded[tuple[float, ...]] = Coded(
    "values", "Values of y", (2.0, 3.0, 5.0, 4.0, 9.0, 12.0, 10.0, 11.0), Role.WORK,
    read=_read_values, write=write_numbers,
)  # fmt: skip


@dataclass(frozen=True)
class TypedValues:
    values: tuple[float, ...]
    is_public = True  # they are all in the link


def frame(typed: TypedValues, step: int, screen: Screen) -> Frame:
    return _children(typed.values, screen) if step else _node(typed.values, screen)


def _node(values: tuple[float, ...], screen: Screen) -> Frame:
    node = deal_values(values, [1] * len(values)).node
    box = Text(
        text_box(VALUES.name, write_numbers(values).replace(",", ", "), VALUES.label, style="width:100%"),
        actions={VALUES.name: screen.setter(VALUES, then=lambda: screen.clear(LEFT))},
    )
    beside = column(heading(VALUES.label), box, Working(group_working(node, VARIANCE, link=LINKS[0])))
    return Frame(node_sentence(node), row(beside, deviations({"node": node})))


def _children(values: tuple[float, ...], screen: Screen) -> Frame:
    left = left_field([1] * len(values), [int(2 * at < len(values)) for at in range(len(values))])
    goes_left = screen[left]
    division = deal_values(values, goes_left)

    def move(number: str) -> None:
        screen[left] = tuple(side ^ (str(at) == number) for at, side in enumerate(goes_left, 1))
        screen.go(1)

    toggles = (
        tag(
            "button", f"row {at}: {decimal(value)}", data_action="move", data_value=at,
            data_link=row_link(at), aria_pressed=str(bool(side)).lower(),
        )
        for at, (value, side) in enumerate(zip(values, goes_left, strict=True), 1)
    )  # fmt: skip
    dealt = Text(
        heading("Rows that go left" + invitation(" (or click a point)"))
        + tag("div", *toggles, kind="sw-choices"),
        actions={"move": move},
    )
    lines = [
        *impurities_working(division, VARIANCE, LINKS),
        *score_working(division, CRITERIA["variance"], 0, LINKS),
    ]
    plot = deviations(dict(zip(LINKS[1:], division.branches, strict=True)), pick="move")
    within = {row_link(at): LINKS[2 - side] for at, side in enumerate(goes_left, 1)}
    asked = row(column(dealt), plot)
    return Frame(
        split_sentence(division, VARIANCE),
        row(column(dealt, Working(lines)), plot),
        within=within | dict.fromkeys(LINKS[1:], LINKS[0]),
        question=(lambda: purer_child(division, VARIANCE, asked)) if division.sides.all() else None,
    )


NUMBERS = View(frame, lambda _: 2)
