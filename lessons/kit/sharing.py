"""A screen's link for somebody else."""

from lessons.kit.own_table import OWN, OwnTable, pack
from lessons.kit.screen import CONTROLS, PROJECTOR, STOP, TOUR, Screen
from lessons.kit.source import DATA, LINKED, TABLE, table_on
from lessons.kit.touring import DRAFT

NEEDS_FILE = "This link needs your file: whoever opens it must first load the same table."
SHOWS_TABLE = "Anyone who has the link can then read the table."


def private_table(screen: Screen) -> OwnTable | None:
    """The table on screen, if nobody else has it."""
    shown = table_on(screen)
    return shown.table if shown and shown.whose in ("own", "walkthrough") else None


def shared_params(screen: Screen, controls: str, has_table: bool = False) -> dict[str, str]:
    """`has_table` puts a private table into the link, and raises InputError if it is too large."""
    left_out, table = {PROJECTOR.name, CONTROLS.name}, private_table(screen)
    if screen.params.get(TOUR.name) == DRAFT:  # nobody else has that walkthrough
        left_out |= {TOUR.name, STOP.name}
    if table or screen.params.get(DATA.name, LINKED) != LINKED:
        left_out.add(TABLE.name)
    params = {name: text for name, text in screen.params.items() if name not in left_out}
    if controls != CONTROLS.default:
        params[CONTROLS.name] = controls
    if table:
        params |= {DATA.name: LINKED, TABLE.name: pack(table)} if has_table else {DATA.name: OWN}
    return params
