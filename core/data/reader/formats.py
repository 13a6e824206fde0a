"""From a file's bytes to its rows: which format it is, and which encoding."""

from dataclasses import replace
from typing import Any

from core import limits
from core.data.options import ReadOptions
from core.data.reader.grid import FORMATS, MOST_LINES, Grid, too_large, too_many_rows
from core.data.reader.separated import read_separated
from core.data.reader.typeset import read_typeset, unfenced
from core.data.reader.weka import is_arff, read_arff
from core.data.reader.workbook import is_workbook, read_workbook
from core.data.wording import quoted
from core.errors import InputError

_GZIP = b"\x1f\x8b"


def read_grid(content: bytes, name: str, options: ReadOptions) -> Grid:
    if len(content) > limits.FILE_BYTES:
        raise too_large(name)
    if is_workbook(content):
        return read_workbook(content, name, options)
    if content.startswith(_GZIP):
        raise InputError(f"{name} is compressed with gzip. Unpack it first.")
    text, encoding = _decode(content, name, options)
    if not text.strip():
        raise InputError(f"{name} is empty.")
    notices: tuple[str, ...] = ()
    if not options.encoding and not encoding.startswith("utf") and not text.isascii():
        notices = (f"The text is read as {encoding}. If it looks wrong, use {options.control('encoding')}.",)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(
            f"Line {line} of {name} has a NUL character, so it is not {encoding} text. "
            f"Save it as {FORMATS}, or use {options.control('encoding')}."
        )
    if text.count("\n") > MOST_LINES:
        raise too_many_rows(name)
    if is_arff(text):
        return replace(read_arff(text, name), notices=notices, encoding=encoding)
    text, fence_notices = unfenced(text)
    if text.lstrip().startswith(("{", "[{", "[\n", "[[", "<?xml", "<!DOCTYPE", "<html", "<svg")):
        raise InputError(f"{name} holds JSON or markup, not a table. Save it as {FORMATS}.")
    grid = read_typeset(text, name, options) or read_separated(text, name, options)
    return replace(grid, notices=(*notices, *fence_notices, *grid.notices), encoding=encoding)


def _decode(content: bytes, name: str, options: ReadOptions) -> tuple[str, str]:
    encoding = options.encoding
    if encoding is None:
        import chardet

        # Older releases, such as Google Colab's, know no eras.
        modern: dict[str, Any] = {"should_rename_legacy": True}
        if era := getattr(chardet, "EncodingEra", None):
            modern = {"encoding_era": era.MODERN_WEB, "max_bytes": limits.FILE_BYTES}
            modern |= {"prefer_superset": True, "compat_names": False}
        found = chardet.detect(content, **modern)
        if found["encoding"] is None:
            kind = "a picture" if str(found.get("mime_type")).startswith("image/") else "a binary file"
            raise InputError(f"{name} is {kind}, not a table. Save the table as {FORMATS}.")
        encoding = found["encoding"].lower()
        if not (era or encoding.startswith(("utf", "ascii"))):  # they take Czech for French, and the like
            raise InputError(
                f"{name} may be {encoding} text. Name its encoding with {options.control('encoding')}."
            )
    try:
        return content.decode(encoding).removeprefix("\ufeff"), encoding
    except (LookupError, ValueError) as error:
        if isinstance(error, UnicodeDecodeError):
            line = content.count(b"\n", 0, error.start) + 1
            problem = f"Line {line} of {name} is not {encoding} text"
        else:
            problem = f"{quoted(encoding)} is not an encoding that can read {name}"
        raise InputError(f"{problem}. Choose one with {options.control('encoding')}.") from None
