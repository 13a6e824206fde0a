"""The rules over repeated splits: is a lead more than noise?"""

from markupsafe import Markup

from core import limits
from core.ensembles.combiners import RULES
from core.ensembles.comparison import compare_rules
from core.ensembles.pool import Progress
from core.explain.comparison import comparison_sentence, gap_sentence, gap_working
from core.explain.worked import percent
from core.repeats import Repeats
from ui.board import board, button, scrolling, tag
from ui.cache import progress, remembered
from ui.combine.combining import Combining
from ui.combine.tables import by_family
from ui.fields import Whole
from ui.lesson import say, work
from ui.screen import Screen
from ui.source import load
from ui.stepper import step_field, stepper
from ui.text import fine_print, show

REPEATS = Whole("splits", "Splits", 10, low=2, high=limits.REPEATS, style="box")
_STEPS = (None, *RULES)
_BELOW = 112  # pixels for the working or the notes


def show_comparison(screen: Screen, combining: Combining) -> None:
    with progress("Training a pool on each split") as report:
        comparison = _compared(combining, screen[REPEATS], report=report)
    step = stepper(screen, len(_STEPS))
    say(screen, gap_sentence(comparison, step - 1) if step else comparison_sentence(comparison))

    def go_to(pick: str | None, _: object) -> None:
        if pick in RULES:
            screen[step_field(len(_STEPS))] = _STEPS.index(pick)

    board("comparison", _table(comparison, _STEPS[step], screen.height - _BELOW), go_to)
    if step and step - 1 != comparison.best:
        work(screen, gap_working(comparison, step - 1))
        return
    notes = [
        "Each split deals the rows afresh and trains a new pool. A dot is one split's accuracy, and the "
        "band is the mean ± one standard deviation. Gaps and noise are in points of accuracy.",
        "Noise is the widest gap that chance explains: a paired t-test at 5%, corrected for splits that "
        "share rows and for the 45 pairs of rules.",
    ]
    if combining.combination.chosen:
        notes.append("Every split keeps the same member numbers: the choice is not made again.")
    show(fine_print(notes))


@remembered(32)
def _compared(combining: Combining, repeats: int, *, report: Progress) -> Repeats:
    pooling = combining.pooling
    data = load(pooling.source)
    return compare_rules(data, pooling.settings, combining.combination, repeats, pooling.label_noise, report)


def _table(comparison: Repeats, current: str | None, height: int) -> Markup:
    low, high = comparison.scores.min(), comparison.scores.max()
    means, spreads = comparison.means, comparison.spreads

    def along(accuracy: float) -> str:
        return f"{min(max((accuracy - low) / (high - low), 0), 1) if high > low else 0.5:.1%}"

    def cells(key: str) -> list[Markup]:
        rule = list(RULES).index(key)
        mean, spread, is_behind = means[rule], spreads[rule], bool(comparison.behind[rule])
        band = tag(
            "span",
            kind="band",
            style=f"left:{along(mean - spread)};right:calc(100% - {along(mean + spread)})",
        )
        dots = (tag("i", style=f"left:{along(accuracy)}") for accuracy in comparison.scores[:, rule])
        verdict = "leads" if rule == comparison.best else "behind" if is_behind else "within noise"
        return [
            tag("th", button(key, RULES[key].title), scope="row"),
            tag("td", tag("b", percent(mean)), f" ± {100 * spread:.1f}", kind="r", data_pick=key),
            tag(
                "td",
                tag("div", band, *dots, tag("b", style=f"left:{along(mean)}")),
                kind="dots",
                data_pick=key,
            ),
            tag("td", f"{100 * comparison.gaps[rule]:.1f}", kind="r", data_pick=key),
            tag("td", f"{100 * comparison.margins[rule]:.1f}", kind="r", data_pick=key),
            tag("td", verdict, kind="c" + " missed" * is_behind, data_pick=key),
        ]

    scale = tag(
        "div", *(tag("span", text) for text in (percent(low), "Test accuracy by split", percent(high)))
    )
    titles = [
        ("Rule", ""),
        ("Mean ± spread", "r"),
        (scale, "scale"),
        ("Gap", "r"),
        ("Noise", "r"),
        ("Verdict", "c"),
    ]
    head = tag("tr", *(tag("th", title, kind=kind, scope="col") for title, kind in titles))
    return scrolling(
        [head], by_family(len(titles), cells, current), "The rules over the splits", height, "filled"
    )
