"""Which problems are set: the topic, the seed, and the table that they are drawn from, if any."""

from dataclasses import dataclass, replace

from core import limits
from core.data.dataset import Dataset
from core.practice.from_table import FROM_TABLE
from core.practice.sheets import USUAL_COUNT, USUAL_VARIANTS, sheet_topics
from core.practice.topics import TOPICS
from lessons.kit.fields import Fields, OneOf, Role, Several, Whole
from lessons.kit.own_table import OWN
from lessons.kit.screen import Screen
from lessons.kit.source import DATA, REAL, TABLE, TEXTBOOK, Source, load, pick_source

_TITLES = {name: topic.title for name, topic in TOPICS.items()}

TOPIC = OneOf("topic", "Topic", "information-gain", Role.DATA, options=_TITLES)
SEED = Whole(
    "seed", "Seed", 0, Role.DATA, "Another seed gives other numbers.", low=0, high=limits.SEED, style="box"
)
NUMBERS = OneOf(
    "numbers", "Numbers", "made-up", Role.DATA,
    options={"made-up": "Made up", "table": "From a table"}, style="buttons",
)  # fmt: skip
# These three are for homework alone.
ALSO = Several("also", "More topics", (), Role.VIEW, options=sheet_topics())
COUNT = Whole("count", "Problems of each topic", USUAL_COUNT, Role.VIEW, low=1, high=limits.PROBLEMS)
VARIANTS = Whole(
    "variants", "Variants of each topic", USUAL_VARIANTS, Role.VIEW, low=1, high=limits.VARIANTS, style="box"
)
# Data that was chosen in another lesson must not change the problems of a topic and a seed.
_TABLE_FIELDS = [replace(each, carried=False) for each in (DATA, TABLE)]
SETTING_FIELDS: Fields = (TOPIC, SEED, NUMBERS, *_TABLE_FIELDS, ALSO, COUNT, VARIANTS)


@dataclass(frozen=True)
class PracticeSetup:
    topic: str
    seed: int
    source: Source | None = None

    @property
    def is_public(self) -> bool:
        return self.source is None or self.source.is_public

    @property
    def data(self) -> Dataset | None:
        return load(self.source) if self.source else None


def pick_problems(screen: Screen) -> PracticeSetup:
    def take_own_table() -> None:
        """Made-up numbers name no table in their link, but one that was picked comes back."""
        for each in (DATA, TABLE):
            screen.params.pop(each.name, None)
        if screen[NUMBERS] == "table" and screen.visitor.table and not screen[replace(TABLE, name=DATA.name)]:
            screen.params[DATA.name] = OWN

    topic, seed = screen.control(TOPIC), screen.control(SEED)
    if screen.control(NUMBERS, then=take_own_table) == "made-up":
        return PracticeSetup(topic, seed)
    source = pick_source(screen, "penguins", [*REAL, *TEXTBOOK], seed=None)
    if others := [
        _TITLES[each] for each in dict.fromkeys([topic, *screen[ALSO]]) if each in _TITLES.keys() - FROM_TABLE
    ]:
        screen.note(f"Always on made-up numbers: {', '.join(others)}.")
    return PracticeSetup(topic, seed, replace(source, seed=0))
