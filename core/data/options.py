"""What a user can tell the reader."""

from collections.abc import Mapping
from dataclasses import dataclass, field

NO_HEADER = 0
WHITESPACE = " "  # as a separator: any run of spaces and tabs
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "whitespace": WHITESPACE}
DECIMALS = {"point": ".", "comma": ","}


@dataclass(frozen=True)
class ReadOptions:
    """None leaves a choice to the reader. A column is given by its name, or by its position from 1."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header_row: int | None = None  # a line number, or NO_HEADER
    first_row: int | None = None  # the line on which the data start
    decimal: str | None = None  # settles 1,234 and 1.234
    day_first: bool | None = None  # settles 01/02/2024
    exact_labels: bool | None = None  # keeps Aa and aa apart, or merges them
    target: str | None = None
    regression: bool | None = None
    wants_classes: bool = False  # the method needs classes, so a few whole numbers are guessed to be some
    features: tuple[str, ...] | None = None
    numeric: tuple[str, ...] = ()
    categorical: tuple[str, ...] = ()
    count: str | None = None  # the column that says how many rows each line stands for
    # What this user calls each choice, for messages: a flag, a keyword or a control.
    names: Mapping[str, str] = field(default_factory=dict, compare=False)

    def control(self, choice: str) -> str:
        return self.names.get(choice, choice)


AUTOMATIC = ReadOptions()
# Files that Splitwood writes leave nothing to detect, so the library that detects is not even imported.
PLAIN_CSV = ReadOptions(encoding="utf-8", separator=",", header_row=1)
