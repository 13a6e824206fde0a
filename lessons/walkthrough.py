"""A walkthrough and its file. The guided tours are such files too."""

import json
from dataclasses import dataclass, field
from functools import cache, partial
from secrets import token_hex

from core.data.catalog import FOLDER
from core.errors import InputError
from core.practice.units import units
from lessons.contents import LESSONS
from lessons.kit.own_table import OWN, OwnTable, is_lent

FORMAT, VERSION = "splitwood-walkthrough", 2  # which added a table's test rows
MOST_SCREENS, MOST_MEGABYTES = 200, 200
TITLE_LENGTH, NOTE_LENGTH, SETTINGS_LENGTH = 120, 1_000, 20_000


@dataclass(frozen=True, eq=False)
class Slide:
    """One screen: a lesson, its URL parameters, and the own table that it was on, if any."""

    page: str
    settings: dict[str, str]
    title: str
    note: str
    table: OwnTable | None = None
    key: str = field(default_factory=partial(token_hex, 4))  # tells it from the others, wherever it moves

    @property
    def lacks_table(self) -> bool:
        needs_one = self.settings.get("data") == OWN or is_lent(self.settings.get("table", ""))
        return needs_one and self.table is None


@dataclass(frozen=True)
class Walkthrough:
    title: str
    slides: tuple[Slide, ...] = ()
    about: str = ""

    @property
    def tables(self) -> list[OwnTable]:
        return list({slide.table.token: slide.table for slide in self.slides if slide.table}.values())


def save(walkthrough: Walkthrough) -> bytes:
    tables = walkthrough.tables
    places = {table.token: place for place, table in enumerate(tables, 1)}
    screens = [
        {"page": slide.page, "settings": slide.settings, "title": slide.title, "note": slide.note}
        | ({"table": places[slide.table.token]} if slide.table else {})
        for slide in walkthrough.slides
    ]
    head = {
        "format": FORMAT,
        "version": VERSION if any(table.test for table in tables) else 1,  # so that older releases open it
        "title": walkthrough.title,
        "about": walkthrough.about,
        "screens": screens,
    }
    # The screens are laid out for reading and editing. A table takes one line, since it may be huge.
    rows = ",\n    ".join(table.as_json for table in tables)
    text = json.dumps(head, ensure_ascii=False, indent=2).removesuffix("\n}")
    return f'{text},\n  "tables": [{rows}]\n}}\n'.encode(errors="backslashreplace")


def read(content: bytes) -> Walkthrough:
    try:
        plain = json.loads(content)
    except json.JSONDecodeError as error:
        raise _damaged(f"it stops being JSON at line {error.lineno}, column {error.colno}") from None
    except (ValueError, RecursionError):
        raise _damaged("it is not JSON text") from None
    if not isinstance(plain, dict) or plain.get("format") != FORMAT:
        raise InputError("This is not a Splitwood walkthrough: its format is not named as one.")
    version = plain.get("version")
    if type(version) is not int or version < 1:
        raise _damaged("it has no format version")
    if version > VERSION:
        raise InputError(
            f"This walkthrough is in format version {version}, and this Splitwood reads up to {VERSION}. "
            "Update Splitwood to open it."
        )
    tables = [OwnTable.from_plain(table) for table in _list(plain.get("tables", []), "tables")]
    screens = _list(plain.get("screens"), "screens")
    slides = tuple(_slide(screen, f"screen {place}", tables) for place, screen in enumerate(screens, 1))
    title, about = (
        _text(plain.get("title", ""), "its title", TITLE_LENGTH),
        _text(plain.get("about", ""), "its about", NOTE_LENGTH),
    )
    return Walkthrough(title, slides, about)


def _damaged(reason: str) -> InputError:
    return InputError(f"This walkthrough is damaged: {reason}.")


def _list(value: object, what: str) -> list[object]:
    if not isinstance(value, list):
        raise _damaged(f"it has no list of {what}")
    if len(value) > MOST_SCREENS:
        raise InputError(f"This walkthrough has {len(value):,} {what}, and the limit is {MOST_SCREENS}.")
    return value


def _text(value: object, what: str, most: int) -> str:
    if not isinstance(value, str) or len(value) > most or any("\ud800" <= sign <= "\udfff" for sign in value):
        raise _damaged(f"{what} should be text of up to {most:,} characters")
    return value


def _slide(plain: object, where: str, tables: list[OwnTable]) -> Slide:
    if not isinstance(plain, dict):
        raise _damaged(f"{where} is not a screen")
    page, settings, table = plain.get("page"), plain.get("settings", {}), plain.get("table")
    if page not in LESSONS:
        raise _damaged(f"the page of {where} is none of {', '.join(LESSONS)}")
    if not isinstance(settings, dict):
        raise _damaged(f"the settings of {where} are not names with values")
    if table is not None and (type(table) is not int or not 1 <= table <= len(tables)):
        raise _damaged(f"{where} names a table that the file does not have")
    for text in (*settings, *settings.values()):
        _text(text, f"each setting of {where}", SETTINGS_LENGTH)
    title = _text(plain.get("title", ""), f"the title of {where}", TITLE_LENGTH)
    note = _text(plain.get("note", ""), f"the note of {where}", NOTE_LENGTH)
    return Slide(page, settings, title, note, tables[table - 1] if table else None)


@cache
def tours() -> dict[str, Walkthrough]:
    """The guided tours by name: the course's in its order, and then those that go further."""
    files = {file.stem: file for file in sorted((FOLDER / "tours").glob("*.json"))}
    further = (name for unit in units().values() for name in unit.further_tours)
    names = dict.fromkeys([*(unit.tour for unit in units().values()), *further, *files])
    return {name: read(files[name].read_bytes()) for name in names}
