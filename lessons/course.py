"""The pages, in the order of the course. A page's name is its URL, its script and its lesson's folder."""

from importlib import import_module

from lessons.kit.lesson import Lesson

SECTIONS = {
    "": {"home": "Splitwood"},
    "Trees": {
        "impurity": "Measure impurity",
        "grow": "Grow a tree",
        "stop": "Stop early",
        "prune": "Prune a tree",
        "rules": "Rules and costs",
    },
    "Ensembles": {
        "bagging": "Bagging and forests",
        "boosting": "Boosting",
        "gradient": "Gradient boosting",
        "choose": "Choose members",
        "combine": "Combine members",
    },
    "Practice": {
        "practice": "Practice problems",
        "walkthrough": "Tours and walkthroughs",
        "room": "A live room",
    },
    "Your data": {"data": "Load a table"},
}
TITLES = {page: title for titles in SECTIONS.values() for page, title in titles.items()}
LESSONS = (*SECTIONS["Trees"], *SECTIONS["Ensembles"], "practice")


def lesson_named(name: str) -> Lesson:
    """Imported when it is first opened, so that starting stays quick."""
    lesson: Lesson = import_module(f".{name}", __package__).LESSON
    return lesson
