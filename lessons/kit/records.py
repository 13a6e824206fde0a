"""The kinds of record that a visitor's browser keeps."""

from lessons.kit.draft import Draft
from lessons.kit.kept import Record
from lessons.kit.loading import Loading
from lessons.kit.progress import Progress

KINDS: tuple[type[Record], ...] = (Loading, Draft, Progress)
