"""Arithmetic that is written once and read as plain text or as LaTeX."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

_SIGNS = {
    "−": "-", "×": r"\times ", "·": r"\cdot ", "≤": r"\le ", "≥": r"\ge ", "≈": r"\approx ", "%": r"\%",
    "Σ": r"\sum ", "Π": r"\prod ", "α": r"\alpha ", "ε": r"\varepsilon ", "χ": r"\chi ", "ρ": r"\rho ",
    "Δ": r"\Delta ", "²": "^2", "½": r"\tfrac12 ", "…": r"\dots ", "→": r"\to ", "∞": r"\infty ",
    "λ": r"\lambda ", "γ": r"\gamma ",
}  # fmt: skip
_FUNCTIONS = {"log₂": r"\log_2 ", "ln": r"\ln ", "exp": r"\exp ", "max": r"\max ", "min": r"\min "}
_TOKEN = re.compile(r"log₂|_[A-Za-z]+|[A-Za-z][a-z]+(?:[ -][A-Za-z]{2,})*|.")
_ESCAPES = {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"} | {
    sign: "\\" + sign for sign in "#$%&_{}"
}
DUST = 1e-13  # as a share of a calculation's numbers, what rounding may leave in place of 0
# Private-use characters, which `name` keeps out of users' text: where a trace begins, its link ends, it ends.
TRACE = ("\ue000", "\ue001", "\ue002")
_TRACES = re.compile("\ue000[^\ue001]*\ue001|\ue002")


@dataclass(frozen=True)
class Math:
    """A piece of a formula, in both of its spellings."""

    text: str
    latex: str


@dataclass(frozen=True)
class Worked:
    """One line of working: symbol = formula = the numbers put in = result."""

    symbol: Math
    steps: tuple[Math, ...]
    value: float
    places: int = 3

    @property
    def math(self) -> Math:
        sides = [self.symbol, *self.steps, number(self.value, self.places)]
        distinct: dict[str, Math] = {}
        for side in sides:  # "0 = 0" says no more than "0"
            distinct.setdefault(_TRACES.sub("", side.latex), side)
        return join(" = ", distinct.values())

    @property
    def text(self) -> str:
        return self.math.text

    @property
    def latex(self) -> str:
        return _TRACES.sub("", self.math.latex)

    @property
    def links(self) -> list[str]:
        """Those of its `traced` parts."""
        return re.findall(f"{TRACE[0]}([^{TRACE[1]}]*)", self.math.latex)


def worked(symbol: Math | str, *steps: Math | str, value: float, places: int = 3) -> Worked:
    """A line of working. Plain strings are read as by `formula`."""
    first, *rest = (formula(part) if isinstance(part, str) else part for part in (symbol, *steps))
    return Worked(first, tuple(rest), float(value), places)


def formula(template: str, *parts: Math | float) -> Math:
    """Our own text, such as "−Σ p_j log₂ p_j", with a part put in for each {}.

    Words are set upright, single letters in italics, and `_x` as a subscript.
    Users' text goes in through `name`, never through the template.
    """
    first, *pieces = template.split("{}")
    text, latex = first, _latex(first)
    for part, piece in zip(parts, pieces, strict=True):
        filled = _math(part)
        text += filled.text + piece
        latex += filled.latex + _latex(piece)
    return Math(text, latex)


def name(text: str) -> Math:
    """A column, category or class, shown as typed."""
    escaped = "".join(_ESCAPES.get(sign, sign) if sign.isprintable() else " " for sign in text)
    # TeX would set -- as a dash and '' as a curly quote.
    return Math(text, r"\text{" + re.sub(r"([-'`])(?=\1)", r"\1{}", escaped) + "}")


def traced(part: Math | float, link: str) -> Math:
    """A part of a line of working that, on a page, lights the things of that link: where it came from.

    With no link, as in the command, there is nothing to light.
    """
    whole = _math(part)
    return Math(whole.text, f"{TRACE[0]}{link}{TRACE[1]}{whole.latex}{TRACE[2]}") if link else whole


def number(value: float, places: int = 3) -> Math:
    text = decimal(value, places)
    return formula(text) if math.isnan(value) else _written(text)


@lru_cache(maxsize=4096)
def _written(text: str) -> Math:
    mantissa, _, exponent = text.replace("−", "-").replace("∞", r"\infty ").partition("e")
    return Math(text, rf"{mantissa}\times 10^{{{int(exponent)}}}" if exponent else mantissa)


def decimal(value: float, places: int = 3) -> str:
    """Whole numbers bare, others to `places` decimals, and small ones to two significant figures."""
    value = float(value)  # NumPy's own numbers are slow to round
    if not math.isfinite(value):
        return "undefined" if math.isnan(value) else "∞" if value > 0 else "−∞"
    size = abs(value)
    if size >= 1e15 or 0 < size < 10.0 ** (1 - places) / 2:
        return significant(value, places + 1 if size > 1 else 2)
    if abs(value - round(value)) < 1e-9:
        text = str(round(value))
    else:
        text = f"{_past_half(value, places):.{places}f}"
        if abs(float(text) - value) < 1e-12 and "." in text:
            text = text.rstrip("0").rstrip(".")  # 0.5 is exact, while 0.940 keeps the zero that it rounded to
    return f"−{text[1:]}" if text[0] == "-" else text


def _past_half(value: float, places: int) -> float:
    """A student rounds a half away from 0. Python rounds it to even, and holds 0.285 as a little less."""
    unit = 10.0**-places
    if not math.ulp(value) < unit / 1000:
        return value
    return value + math.copysign(max(unit * 1e-7, math.ulp(value)), value)


def rounded(value: float, places: int = 0) -> float:
    """As `round`, but halves go up."""
    return round(_past_half(float(value), places), places) + 0.0  # adding 0 turns −0 into 0


def fixed(value: float, places: int) -> str:
    """With exactly so many decimals, as in a column, unless it is huge."""
    if not abs(value) < 1e15:
        return decimal(value)
    return f"{rounded(value, places):.{places}f}".replace("-", "−")


def significant(value: float, figures: int) -> str:
    return re.sub("^-", "−", f"{value * (1 + 1e-13):.{figures}g}")


def term_places(
    compute: Callable[..., float], terms: Iterable[float], places: int = 3, least: int = 3
) -> int:
    """The fewest decimals, from `least`, at which the printed terms give the result printed to `places`."""
    exact = list(terms)
    result = as_printed(compute(*exact), places)
    for tried in range(least, 9):
        if as_printed(compute(*(as_printed(term, tried) for term in exact)), places) == result:
            return tried
    return 3


def printed_terms(compute: Callable[..., float], terms: Iterable[float]) -> list[Math]:
    """The terms to `term_places`. Where no decimals do, as in 1 − 0.999999922, to significant figures."""
    exact = list(terms)
    places, result = term_places(compute, exact), compute(*exact)

    def give_result(printed: Iterable[float]) -> bool:
        got = compute(*printed)  # a half may be rounded either way
        return as_printed(got) == as_printed(result) or math.isclose(got, result, rel_tol=1e-9)

    usual = [number(term, places) for term in exact]
    if give_result(as_printed(term, places) for term in exact):
        return usual
    for figures in range(3, 16):
        texts = [f"{term + 0.0:.{figures}g}" for term in exact]
        if give_result(map(float, texts)):
            return [_written(re.sub("^-", "−", text)) for text in texts]
    return usual


def without_dust(value: float, scale: float) -> float:
    """0 for what only rounding has left, of arithmetic on numbers as large as `scale`."""
    return 0.0 if abs(value) < DUST * scale else float(value)


def sum_places(terms: Iterable[float], places: int = 3) -> int:
    """`term_places` for terms that are simply added."""
    return term_places(lambda *each: sum(each), terms, places, least=places)


def as_printed(value: float, places: int = 3) -> float:
    """The number that `decimal` writes."""
    return float(decimal(value, places).replace("−", "-")) if math.isfinite(value) else value


def percent(share: float, places: int = 1) -> str:
    return f"{fixed(share * 100, places)}%"


def change_text(before: float, after: float, written: Callable[[float], str] = decimal) -> str:
    old, new = written(before), written(after)
    if old == new:
        return f"stays at {new}"
    return f"{'falls' if after < before else 'rises'} from {old} to {new}"


def count(amount: float, noun: str, plural: str | None = None) -> str:
    """ "1 row", "3,000 rows", "2.4 rows"."""
    shown = re.sub(r"^\d+", lambda whole: f"{int(whole[0]):,}", decimal(amount, 2))
    return f"{shown} {noun if shown == '1' else plural or noun + 's'}"


def listing(items: Iterable[str], last: str = "and", most: int | None = None) -> str:
    """ "a", "a and b", "a, b and c". Past `most` items, the last place counts the rest: "a, b and 5 more"."""
    every = list(items)
    if most is not None and len(every) > most:
        every[most - 1 :] = [f"{len(every) - most + 1} more"]
    *others, final = every
    return f"{', '.join(others)} {last} {final}" if others else final


def fraction(top: Math | float, bottom: Math | float, places: int = 2) -> Math:
    over, under = _math(top, places), _math(bottom, places)
    text = "/".join(f"({side.text})" if " " in side.text else side.text for side in (over, under))
    return Math(text, rf"\frac{{{over.latex}}}{{{under.latex}}}")


def quotient(total: float, amount: float) -> Math:
    """A sum over a count, with as many decimals as their printed quotient needs."""
    return fraction(number(total, term_places(lambda printed: printed / amount, [total])), amount)


def bracket(inner: Math) -> Math:
    return Math(f"({inner.text})", rf"\bigl({inner.latex}\bigr)")


def power(base: Math, exponent: Math | float) -> Math:
    up = _math(exponent)
    return Math(f"{base.text}^({up.text})", f"{{{base.latex}}}^{{{up.latex}}}")


def e_to(exponent: Math | float) -> Math:
    return power(formula("e"), exponent)


def root(inner: Math) -> Math:
    return Math(f"√({inner.text})", rf"\sqrt{{{inner.latex}}}")


def join(sign: str, parts: Iterable[Math | float], most: int | None = None) -> Math:
    """The parts with a sign between them. Past `most` of them, the middle is left out."""
    filled = [_math(part) for part in parts]
    if most is not None and len(filled) > most:
        filled = [*filled[: most - 1], formula("…"), filled[-1]]
    return Math(sign.join(part.text for part in filled), _latex(sign).join(part.latex for part in filled))


def added(terms: Iterable[float], most: int | None = None) -> Math:
    """ "a + b + c", with as many decimals as their printed sum needs. `most` is as in `join`."""
    values = list(terms)
    places = sum_places(values) if most is None or len(values) <= most else 3
    return join(" + ", [number(value, places) for value in values], most)


def _math(part: Math | float, places: int = 3) -> Math:
    return part if isinstance(part, Math) else number(float(part), places)


@lru_cache(maxsize=4096)
def _latex(template: str) -> str:
    spaced = re.sub(r"(?<=[a-z]{2}) (?=[A-Z]\b)", "~", template)  # TeX ignores the space in "First E"
    return "".join(_latex_token(token) for token in _TOKEN.findall(spaced))


def _latex_token(token: str) -> str:
    if token in _FUNCTIONS:
        return _FUNCTIONS[token]
    if len(token) == 1:
        return _SIGNS.get(token, token)
    if token.startswith("_"):
        return f"_{{{token[1:]}}}" if len(token) <= 3 else rf"_{{\text{{{token[1:]}}}}}"
    return rf"\text{{{token}}}"
