"""A setting is declared once, on the dataclass field that holds it:

    max_depth: Annotated[int | None, Setting("Greatest depth", "The root is at 0.", Limits(0, 99))] = None

The lessons' field, the command's flag and the estimators' parameter all derive from that.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Annotated, Any, TypeVar, get_type_hints

from core import limits
from core.errors import InputError, Naming
from core.values import Integers, Values

Record = TypeVar("Record")
Given = Mapping[str, Any]  # checked values, by keyword. A setting that is not among them has its default.


@dataclass(frozen=True, eq=False)
class Setting:
    """
    keyword: its name in Python; by default the field's.
    flag: its name in the command; by default the keyword, with - for _. None if it has none.
    link: its name in a URL; by default the keyword, likewise. None if it is on no page.
    usual: its default in words, where that depends on other settings or on the data.
    for_classes: it means nothing for a numeric target.
    name, default: those of the field, which `declared` fills in.
    """

    label: str
    help: str
    values: Values
    keyword: str = ""
    flag: str | None = ""
    link: str | None = ""
    usual: str = ""
    for_classes: bool = False
    name: str = ""
    default: Any = None

    def held_by(self, name: str, default: Any = None) -> "Setting":
        keyword = self.keyword or name
        flag, link = (keyword.replace("_", "-") if own == "" else own for own in (self.flag, self.link))
        return replace(self, keyword=keyword, flag=flag, link=link, name=name, default=default)

    @property
    def default_text(self) -> str:
        return self.usual or self.values.text(self.default)

    def check(self, value: object) -> Any:
        """A value from Python, as the field holds it."""
        try:
            return self.values.check(value)
        except InputError:
            raise
        except ValueError:
            raise SettingError("{} must be {}, not {}.", self, self.values.words, f"{value!r:.40}") from None


class SettingError(InputError):
    """Its arguments are a sentence, and a setting or a text for each {} in it. It names keywords."""

    def __str__(self) -> str:
        return self.naming("keyword")

    def naming(self, by: Naming) -> str:
        def spelt(part: object) -> object:
            if not isinstance(part, Setting):
                return part
            if by == "label":
                return f"“{part.label}”"
            return f"--{part.flag}" if by == "flag" and part.flag else part.keyword

        return str(self.args[0]).format(*map(spelt, self.args[1:]))


@cache
def declared(record: type) -> dict[str, Setting]:
    """The settings of a dataclass, by their keywords."""
    hints = get_type_hints(record, include_extras=True)
    held = (
        note.held_by(field.name, field.default)
        for field in fields(record)
        for note in getattr(hints[field.name], "__metadata__", ())
    )
    return {setting.keyword: setting for setting in held}


def filled(record: Record, given: Given) -> Record:
    """The record with those of its settings that are given."""
    kind: type = type(record)
    own = {setting.name: given[keyword] for keyword, setting in declared(kind).items() if keyword in given}
    return replace(record, **own)  # type: ignore[type-var]


SEED = Setting(
    "Seed", "Settles every random draw: the same seed gives the same result.", Integers(0, limits.SEED),
    keyword="random_state", flag="seed", link="seed",
).held_by("seed", 0)  # fmt: skip
Seed = Annotated[int, SEED]
