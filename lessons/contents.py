"""The pages, in the order of the course. A page's name is its URL, its script and its lesson's folder."""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lessons.kit.lesson import Lesson

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Card:
    """On the home page, for a lesson or one `view` of it."""

    title: str
    blurb: str
    view: str = ""

    def sketch(self, page: str) -> str:
        """Its SVG, if the lesson's folder has one."""
        file = FOLDER / page / f"{self.view or 'sketch'}.svg"
        return file.read_text(encoding="utf-8") if file.exists() else ""


@dataclass(frozen=True)
class Page:
    """A lesson has a `blurb`. Any other page has none. A lesson of two `halves` has a card for each."""

    name: str
    title: str
    blurb: str = ""
    halves: tuple[Card, ...] = ()
    plays: str = ""  # another page's lesson, if it has none of its own
    needs_server: bool = False
    opens_afresh: bool = False  # from the menu, where others come back as they were left

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.halves or ((Card(self.title, self.blurb),) if self.blurb else ())


_BAGGING = (
    Card("Bagging", "Many unsteady trees make one steady vote."),
    Card("Random forests", "Each node draws its features, so the trees differ more.", "forest"),
)
SECTIONS = {
    "": [Page("home", "Splitwood")],
    "Course": [
        Page("course", "The course and its index", opens_afresh=True),
        Page("walkthrough", "Tours and walkthroughs"),
        Page("check", "Checks", "Questions on what is most often misunderstood."),
        Page("practice", "Practice problems", "Work an example, and have your slips named."),
    ],
    "Trees": [
        Page("impurity", "Measure impurity", "Mix the classes, and watch entropy and Gini move."),
        Page("grow", "Grow a tree", "One node a step, with every candidate worked out."),
        Page("stop", "Stop early", "See a tree overfit, and what stopping it costs."),
        Page("prune", "Prune a tree", "Cut it back, judged by validation rows."),
        Page("rules", "Rules and costs", "Turn it into rules, winnow, and price its mistakes."),
        Page("evaluate", "Judge a model", "Precision, recall, ROC, and all models on one scoreboard."),
    ],
    "Ensembles": [
        Page("bagging", "Bagging and forests", "Many unsteady trees make one steady vote.", _BAGGING),
        Page("boosting", "Boosting", "Each member learns from the last one's mistakes."),
        Page("gradient", "Gradient boosting", "Each small tree fits what is left over."),
        Page("choose", "Choose members", "Pick members that fill each other's gaps."),
        Page("combine", "Combine members", "Voting, probability and Borda rules, side by side."),
    ],
    "Teaching": [
        Page("homework", "Set homework", plays="practice", needs_server=True),
        Page("room", "A live room", needs_server=True),
    ],
    "Your data": [Page("data", "Load a table")],
}
PAGES = {page.name: page for pages in SECTIONS.values() for page in pages}
TITLES = {name: page.title for name, page in PAGES.items()}
LESSONS = tuple(name for name, page in PAGES.items() if page.blurb)


def lesson_named(name: str) -> "Lesson":
    """Imported when it is first opened, so that starting stays quick."""
    lesson: Lesson = import_module(f".{PAGES[name].plays or name}", __package__).LESSON
    return lesson
