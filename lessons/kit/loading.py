"""The visitor's own table: their files and choices, what came of them, and the tables that it replaced.

The browser keeps the files as they came, with the choices that they were read with.
"""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from core import limits
from core.data.options import AUTOMATIC, DECIMALS, SEPARATORS, ReadOptions
from core.errors import InputError
from lessons.kit.cache import STORE, visitor_id
from lessons.kit.jobs import Job
from lessons.kit.kept import REFUSED, TOO_LARGE, Record, damaged, fits, unsqueezed
from lessons.kit.own_table import ROLES, OwnTable
from lessons.kit.reading import PASTED, File, Reading, Upload, read

if TYPE_CHECKING:
    from lessons.kit.screen import Visitor

_EARLIER = 3  # tables to go back to
_QUICK = 0.4  # seconds. Past that a reading goes to a worker, and the last one's cells are not worth sending

# What each stored choice may be.
_KINDS = (
    dict.fromkeys(("sheet", "encoding", "separator", "decimal", "target", "count"), str)
    | dict.fromkeys(("day_first", "exact_labels", "regression"), bool)
    | dict.fromkeys(("features", "numeric", "categorical"), list)
    | dict.fromkeys(("header_row", "first_row"), int)
)


class Loading(Record):
    """Version 2 added a file's `role`, the choice `first_row`, and the `earlier` tables."""

    name, version, is_shared = "table", 2, False

    def __init__(self, visitor: "Visitor") -> None:
        super().__init__(visitor)
        self.upload: Upload | None = None
        self.reading: Reading | None = None  # the latest
        self.in_use: Reading | None = None  # the latest that gave a table
        self.earlier: list[Upload] = []  # the latest first
        self.lost: str | None = None  # why the browser had no table to give back
        self._held: Upload | None = None  # the one in the record
        self._unkept: list[Upload] = []  # those for which the record had no room

    def start(self, file: File, options: ReadOptions = AUTOMATIC) -> None:
        self.upload = Upload(file, options)

    def paste(self, text: str) -> None:
        self.start(File(PASTED, text.encode(errors="replace")), ReadOptions(encoding="utf-8"))

    def revise(self, name: str, content: bytes) -> File:
        """Other cells under the same choices. The first revision of a visitor's file is another table."""
        assert self.upload
        old = self.upload.file
        file = replace(old, content=content) if old.is_ours else File(name, content, is_ours=True)
        self.upload = replace(self.upload, file=file)
        return file

    def choose(self, **choices: Any) -> None:
        if self.upload:
            self.upload = replace(self.upload, options=replace(self.upload.options, **choices))

    def give(self, role: str, file: File | None) -> None:
        """A validation or a test file, or none."""
        if self.upload:
            others = {other: own for other, own in {**self.upload.others, role: file}.items() if own}
            self.upload = replace(self.upload, others=others)

    def go_back(self, to: Upload) -> None:
        self.upload = to

    def put_away(self) -> None:
        """The table before this one comes back, if there was one. This one is kept to go back to."""
        if self.earlier:
            self.go_back(self.earlier[0])
        elif self._held:
            self.earlier, self._held, self.upload, self.reading = [self._held], None, None, None
            self._use(None)
            self._store()

    def forget(self) -> None:
        """Every table goes, from the lessons, from memory and from the browser."""
        self.upload = self.reading = self._held = self.lost = None
        self.earlier, self._unkept = [], []
        if self.visitor.table:
            self.visitor.draft.forget(self.visitor.table)
        self._use(None)
        self.put(None)

    def read(self) -> Reading | None:
        """Read the upload if it has changed. A table that reads well becomes the lessons' data."""
        upload = self.upload
        if upload and not (self.reading and self.reading.upload is upload):
            seconds = sum(file.seconds for file in (upload.file, *upload.others.values()))
            last = self.reading if seconds < _QUICK else None
            try:
                reading = Job("Reading the table", seconds, read, (upload, last)).result()
            except InputError as error:  # the host would not run it, or the visitor cancelled it
                return Reading(upload, errors=(str(error),))
            self._adopt(replace(reading, upload=upload))  # a copy came back from the worker
        return self.reading

    def _adopt(self, reading: Reading) -> None:
        upload, held = reading.upload, self._held
        if reading.data is not None:
            self._use(reading, is_chosen=upload is not held)
            if upload is not held:
                earlier = [held, *self.earlier] if held else self.earlier
                self.earlier = [one for one in earlier if not _is_same(one.file, upload.file)][:_EARLIER]
                self._held, self.lost = upload, None
                self._store()
        self.visitor.attempt += 1
        self.reading = reading  # last, since a host may cut this short

    def _use(self, reading: Reading | None, is_chosen: bool = True) -> None:
        table = None
        if reading and reading.data:
            table = OwnTable(reading.data, reading.others.get("validation"), reading.others.get("test"))
        old, self.in_use, self.visitor.table = self.visitor.table, reading, table
        self.visitor.attempt += 1
        STORE.forget(visitor_id.get())
        self.visitor.on_table(old, is_chosen)

    @property
    def warning(self) -> str | None:
        if self._held and self._held in self._unkept:
            return f"This table is {TOO_LARGE}. After a reload you must load it again."
        if self.is_refused:
            return f"After a reload you must load this table again. {REFUSED}"
        if names := ", ".join(upload.file.name for upload in self._unkept):
            return (
                f"Your browser has no room for {names} as well, so after a reload you must load that again."
            )
        return None

    def _store(self) -> None:
        kept: list[dict[str, Any]] = []
        fields: dict[str, Any] = {}
        self._unkept, size = [], 0
        for upload in filter(None, (self._held, *self.earlier)):
            plain = _plain(upload)
            if not fits(size + (more := len(ascii(plain)) + 100)):
                self._unkept.append(upload)
                fields |= {"too_large": upload.file.name} if upload is self._held else {}
                continue
            size += more
            fields.update(plain) if upload is self._held else kept.append(plain)
        self.put(fields | {"earlier": kept}) or self.put({"too_large": "The table"})

    def take(self, fields: dict[str, Any], edition: int) -> None:
        if edition != self.edition:  # this tab has a table of its own
            return
        earlier = fields.get("earlier", [])
        if not isinstance(earlier, list) or not fields.keys() & {"files", "too_large", "earlier"}:
            raise damaged()
        upload = _upload(fields) if "files" in fields else None
        self.earlier = list(map(_upload, earlier[:_EARLIER]))
        self.upload = self._held = upload
        if "too_large" in fields:
            self.lost = f"{fields['too_large']} was {TOO_LARGE}, so load it again."
        self.read()


