"""The pages, in the order of the course. A page's name is its URL, its script and its lesson's folder."""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lessons.kit.lesson import Lesson

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Page:
    """A lesson has a `blurb` for its card. Any other page has none."""

    name: str
    title: str
    blurb: str = ""

    @property
    def sketch(self) -> str:
        """The SVG on its card, if its folder has one."""
        file = FOLDER / self.name / "sketch.svg"
        return file.read_text(encoding="utf-8") if file.exists() else ""


SECTIONS = {
    "": [Page("home", "Splitwood")],
    "Trees": [
        Page("impurity", "Measure impurity", "Mix the classes, and watch entropy and Gini move."),
        Page("grow", "Grow a tree", "One node a step, with every candidate worked out."),
        Page("stop", "Stop early", "See a tree overfit, and what stopping it costs."),
        Page("prune", "Prune a tree", "Cut it back, judged by validation rows."),
        Page("rules", "Rules and costs", "Turn it into rules, winnow, and price its mistakes."),
    ],
    "Ensembles": [
        Page("bagging", "Bagging and forests", "Many unsteady trees make one steady vote."),
        Page("boosting", "Boosting", "Each member learns from the last one's mistakes."),
        Page("gradient", "Gradient boosting", "Each small tree fits what is left over."),
        Page("choose", "Choose members", "Pick members that fill each other's gaps."),
        Page("combine", "Combine members", "Voting, probability and Borda rules, side by side."),
    ],
    "Practice": [
        Page("practice", "Practice problems", "Work an example, and have your slips named."),
        Page("walkthrough", "Tours and walkthroughs"),
        Page("room", "A live room"),
    ],
    "Your data": [Page("data", "Load a table")],
}
PAGES = {page.name: page for pages in SECTIONS.values() for page in pages}
TITLES = {name: page.title for name, page in PAGES.items()}
LESSONS = tuple(name for name, page in PAGES.items() if page.blurb)


def lesson_named(name: str) -> "Lesson":
    """Imported when it is first opened, so that starting stays quick."""
    lesson: Lesson = import_module(f".{name}", __package__).LESSON
    return lesson
