"""A typed profile in a link: classes=A,B&probabilities=0.6,0.4:0,1&weights=2,1, or with ranks=1,2:2,1."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from core.ensembles.profiles import PROFILES, Profile, load_profile
from core.ensembles.sheet import Sheet
from core.errors import InputError
from ui.fields import Choice, Coded, Role, as_typed
from ui.screen import Screen

EXAMPLE = Choice("profile", "Start from", "polikar_profile", Role.DATA, options=as_typed(list(PROFILES)))
# These make sense only together, so `read_sheet` checks them and not their fields.
_PARTS = {
    name: Coded(name, name, "", Role.WORK, read=str, write=str)
    for name in ("classes", "probabilities", "ranks", "weights", "names")
}
TYPED_FIELDS = (EXAMPLE, *_PARTS.values())


def profile_params(profile: Profile) -> dict[str, str]:
    """The parameters of a link that opens this profile on /combine."""
    return _params(Sheet.of(profile))


def is_typed(screen: Screen) -> bool:
    return any(screen[part] for part in _PARTS.values())


def read_sheet(screen: Screen) -> Sheet:
    """The example, with whatever the link puts in its place. A bad link gives the example and a notice."""
    example = Sheet.of(load_profile(screen[EXAMPLE]))
    try:
        sheet = _parsed(example, {name: screen[part] for name, part in _PARTS.items()})
        sheet.profile()
    except InputError as error:
        notices = [*screen.notices, f"The link's table is not possible, so the example is used. {error}"]
        forget_sheet(screen)
        screen.notices.extend(notices)
        return example
    return sheet


def write_sheet(screen: Screen, sheet: Sheet) -> None:
    """Raises InputError, and changes nothing, if the sheet is no profile."""
    sheet.profile()
    params = _params(sheet)
    for name, part in _PARTS.items():
        screen[part] = params.get(name, "")


def forget_sheet(screen: Screen) -> None:
    screen.clear(*_PARTS.values())


def edited(sheet: Sheet, cells: Mapping[str, str]) -> Sheet:
    """With the text of the inputs that `members_table` names member:T, class:J, weight:T and cell:T:J."""
    members = (cells.get(f"member:{t}", name).strip() for t, name in enumerate(sheet.members))
    classes = (cells.get(f"class:{j}", name).strip() for j, name in enumerate(sheet.classes))
    support, weights = sheet.cells.copy(), sheet.weights.copy()
    for kind, numbers in (("cell", support), ("weight", weights)):
        for place in np.ndindex(numbers.shape):
            if (text := cells.get(":".join([kind, *map(str, place)]))) is not None:
                numbers[place] = _number(text.replace(",", "."))
    return Sheet(tuple(members), tuple(classes), support, weights, sheet.ranked)


def read_numbers(text: str) -> tuple[float, ...]:
    return tuple(_number(part) for part in text.split(",")) if text.strip() else ()


def write_numbers(numbers: Iterable[float]) -> str:
    """Twelve figures keep every tie, and every lack of one."""
    return ",".join(f"{number:.12g}" for number in numbers)


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise InputError(f"'{text.strip()[:20]}' is not a number.") from None


def _params(sheet: Sheet) -> dict[str, str]:
    params = {
        "classes": _write_names(sheet.classes),
        "ranks" if sheet.ranked else "probabilities": ":".join(map(write_numbers, sheet.cells)),
    }
    if (sheet.weights != 1).any():
        params["weights"] = write_numbers(sheet.weights)
    if sheet.members != _numbered("member ", len(sheet.members)):
        params["names"] = _write_names(sheet.members)
    return params


def _parsed(sheet: Sheet, parts: Mapping[str, str]) -> Sheet:
    if parts["probabilities"] and parts["ranks"]:
        raise InputError("It has both probabilities and ranks.")
    if text := parts["probabilities"] or parts["ranks"]:
        rows = [read_numbers(row) for row in text.split(":")]
        if len(set(map(len, rows))) > 1:
            raise InputError("Every member needs one number for each class.")
        members, classes = _numbered("member ", len(rows)), _numbered("class", len(rows[0]))
        sheet = Sheet(members, classes, np.array(rows), np.ones(len(rows)), bool(parts["ranks"]))
    return replace(
        sheet,
        members=_read_names(parts["names"]) or sheet.members,
        classes=_read_names(parts["classes"]) or sheet.classes,
        weights=np.array(read_numbers(parts["weights"]) or sheet.weights),
    )


def _numbered(stem: str, count: int) -> tuple[str, ...]:
    return tuple(f"{stem}{number}" for number in range(1, count + 1))


def _write_names(names: Sequence[str]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(names)
    return line.getvalue()


def _read_names(text: str) -> tuple[str, ...]:
    try:
        return tuple(next(csv.reader([text])))
    except csv.Error:
        raise InputError("Its names cannot be read.") from None
