"""An own table as the browser keeps it: the files as they came, and the choices that they were read with."""

from dataclasses import asdict
from typing import Any

from core import limits
from core.data.options import DECIMALS, SEPARATORS, ReadOptions
from ui.data.reading import NAMES, Draft, File
from ui.kept import damaged, opened, squeezed, unsqueezed

# The choices that version 1 has, and what each may be.
_TEXTS = ("sheet", "encoding", "separator", "decimal", "target", "count")
_FLAGS = ("day_first", "exact_labels", "regression")
_COLUMNS = ("features", "numeric", "categorical")
_KINDS = (
    dict.fromkeys(_TEXTS, str)
    | dict.fromkeys(_FLAGS, bool)
    | dict.fromkeys(_COLUMNS, list)
    | {"header_row": int}
)


def fields(draft: Draft) -> dict[str, Any]:
    made = asdict(draft.options)
    return {
        "files": [
            {"name": file.name, "is_ours": file.is_ours, "content": squeezed(file.content)}
            for file in (draft.file, draft.second)
            if file
        ],
        "choices": {name: made[name] for name in _KINDS if made[name] is not None},
    }


def too_large(draft: Draft) -> dict[str, Any]:
    return {"too_large": draft.file.name}


def from_text(text: str) -> Draft | str:
    """The draft, or the name of a file that was too large to keep."""
    match opened(text):
        case {"too_large": str(name)}:
            return name
        case {"files": [first, *rest], "choices": dict(choices)} if len(rest) < 2:
            return Draft(_file(first), _options(choices), *map(_file, rest))
    raise damaged()


def _file(plain: object) -> File:
    match plain:
        case {"name": str(name), "is_ours": bool(is_ours), "content": content}:
            return File(name, unsqueezed(content, 2 * limits.FILE_BYTES), is_ours)
    raise damaged()


def _options(choices: dict[str, Any]) -> ReadOptions:
    if not all(type(value) is _KINDS.get(name) for name, value in choices.items()):
        raise damaged()
    if (
        choices.get("separator", ",") not in SEPARATORS.values()
        or choices.get("decimal", ".") not in DECIMALS.values()
    ):
        raise damaged()
    columns: dict[str, Any] = {name: tuple(map(str, choices[name])) for name in _COLUMNS if name in choices}
    return ReadOptions(**choices | columns, names=NAMES)