def _is_same(one: File, other: File) -> bool:
    return one.origin == other.origin or (one.name, one.content) == (other.name, other.content)


def _plain(upload: Upload) -> dict[str, Any]:
    files = {"training": upload.file, **upload.others}
    choices = {name: getattr(upload.options, name) for name in _KINDS}
    return {
        "files": [
            {"role": role, "name": file.name, "is_ours": file.is_ours, "content": file.squeezed}
            for role, file in files.items()
        ],
        "choices": {name: value for name, value in choices.items() if value is not None},
    }


def _upload(plain: object) -> Upload:
    match plain:
        case {"files": [first, *rest], "choices": dict(choices)} if all(isinstance(f, dict) for f in rest):
            others = {str(file.get("role", "validation")): _file(file) for file in rest}
            if len(others) == len(rest) and others.keys() <= set(ROLES):
                return Upload(_file(first), _options(choices), others)
    raise damaged()


def _file(plain: object) -> File:
    match plain:
        case {"name": str(name), "is_ours": bool(is_ours), "content": content}:
            return File(name, unsqueezed(content, 2 * limits.FILE_BYTES), is_ours)
    raise damaged()


def _options(choices: dict[str, Any]) -> ReadOptions:
    if (
        not all(type(value) is _KINDS.get(name) for name, value in choices.items())
        or choices.get("separator", ",") not in SEPARATORS.values()
        or choices.get("decimal", ".") not in DECIMALS.values()
    ):
        raise damaged()
    lists: dict[str, Any] = {name: tuple(map(str, v)) for name, v in choices.items() if isinstance(v, list)}
    return ReadOptions(**choices | lists)
