"""Which rows a lesson works on: the data picker, and the loading and splitting behind it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from core import limits
from core.data import catalog
from core.data.dataset import Dataset
from core.data.generators import FEWEST_ROWS, GENERATORS, USUAL_NOISE, USUAL_ROWS, generate
from core.data.splits import Partition, WithFiles, partition
from core.errors import InputError
from core.notation import count
from lessons.kit.cache import remembered
from lessons.kit.fields import Coded, Number, OneOf, Role, Several, Whole
from lessons.kit.own_table import OWN, OwnTable, is_lent, pack, unpack
from lessons.kit.screen import Screen
from lessons.kit.touring import DRAFT, playing

LINKED = "link"  # as the `data` parameter, with the table itself in `table`

DATA = OneOf("data", "Data", "", Role.DATA, carried=True, options={})
TABLE = Coded("table", "Table", "", Role.VIEW, carried=True, read=str, write=str)
SIZE = Whole(
    "size",
    "Rows",
    USUAL_ROWS,
    Role.DATA,
    carried=True,
    low=FEWEST_ROWS,
    high=limits.GENERATED_ROWS,
    step=20,
    style="box",
)
NOISE = Number("noise", "Noise", USUAL_NOISE, Role.DATA, carried=True, low=0, high=1, step=0.05)
SEED = Whole(
    "seed", "Seed", 0, Role.DATA, "Settles every random draw: the same seed gives the same screen.",
    carried=True, low=0, high=limits.SEED, style="box",
)  # fmt: skip
FEATURES = Several(
    "features", "Only these features", (), Role.DATA, "With two numeric features, the whole plot is true.",
    per_table=True, options={},
)  # fmt: skip
SOURCE_FIELDS = (DATA, TABLE, SIZE, NOISE, SEED)

REAL = [name for name, entry in catalog.CATALOG.items() if entry.licence]
TEXTBOOK = [name for name in catalog.CATALOG if name not in REAL and not name.endswith("_validation")]
GENERATED = list(GENERATORS)
ENOUGH_FOR_A_TEST = 50  # rows, in a table that brings its own validation rows


@dataclass(frozen=True)
class Source:
    """All that decides a lesson's rows. It is hashable, for `remembered` functions."""

    name: str
    seed: int = 0
    size: int = SIZE.default
    noise: float = NOISE.default
    table: OwnTable | None = None
    features: tuple[str, ...] = ()  # if not all of them
    chooses: bool = True  # whether the screen needs validation rows

    @property
    def is_public(self) -> bool:
        """Whoever has a link with a table in it has the table."""
        return self.table is None or self.table.came_in_link


def with_classes(names: Iterable[str]) -> list[str]:
    """Those of the names whose target is a class."""
    return [
        name
        for name in names
        if (GENERATORS[name].classes if name in GENERATORS else not catalog.CATALOG[name].regression)
    ]


def pick_source(
    screen: Screen,
    default: str,
    offered: Iterable[str],
    classes_only: bool = False,
    seed: Whole | Callable[[str], Whole] | None = SEED,
) -> Source:
    """The data picker. The visitor's own table is offered too.

    `seed` is the seed's field, a function from the data's name to it, or None if the lesson places it itself.
    """
    options = {name: name for name in (with_classes(offered) if classes_only else offered)}
    tables = {OWN: _as_own(screen).table, LINKED: _linked(screen)}
    for name, table in tables.items():
        if table or screen.params.get(DATA.name) == name:
            options = {name: f"Your table: {table.data.name}" if table else "Your table"} | options
    field = replace(DATA, default=LINKED if tables[LINKED] else default, options=options)
    name = screen.control(field)
    source = Source(name, table=tables.get(name))
    if name in tables:
        _check_table(screen, source.table, classes_only)
        _carry_on(screen)
    else:
        screen.note(*about(name))
    if name in GENERATORS:
        with screen.side_by_side():
            source = replace(source, size=screen.control(SIZE), noise=screen.control(NOISE))
    if seed is None:
        return replace(source, seed=screen[SEED])
    return replace(source, seed=screen.control(seed(name) if callable(seed) else seed))


@dataclass(frozen=True)
class OnScreen:
    """A table that is not bundled, or None if it is missing. A guided tour's is public."""

    table: OwnTable | None
    whose: Literal["own", "link", "walkthrough", "tour"]


def table_on(screen: Screen) -> OnScreen | None:
    """The table that a prepared screen is really on, whatever its link said. None for bundled data."""
    name, text = screen.params.get(DATA.name), screen.params.get(TABLE.name, "")
    if name == OWN:
        return _as_own(screen)
    if name in catalog.CATALOG or name in GENERATORS or not (text or name == LINKED):
        return None
    try:
        return OnScreen(_linked(screen), "walkthrough" if is_lent(text) else "link")
    except InputError:
        return OnScreen(None, "link")


def _as_own(screen: Screen) -> OnScreen:
    """A walkthrough's screen plays on its own table or on none. The visitor's stays as it is."""
    stop = playing(screen)
    if stop and (stop.slide.table or stop.slide.settings.get(DATA.name) == OWN):
        return OnScreen(stop.slide.table, "walkthrough" if stop.name == DRAFT else "tour")
    return OnScreen(screen.visitor.table, "own")


