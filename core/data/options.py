"""What a user can tell the reader, and what the reader's messages call each choice."""

from dataclasses import dataclass

NO_HEADER = 0
WHITESPACE = " "  # as a separator: any run of spaces and tabs
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "whitespace": WHITESPACE}
DECIMALS = {"point": ".", "comma": ","}

# The flag that makes a choice, and the label of the control that does.
_CONTROLS = {
    "sheet": ("--sheet", "Sheet"),
    "encoding": ("--encoding", "Encoding"),
    "separator": ("--separator", "Separator"),
    "header_row": ("--header-row or --no-header", "Header row"),
    "decimal": ("--decimal", "Decimal mark"),
    "day_first": ("--dates", "Dates"),
    "exact_labels": ("--exact-labels", "Exact labels"),
    "target": ("--target", "Target"),
    "regression": ("--task", "Task"),
    "features": ("--features", "Features"),
    "count": ("--count", "Count column"),
    "numeric": ("--numeric", "Read as numbers"),
    "categorical": ("--categorical", "Read as categories"),
}


@dataclass(frozen=True)
class ReadOptions:
    """None leaves a choice to the reader. A column is given by its name, or by its position from 1."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header_row: int | None = None  # a line number, or NO_HEADER
    decimal: str | None = None  # settles 1,234 and 1.234
    day_first: bool | None = None  # settles 01/02/2024
    exact_labels: bool = False  # keeps Aa and aa apart
    target: str | None = None
    regression: bool | None = None
    wants_classes: bool = False  # the method needs classes, so a few whole numbers are guessed to be some
    features: tuple[str, ...] | None = None
    numeric: tuple[str, ...] = ()
    categorical: tuple[str, ...] = ()
    on_page: bool = False  # messages name controls, not flags
    count: str | None = None  # the column that says how many rows each line stands for

    def control(self, choice: str) -> str:
        """How this user makes a choice."""
        return f"the “{label(choice)}” setting" if self.on_page else _CONTROLS[choice][0]


def label(choice: str) -> str:
    return _CONTROLS[choice][1]


AUTOMATIC = ReadOptions()
# Files that Splitwood writes leave nothing to detect, so the libraries that detect are not even imported.
PLAIN_CSV = ReadOptions(encoding="utf-8", separator=",", header_row=1)
