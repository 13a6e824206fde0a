"""When Yes, yes and YES are one label, and when AA, Aa and aa may be three."""

import unicodedata
from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np

from core.data.numbers import is_gap, scan_numbers
from core.distributions import chi_square_tail

_AS_TYPED = str.maketrans("’−‐–—", "'----", " ")  # what a word processor makes of a keyboard's signs
ANSWERS = frozenset(("yes", "no", "true", "false"))  # whose spelling never means anything
_COMMON = 2  # rows. A spelling in fewer is a slip
_CHANCE = 0.01  # of taking slips of spelling for labels
_CODE = 2  # letters. In a label so short, case often means something, so less evidence will do


def label_key(label: str) -> str:
    """What all spellings of a label share."""
    return unicodedata.normalize("NFKC", label).casefold().translate(_AS_TYPED).removesuffix(".")


def are_told_apart(spellings: Sequence[str], cells: Sequence[str], others: Sequence[Sequence[str]]) -> bool:
    """Whether the way that a label is spelled in `cells` goes with the values of one of the other columns."""
    counts, key = Counter(cells), label_key(spellings[0])
    common = {spelling for spelling in spellings if counts[spelling] >= _COMMON}
    if len(common) < 2 or key in ANSWERS:
        return False
    rows = [row for row, cell in enumerate(cells) if cell in common]
    for other in others:
        known = [row for row in rows if not is_gap(other[row])]
        kinds = _kinds([other[row] for row in known])
        pairs = Counter(zip((cells[row] for row in known), kinds, strict=True))
        is_decided = len(pairs) == len(common) and len(set(kinds)) > 1
        if (is_decided and len(key) <= _CODE) or _chance_of(pairs) * len(others) < _CHANCE:
            return True
    return False


def _kinds(cells: Sequence[str]) -> Sequence[Hashable]:
    """Labels as they are, and many different numbers by their third."""
    numbers = scan_numbers(cells)
    if numbers.words or len(set(cells)) <= 3:
        return list(map(label_key, cells))
    return list(np.searchsorted(np.sort(numbers.values), numbers.values) * 3 // len(cells))


def _chance_of(pairs: Counter[tuple[str, Hashable]]) -> float:
    """The chi-square test of independence."""
    down, across = Counter[str](), Counter[Hashable]()
    for (spelling, kind), rows in pairs.items():
        down[spelling] += rows
        across[kind] += rows
    freedom = (len(down) - 1) * (len(across) - 1)
    if len(down) < 2 or not freedom or 2 * len(across) > pairs.total():
        return 1
    together = sum(rows**2 / (down[spelling] * across[kind]) for (spelling, kind), rows in pairs.items())
    return chi_square_tail(max(pairs.total() * (together - 1), 0), freedom)
