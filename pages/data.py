"""Bring your own table: upload it, paste it, edit a copy, or draw it."""

from ui.data.sources import show_sources
from ui.lesson import run_lesson

run_lesson("data", beside=show_sources)
