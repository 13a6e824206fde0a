"""A worked step for slides and handouts, as LaTeX or Markdown."""

import re
from collections.abc import Sequence

from core.notation import Worked, name

# pdfLaTeX sets these only as mathematics.
_SIGNS = {
    "≤": r"\le", "≥": r"\ge", "−": "-", "×": r"\times", "≈": r"\approx", "<": "<", ">": ">", "|": "|",
    "α": r"\alpha", "ε": r"\varepsilon", "χ": r"\chi", "²": "{}^2", "→": r"\to",
}  # fmt: skip


def as_latex(sentence: str, working: Sequence[Worked]) -> str:
    """Needs the amsmath package."""
    prose = _with_signs(name(sentence).latex.removeprefix(r"\text{").removesuffix("}"))
    lines = " \\\\\n".join(f"  & {_with_signs(line.latex)}" for line in working)
    return f"{prose}\n" + (f"\\begin{{align*}}\n{lines}\n\\end{{align*}}\n" if working else "")


def _with_signs(latex: str) -> str:
    """Also for a formula, whose names are text: there pdfLaTeX would set < and > as ¡ and ¿."""
    return "".join(rf"\ensuremath{{{_SIGNS[sign]}}}" if sign in _SIGNS else sign for sign in latex)


def as_markdown(sentence: str, working: Sequence[Worked]) -> str:
    prose = re.sub(r"([\\`*_\[\]<>#|~$&])", r"\\\1", sentence)
    return "\n\n".join([prose, *(f"$$\n{line.latex}\n$$" for line in working)]) + "\n"
