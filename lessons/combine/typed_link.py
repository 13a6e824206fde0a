"""The typed profile's parameters: an example, and whatever the link puts in its place."""

import csv
from dataclasses import dataclass, replace

import numpy as np

from core.ensembles.profiles import PROFILES, load_profile
from core.errors import InputError
from lessons.combine.typed_profile import TypedProfile, read_numbers
from lessons.common.profile_links import numbered, profile_params, write_rows
from lessons.kit.cache import remembered
from lessons.kit.fields import Coded, OneOf, Role, as_typed
from lessons.kit.screen import Screen

EXAMPLE = OneOf("profile", "Start from", "polikar_profile", options=as_typed(list(PROFILES)))
# They make sense only together, so `linked_table` checks them. Their role keeps a pool's settings from
# clearing them.
_PARTS = {
    name: Coded(name, name, "", Role.VIEW, read=str, write=str)
    for name in ("classes", "probabilities", "ranks", "weights", "names")
}
BEFORE_RANKS = Coded(
    "before-ranks", "The probabilities behind the ranks", "", Role.VIEW,
    read=str, write=str,
)  # fmt: skip
TYPED_FIELDS = (EXAMPLE, BEFORE_RANKS, *_PARTS.values())


@dataclass(frozen=True)
class TableLink:
    example: str
    parts: tuple[tuple[str, str], ...] = ()

    @property
    def is_public(self) -> bool:
        return not self.parts


def read_link(screen: Screen, example: str) -> TableLink:
    """A bad one gives the example and a notice."""
    parts = tuple((name, text) for name, part in _PARTS.items() if (text := screen[part]))
    link = TableLink(example, parts)
    try:
        linked_table(link)
    except InputError as error:
        notices = [*screen.notices, f"The link's table is not possible, so the example is used. {error}"]
        forget_table(screen)
        screen.notices.extend(notices)
        return TableLink(link.example)
    return link


@remembered
def linked_table(link: TableLink) -> TypedProfile:
    table, parts = TypedProfile.of(load_profile(link.example)), dict.fromkeys(_PARTS, "") | dict(link.parts)
    if parts["probabilities"] and parts["ranks"]:
        raise InputError("It has both probabilities and ranks.")
    if text := parts["probabilities"] or parts["ranks"]:
        rows = read_rows(text)
        if len(set(map(len, rows))) > 1:
            raise InputError("Every member needs one number for each class.")
        members, classes = numbered("member ", len(rows)), numbered("class", len(rows[0]))
        table = TypedProfile(members, classes, np.array(rows), np.ones(len(rows)), bool(parts["ranks"]))
    table = replace(
        table,
        members=_read_names(parts["names"]) or table.members,
        classes=_read_names(parts["classes"]) or table.classes,
        weights=np.array(read_numbers(parts["weights"]) or table.weights),
    )
    table.profile()
    return table


def write_table(screen: Screen, table: TypedProfile) -> None:
    """Raises InputError, and changes nothing, if the table is no profile."""
    params = _params(table)
    is_example = params == _params(linked_table(TableLink(screen[EXAMPLE])))
    for name, part in _PARTS.items():
        screen[part] = "" if is_example else params.get(name, "")
    if not table.ranked:
        screen.clear(BEFORE_RANKS)


def forget_table(screen: Screen) -> None:
    screen.clear(BEFORE_RANKS, *_PARTS.values())


def _params(table: TypedProfile) -> dict[str, str]:
    """Ranks stay as typed, so that they can be put in order a cell at a time."""
    return profile_params(table.profile()) | {
        "ranks" if table.ranked else "probabilities": write_rows(table.cells)
    }


def read_rows(text: str) -> list[tuple[float, ...]]:
    return [read_numbers(row) for row in text.split(":")]


def _read_names(text: str) -> tuple[str, ...]:
    try:
        return tuple(next(csv.reader([text])))
    except csv.Error:
        raise InputError("Its names cannot be read.") from None
