"""The pages, in the order of the course. A page's name is its URL and its file."""

from pathlib import Path

SECTIONS = {
    "": {"home": "Splitwood"},
    "Trees": {
        "impurity": "Measure impurity",
        "grow": "Grow a tree",
        "stop": "Stop early",
        "prune": "Prune a tree",
    },
    "Ensembles": {
        "bagging": "Bagging and forests",
        "boosting": "Boosting",
        "choose": "Choose members",
        "combine": "Combine members",
    },
    "Practice": {"practice": "Practice problems", "walkthrough": "Tours and walkthroughs"},
    "Your data": {"data": "Load a table"},
}
TITLES = {page: title for titles in SECTIONS.values() for page, title in titles.items()}
LESSONS = (*SECTIONS["Trees"], *SECTIONS["Ensembles"], "practice")


def script(page: str) -> Path:
    return Path(__file__).resolve().parents[1] / "pages" / f"{page}.py"
