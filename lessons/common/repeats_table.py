"""Rivals' accuracy over repeated splits, a dot for each split, with the working of a gap."""

from collections.abc import Callable, Sequence
from pathlib import Path

from markupsafe import Markup

from core import limits
from core.notation import (
    Worked,
    count,
    fixed,
    formula,
    fraction,
    join,
    number,
    percent,
    root,
    term_places,
    traced,
    worked,
)
from core.repeats import FEWEST_REPEATS, Repeats
from lessons.common.repeats_wording import comparison_sentence, gap_sentence
from lessons.kit.fields import Whole
from render.frame import Frame, Question, Working, column
from render.markup import fine_print, tag
from render.tables import Table

REPEATS_STYLE = Path(__file__).with_suffix(".css")
SPLITS = Whole("splits", "Splits", 10, low=2, high=limits.REPEATS, style="box")
COLUMNS = 6


def repeats_frame(
    repeats: Repeats,
    titles: Sequence[str],
    step: int,
    noun: str,
    rows: Callable[[Callable[[int], list[Markup]]], list[Markup]],
    notes: Sequence[str],
    remark: Markup | None = None,
) -> Frame:
    """Step 0 compares all the rivals, and then each has a step. `rows` lays out the rivals' cells."""
    rival = step - 1

    def table(is_judged: bool) -> Table:
        return _table(repeats, noun, rows(lambda each: _cells(repeats, each, titles[each], is_judged)))

    def question() -> Question:
        splits = len(repeats.scores)
        text = f"{titles[rival]} trails the best. Do these {splits} splits show that to be more than noise?"
        return Question(text, column(table(False)), ("Yes", "No"), [0 if repeats.behind[rival] else 1])

    is_worked = step and rival != repeats.best
    under = Working(gap_working(repeats, rival)) if is_worked else fine_print([*notes, _reading(repeats)])
    return Frame(
        gap_sentence(repeats, rival, titles) if step else comparison_sentence(repeats, titles),
        column(table(True), remark, under),
        question=question if step and repeats.gaps[rival] else None,
    )


def _cells(repeats: Repeats, rival: int, title: str, is_judged: bool) -> list[Markup]:
    """Unless `is_judged`, the noise and the verdict are left to be guessed."""
    low, high = repeats.scores.min(), repeats.scores.max()
    mean, spread = repeats.means[rival], repeats.spreads[rival]

    def along(accuracy: float) -> str:
        return f"{min(max((accuracy - low) / (high - low), 0), 1) if high > low else 0.5:.1%}"

    band = tag("span", style=f"left:{along(mean - spread)};right:calc(100% - {along(mean + spread)})")
    dots = (
        tag("i", style=f"left:{along(accuracy)}", data_link=f"split:{split}")
        for split, accuracy in enumerate(repeats.scores[:, rival].tolist())
    )
    noise, verdict = fixed(100 * repeats.margins[rival], 1), gap_verdict(repeats, rival)
    is_behind = is_judged and repeats.behind[rival]
    figures = tag("b", percent(mean)), tag("span", f" ± {fixed(100 * spread, 1)}", kind="spare")
    picture = tag("div", band, *dots, tag("b", style=f"left:{along(mean)}"))
    paired = [rival, *(other for other in range(len(repeats.means)) if rival == repeats.best != other)]
    return [
        tag("th", tag("button", title), scope="row"),
        tag("td", *figures, kind="r", data_link=mean_link(rival)),
        tag("td", picture, kind="dots", data_link=" ".join(map(paired_link, paired))),
        tag("td", fixed(100 * repeats.gaps[rival], 1), kind="r"),
        tag("td", noise if is_judged else "?", kind="r spare"),
        tag("td", tag("span", verdict if is_judged else "?", kind="sw-wrong" * bool(is_behind)), kind="c"),
    ]


def _table(repeats: Repeats, noun: str, body: Sequence[Markup]) -> Table:
    low, high = percent(repeats.scores.min()), percent(repeats.scores.max())
    scale = tag(
        "div", tag("span", low), tag("span", "Test accuracy by split", kind="spare"), tag("span", high)
    )
    mean = Markup("Mean") + tag("span", " ± spread", kind="spare")
    titles = {noun: "", mean: "r", scale: "scale", "Gap": "r", "Noise": "r spare", "Verdict": "c"}
    head = tag("tr", *(tag("th", title, kind=kind, scope="col") for title, kind in titles.items()))
    return Table([head], body, f"The {noun.lower()}s over the splits", "sw-repeats filled", share=1)


def _reading(repeats: Repeats) -> str:
    """How to read the table."""
    rivals = repeats.scores.shape[1]
    return (
        "A dot is one split, with a new pool; the band is the mean ± one standard deviation. Noise is the "
        "widest gap, in points, that chance explains: a paired t-test at 5%, corrected for splits that share "
        f"rows and for the {count(rivals * (rivals - 1) // 2, 'pair')} compared. "
        + (
            f"With fewer than {FEWEST_REPEATS} splits it can pass 100 points: no gap would count."
            if len(repeats.scores) < FEWEST_REPEATS
            else "More splits only reuse the same rows, so they narrow it little; more rows would."
        )
    )


def mean_link(rival: int) -> str:
    return f"mean:{rival}"


def paired_link(rival: int) -> str:
    """On a page, the splits of a rival and of the best one."""
    return f"paired:{rival}"


def gap_verdict(comparison: Repeats, rival: int) -> str:
    """In a few words, for a table."""
    if not comparison.gaps[rival]:
        return "leads" if len(comparison.leaders) == 1 else "tied"
    if comparison.undecided[rival]:
        return "too few splits"
    return "behind" if comparison.behind[rival] else "within noise"


def gap_working(comparison: Repeats, rule: int) -> list[Worked]:
    """A rule's gap to the best one, and the most that noise explains, in points of accuracy."""
    means, repeats = 100 * comparison.means[[comparison.best, rule]], len(comparison.scores)
    places = term_places(lambda best, own: best - own, means) if comparison.gaps[rule] else 3
    links = mean_link(comparison.best), mean_link(rule)
    gap = formula("{} − {}", *map(traced, (number(mean, places) for mean in means), links))
    terms = comparison.critical, 100 * comparison.gap_spreads[rule], comparison.overlap
    places = term_places(lambda t, s, overlap: t * s * (1 / repeats + overlap) ** 0.5, terms)
    t, spread, overlap = (number(term, places) for term in terms)
    spread = traced(spread, paired_link(rule))
    shares = fraction(1, formula("splits")), fraction(formula("test rows"), formula("training rows"))
    letters = formula("t × s_gap × {}", root(join(" + ", shares)))
    numbers = formula("{} × {} × {}", t, spread, root(join(" + ", [fraction(1, repeats), overlap])))
    return [
        worked("gap", gap, value=100 * comparison.gaps[rule]),
        worked("noise", letters, numbers, value=100 * comparison.margins[rule]),
    ]
