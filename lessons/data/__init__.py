"""Bring your own table, say how it is read, and see what the lessons will get."""

from pathlib import Path

from lessons.data.preview import PREVIEW, Shown
from lessons.data.settings import fill_form
from lessons.kit.fields import OneOf, Role
from lessons.kit.lesson import Lesson, Run
from lessons.kit.own_table import OWN
from lessons.kit.screen import Screen
from lessons.kit.source import DATA

# For a host that has these ways to bring a table.
SOURCE = OneOf(
    "source", "Source", "upload", Role.VIEW, style="buttons",
    options={"upload": "Upload", "paste": "Paste", "edit": "Edit a copy", "draw": "Draw"},
)  # fmt: skip


def prepare(screen: Screen) -> Run:
    loading = screen.visitor.loading
    if reading := loading.read():
        fill_form(screen, reading)
    else:
        screen.note("Once a table is here, choose its target, its features and how it is read.")
    if screen.visitor.table:
        screen.visitor.carry(DATA.name, OWN)  # the visitor may have picked other data since
    return PREVIEW.on(Shown(reading, loading.in_use, tuple(loading.earlier), loading.warning, loading.lost))


LESSON = Lesson((SOURCE,), prepare, Path(__file__).with_name("style.css"))
