"""From a visitor's files and choices to a table. This runs in a worker when it may take long."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from secrets import token_hex

from core.data.dataset import Dataset
from core.data.options import PLAIN_CSV, ReadOptions
from core.data.reader import Cells, build_dataset, read_cells, read_like, sheet_names
from core.data.reader.second import check_classes
from core.data.reader.workbook import is_workbook
from core.errors import InputError
from lessons.kit import effort
from lessons.kit.kept import squeezed
from lessons.kit.own_table import ROLES

# The label of the control that makes each of the reader's choices.
LABELS = {
    "target": "Target",
    "regression": "Task",
    "features": "Features",
    "count": "Count column",
    "numeric": "Read as numbers",
    "categorical": "Read as categories",
    "exact_labels": "Exact labels",
    "decimal": "Decimal mark",
    "day_first": "Dates",
    "sheet": "Sheet",
    "encoding": "Encoding",
    "separator": "Separator",
    "header_row": "Header row",
    "first_row": "First row",
}
PASTED = "pasted table"
NAMES = {choice: f"the “{label}” setting" for choice, label in LABELS.items()}
NAMES["merge_labels"] = "the same setting"


@dataclass(frozen=True, eq=False)
class File:
    name: str
    content: bytes
    is_ours: bool = False  # written by the editor or the drawing, so that its format is known
    origin: str = field(default_factory=token_hex)  # its revisions share it

    @property
    def seconds(self) -> float:
        """To read, on the high side. A workbook's size says nothing of its cells."""
        return effort.A_WORKBOOK if is_workbook(self.content) else effort.A_BYTE_OF_TEXT * len(self.content)

    @cached_property
    def squeezed(self) -> str:
        return squeezed(self.content)


@dataclass(frozen=True, eq=False)
class Upload:
    """All that decides the table. Its choices name the visitor's columns, so they stay out of the URL."""

    file: File
    options: ReadOptions
    others: Mapping[str, File] = field(default_factory=dict)  # by role


@dataclass(frozen=True, eq=False)
class Reading:
    """As much of an upload as could be read, and why no more could."""

    upload: Upload
    sheets: tuple[str, ...] = ()
    cells: Cells | None = None
    data: Dataset | None = None
    others: Mapping[str, Dataset] = field(default_factory=dict)  # by role
    errors: tuple[str, ...] = ()


def read(upload: Upload, last: Reading | None = None) -> Reading:
    file, reading = upload.file, Reading(upload)
    try:
        if last and last.cells and _format(last.upload) == _format(upload):
            sheets, cells = last.sheets, last.cells
        else:
            sheets = sheet_names(file.content, file.name)
            reading = replace(reading, sheets=sheets)
            options = replace(PLAIN_CSV if file.is_ours else upload.options, names=NAMES)
            cells = read_cells(file.content, file.name, options)
        reading = replace(reading, sheets=sheets, cells=cells)
        options = fitted(upload.options, cells)
        data = build_dataset(cells, file.name, options)
    except InputError as error:
        return replace(reading, errors=(str(error),))
    others, errors = {}, []
    for role in (role for role in ROLES if role in upload.others):
        other = upload.others[role]
        name = f"{other.name} ({role})" if other.name == file.name else other.name
        try:
            rows = read_like(other.content, name, data, _for_another(options, file))
            others[role] = check_classes(rows, data) if role == "test" else rows
        except InputError as error:
            errors.append(f"{error} Until then, lessons do not use this {role} file.")
    return replace(reading, data=data, others=others, errors=tuple(errors))


def _for_another(options: ReadOptions, first: File) -> ReadOptions:
    """A table that was pasted says nothing of a file's encoding."""
    return replace(options, encoding=None) if first.name == PASTED else options


def _format(upload: Upload) -> list[object]:
    """What decides the cells."""
    how = upload.options
    return [upload.file, how.sheet, how.encoding, how.separator, how.header_row, how.first_row]


def fitted(options: ReadOptions, cells: Cells) -> ReadOptions:
    """The choices that apply to these columns. The rest wait, in case the format is changed back."""

    def present(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in names if name in cells.header)

    count = options.count if options.count in cells.header else cells.count
    target = options.target if options.target in cells.header and options.target != count else None
    features = options.features
    if features:
        features = tuple(name for name in present(features) if name not in (target, count)) or None
    return replace(
        options,
        count=count,
        target=target,
        features=features,
        numeric=present(options.numeric),
        categorical=present(options.categorical),
        names=NAMES,
    )