def _linked(screen: Screen) -> OwnTable | None:
    text, visitor = screen[TABLE], screen.visitor
    if text and not is_lent(text):
        return unpack(text)
    at_hand = filter(None, (*visitor.walkthrough.tables, visitor.table)) if text else ()
    return next((table for table in at_hand if table.lent_as == text), None)


def _carry_on(screen: Screen) -> None:
    """A link's or a walkthrough's table follows the visitor to the next lesson."""
    shown, visitor, text = table_on(screen), screen.visitor, screen[TABLE]
    if not (shown and shown.table) or shown.whose == "own":
        return
    if shown.whose != "link":
        if visitor.table and visitor.table.token == shown.table.token:
            visitor.carry(DATA.name, OWN)
            return
        text = shown.table.lent_as
        with suppress(InputError):
            text = pack(shown.table)
    visitor.carry(DATA.name, LINKED)
    visitor.carry(TABLE.name, text)


def pick_features(screen: Screen, source: Source, most_cells: int = limits.SAMPLED_CELLS) -> Source:
    """It refuses at once a table whose copies, in a server and its worker, would take too much memory."""
    names = {str(place): name for place, name in enumerate(load(source).feature_names, 1)}
    kept = screen.control(replace(FEATURES, options=names))
    rows, features = len(load(source)), len(kept or names)
    if rows * features > most_cells:
        raise InputError(
            f"On {rows:,} rows, this lesson takes up to {most_cells // rows} features, not {features}. "
            "Pick some under “Only these features”, in the folded settings, or use the command or Python."
        )
    return replace(source, features=tuple(names[place] for place in kept))


def source_params(screen: Screen, source: Source) -> dict[str, str]:
    """The URL parameters that give another lesson the same rows."""
    names = (each.name for each in (*SOURCE_FIELDS, FEATURES))
    return {name: screen.params[name] for name in names if name in screen.params} | {DATA.name: source.name}


def _check_table(screen: Screen, table: OwnTable | None, classes_only: bool) -> None:
    if table is None:
        shown, loading = table_on(screen), screen.visitor.loading
        if shown and shown.whose == "walkthrough":
            raise InputError("This screen's table is missing. Open the saved walkthrough, which has it.")
        if shown and shown.whose == "own" and loading.reading:
            raise InputError(
                "Your table cannot be used yet. Your data says why, and the settings here are kept."
            )
        raise InputError(
            (loading.lost if shown and shown.whose == "own" else None)
            or "This link was made on a table that it does not carry. Load that file under Your data, "
            "then come back: the settings are kept."
        )
    if classes_only and table.data.is_regression:
        raise InputError(
            f"This lesson needs classes, and '{table.data.target.name}' is a number. Pick other data, "
            "or change the task under Your data."
        )


def about(name: str) -> list[str]:
    """What a data set is good for, and whose it is."""
    if name in GENERATORS:
        return [GENERATORS[name].good_for]
    entry = catalog.CATALOG[name]
    return [entry.good_for, f"{entry.credit}{f', {entry.licence}' if entry.licence else ''}."]


@remembered
def load(source: Source) -> Dataset:
    if source.features:
        return load(replace(source, features=())).select(source.features)
    if source.table:
        return source.table.data
    if source.name in GENERATORS:
        return generate(source.name, source.size, source.noise, source.seed)
    return catalog.load(source.name)


def given_validation(source: Source) -> Dataset | None:
    """Validation rows that came with the table: the book's, or the visitor's file."""
    if source.name in catalog.CATALOG:
        return _like(source, catalog.load_validation(source.name))
    return _like(source, source.table.validation if source.table else None)


def given_test(source: Source) -> Dataset | None:
    """The visitor's test file. A lesson then reports on it, and on no other test rows."""
    return _like(source, source.table.test if source.table else None)


def _like(source: Source, rows: Dataset | None) -> Dataset | None:
    return rows.select(source.features) if rows and source.features else rows


def without_choices(source: Source) -> Source:
    """For a screen that uses no validation rows. Beside a test file, it then trains on the whole table.

    Without one it keeps the usual split, so that the lessons of one link show the same model.
    """
    return replace(source, chooses=False) if given_test(source) else source


def to_split(source: Source) -> Dataset:
    """The table for a study that splits it again and again. The visitor's files keep their roles."""
    data = load(source)
    if not source.table:
        return data
    none = None if source.chooses else data.take(np.zeros(0, dtype=np.intp))
    return WithFiles.of(data, given_validation(source) or none, given_test(source))


@remembered
def split(source: Source, validation: float = 0.25, test: float = 0.25) -> Partition:
    """Training, validation and test rows. Rows are held out only for a role that no file fills."""
    given = WithFiles.of(load(source), given_validation(source) if validation else None, given_test(source))
    return partition(given, source.seed, validation if source.chooses else 0, test)


def runs_text(source: Source, runs: int) -> str:
    """Beside a test file nothing is split, and only the seed differs from run to run."""
    test = given_test(source)
    return f"{count(runs, 'seed')}, on {test.name}" if test else count(runs, "random split")


def splits_note(source: Source) -> list[str]:
    """What repeating a split leaves as it is."""
    if not (test := given_test(source)):
        return []
    return [f"Every split is scored on {test.name}, so the luck of those rows is not counted as noise."]
