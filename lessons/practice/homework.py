"""The files of an assignment, for a host to offer. Here a setup's `topic` may be several, between commas."""

from collections.abc import Callable, Sequence
from functools import partial

from core.data.dataset import Dataset
from core.practice.sheets import Worksheet, class_set, make_sheet
from lessons.kit import effort
from lessons.kit.cache import remembered
from lessons.kit.jobs import Job
from lessons.practice.settings import PracticeSetup
from render.course_site import COURSE_SITES
from render.worksheet import answers_csv, class_zip, worksheet_html


def stem(setup: PracticeSetup) -> str:
    """Of a file's name."""
    return "homework" if "," in setup.topic else setup.topic


def sheet_files(setup: PracticeSetup, count: int) -> dict[str, tuple[str, Callable[[], str | bytes]]]:
    """By title: a file's name, and what makes it."""
    # A table may give too few problems, which must be said before a click. Made-up ones can wait for it.
    sheet = partial(make_sheet, setup.topic, setup.seed, count)
    drawn = _sheet_from_table(setup, count) if setup.source else None
    return {
        "Worksheet": (f"{stem(setup)}-worksheet.html", lambda: worksheet_html([drawn or sheet()])),
        "Key": (f"{stem(setup)}-key.html", lambda: worksheet_html([drawn or sheet()], key=True)),
        "Answers as CSV": (f"{stem(setup)}-answers.csv", lambda: answers_csv([drawn or sheet()])),
    }


@remembered
def _sheet_from_table(setup: PracticeSetup, count: int) -> Worksheet:
    return make_sheet(setup.topic, setup.seed, count, data=setup.data)


def class_job(setup: PracticeSetup, count: int, students: Sequence[str]) -> Job[bytes]:
    arguments = (setup.topic, setup.seed, count, tuple(students), setup.data)
    return Job("Making the sheets", _seconds(setup, count * len(students)), _class_zip, arguments)


def course_site_job(setup: PracticeSetup, variants: int, format_: str) -> Job[bytes]:
    arguments = (format_, setup.topic, setup.seed, variants, setup.data)
    return Job("Making the questions", _seconds(setup, variants), _questions, arguments)


def _seconds(setup: PracticeSetup, count: int) -> float:
    return effort.A_PROBLEM * count * len(setup.topic.split(","))


def _class_zip(topic: str, seed: int, count: int, students: Sequence[str], data: Dataset | None) -> bytes:
    return class_zip(class_set(topic, seed, count, students, data))


def _questions(format_: str, topic: str, seed: int, variants: int, data: Dataset | None) -> bytes:
    return COURSE_SITES[format_](make_sheet(topic, seed, variants, data=data))
