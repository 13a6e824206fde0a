"""Each step of winnowing in a sentence."""

from core.explain.growth import Explanation
from core.notation import Worked, count, decimal, formula, fraction, listing, traced, worked
from core.trees.winnowing import Hiding, Winnowing

_MOST_NAMES = 5


def explain_winnowing(winnowing: Winnowing) -> list[Explanation]:
    """The trial tree, the features that it leaves unused, each hiding, and the verdict."""
    return [
        _explain_trial(winnowing),
        _explain_unused(winnowing),
        *(_explain_hiding(winnowing, hiding) for hiding in winnowing.hidings),
        _explain_verdict(winnowing),
    ]


def winnowed_sentence(winnowing: Winnowing) -> str:
    if not winnowing.dropped:
        return "Winnowing keeps every feature."
    return (
        f"Winnowing drops {listing(winnowing.dropped, most=_MOST_NAMES)}, "
        f"and keeps {count(len(winnowing.kept), 'feature')} of {len(winnowing.growing.features)}."
    )


def loss_text(winnowing: Winnowing, loss: float) -> str:
    """A total loss on the judging half: "7 mistakes"."""
    if winnowing.tree.is_regression:
        return f"a squared error of {decimal(loss, 2)}"
    return f"a cost of {decimal(loss)}" if winnowing.tree.costs else count(loss, "mistake")


def _error(winnowing: Winnowing, symbol: str, loss: float, link: str) -> Worked:
    rows = len(winnowing.judging)
    numbers = traced(fraction(loss, rows), link)
    return worked(symbol, fraction(formula("Σ loss"), formula("rows")), numbers, value=loss / rows)


def _explain_trial(winnowing: Winnowing) -> Explanation:
    sentence = (
        f"A trial tree grows on {count(len(winnowing.growing), 'row')}. "
        f"On the other {len(winnowing.judging):,} it has {loss_text(winnowing, winnowing.loss)}."
    )
    return Explanation(sentence, (_error(winnowing, "Error", winnowing.loss, "trial"),))


def _explain_unused(winnowing: Winnowing) -> Explanation:
    unused = winnowing.unused
    if not unused:
        return Explanation("The trial tree uses every feature, so none is set aside yet.")
    names, they = listing(unused, "or", _MOST_NAMES), "it is" if len(unused) == 1 else "they are"
    return Explanation(f"The trial tree never tests {names}, so {they} set aside.")


def _explain_hiding(winnowing: Winnowing, hiding: Hiding) -> Explanation:
    feature, loss = winnowing.growing.feature_names[hiding.feature], loss_text(winnowing, hiding.loss)
    verdict = "it only misleads, and is set aside" if hiding.goes else "hiding it does not help, and it stays"
    return Explanation(
        f"With {feature} hidden, the tree has {loss} against {decimal(winnowing.loss, 2)}: {verdict}.",
        (
            _error(winnowing, "Error", winnowing.loss, "trial"),
            _error(winnowing, "Hidden", hiding.loss, f"feature{hiding.feature}"),
        ),
        ("A hidden value is a missing one: its row goes down every branch.",),
    )


def _explain_verdict(winnowing: Winnowing) -> Explanation:
    if winnowing.second_loss is None:
        cause = "Every feature passes" if winnowing.survivors else "No feature would be left"
        return Explanation(f"{cause}, so winnowing keeps them all.")
    verdict = "no worse, so the others go" if winnowing.stands else "worse, so every feature is kept"
    sentence = (
        f"A tree on the {count(len(winnowing.survivors), 'feature')} left has "
        f"{loss_text(winnowing, winnowing.second_loss)} against {decimal(winnowing.loss, 2)}: {verdict}."
    )
    working = (
        _error(winnowing, "Error", winnowing.loss, "trial"),
        _error(winnowing, "Winnowed", winnowing.second_loss, "kept"),
    )
    return Explanation(sentence, working)
