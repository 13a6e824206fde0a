"""From a visitor's files and choices to a table. This runs in a worker when it may take long."""

from dataclasses import dataclass, replace

from core.data.dataset import Dataset
from core.data.options import PLAIN_CSV, ReadOptions
from core.data.reader import Cells, build_dataset, read_cells, read_like, sheet_names
from core.data.reader.workbook import is_workbook
from core.errors import InputError

LABELS = {
    "sheet": "Sheet", "encoding": "Encoding", "separator": "Separator", "header_row": "Header row",
    "decimal": "Decimal mark", "day_first": "Dates", "exact_labels": "Exact labels", "target": "Target",
    "regression": "Task", "features": "Features", "count": "Count column", "numeric": "Read as numbers",
    "categorical": "Read as categories",
}  # fmt: skip
NAMES = {choice: f"the “{label}” setting" for choice, label in LABELS.items()}
_OURS = replace(PLAIN_CSV, names=NAMES)


@dataclass(frozen=True, eq=False)
class File:
    name: str
    content: bytes
    is_ours: bool = False  # written by the editor or the drawing, so that its format is known

    @property
    def seconds(self) -> float:
        """To read, on the high side. A workbook's size says nothing of its cells."""
        return 1 if is_workbook(self.content) else 4e-6 * len(self.content)


@dataclass(frozen=True)
class Draft:
    """All that decides the table. Its settings name the visitor's columns, so they stay out of the URL."""

    file: File
    options: ReadOptions
    second: File | None = None


@dataclass(frozen=True)
class Reading:
    """As much of a draft as could be read, and why no more could."""

    draft: Draft
    sheets: tuple[str, ...] = ()
    cells: Cells | None = None
    data: Dataset | None = None
    validation: Dataset | None = None
    error: str | None = None


def read(draft: Draft, last: Reading | None = None) -> Reading:
    file, reading = draft.file, Reading(draft)
    try:
        if last and last.cells and _format(last.draft) == _format(draft):
            sheets, cells = last.sheets, last.cells
        else:
            sheets = sheet_names(file.content, file.name)
            reading = replace(reading, sheets=sheets)
            cells = read_cells(file.content, file.name, _OURS if file.is_ours else draft.options)
        reading = replace(reading, sheets=sheets, cells=cells)
        options = fitted(draft.options, cells)
        data = build_dataset(cells, file.name, options)
        reading = replace(reading, data=data)
        if second := draft.second:
            reading = replace(reading, validation=read_like(second.content, second.name, data, options))
    except InputError as error:
        return replace(reading, error=str(error))
    return reading


def _format(draft: Draft) -> list[object]:
    """What decides the cells."""
    options = draft.options
    return [draft.file, options.sheet, options.encoding, options.separator, options.header_row]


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
    )
