"""What each step of choosing members did."""

from core.arrays import Bools
from core.ensembles.choice import ForwardSelection
from core.explain.combining import member_link
from core.notation import (
    Worked,
    change_text,
    count,
    decimal,
    formula,
    fraction,
    listing,
    number,
    percent,
    term_places,
    traced,
    worked,
)
from core.repeats import Repeats

VOTE_LINK = "vote"  # on a page, where the vote's mistakes are shown
EARLIER_LINK = "earlier"  # the members that joined before
_MOST_NAMED = 8


def pick_sentence(selection: ForwardSelection, step: int, names: tuple[str, ...]) -> str:
    """`step` indexes `selection.picks`."""
    pick = selection.picks[step]
    joins, own = f"{names[pick.member]} joins", percent(selection.accuracies[pick.member])
    tie = f" It ties with {count(len(pick.tied), 'other')}, and is listed first." if len(pick.tied) else ""
    if step == 0:
        return f"{joins} first, as the most accurate on the validation rows: {own}.{tie}"
    apart = decimal(pick.diversities[pick.member])
    reasons = {
        "best-k": f"as the next most accurate ({own})",
        "greedy": "as no other member gives a better vote",
        "diverse": f"with the best mix of accuracy ({own}) and diversity ({apart})",
    }
    change = change_text(selection.picks[step - 1].accuracy, pick.accuracy, percent)
    return f"{joins} {reasons[selection.strategy]}. The vote {change}.{tie}"


def merit_working(selection: ForwardSelection, step: int, rows: int) -> Worked:
    """The merit of the member that joined, on this many validation rows."""
    pick = selection.picks[step]
    merit = pick.merits[pick.member]
    if selection.strategy == "diverse" and step:
        own, apart = selection.accuracies[pick.member], pick.diversities[pick.member]
        terms = 1 - selection.balance, own, selection.balance, apart
        places = term_places(lambda rest, own, w, apart: rest * own + w * apart, terms)
        shown = [number(term, places) for term in terms]
        shown[1], shown[3] = traced(shown[1], member_link(pick.member)), traced(shown[3], EARLIER_LINK)
        numbers = formula("{} × {} + {} × {}", *shown)
        return worked("merit", "(1 − w) × accuracy + w × diversity", numbers, value=merit)
    judged, source = "its own accuracy", member_link(pick.member)
    if selection.strategy == "greedy" and step:
        judged, source = "accuracy of the vote with it", VOTE_LINK
    return worked("merit", judged, traced(fraction(merit * rows, rows), source), value=merit)


def choice_sentence(selection: ForwardSelection) -> str:
    """Where to stop."""
    best, alone = selection.best, selection.picks[0].accuracy
    if len(selection.accuracies) == 1:
        return (
            f"With one member there is nothing to choose. It scores {percent(alone)} on the validation rows."
        )
    if len(best.chosen) == 1:
        return (
            f"None of these votes beats the best member alone on the validation rows ({percent(alone)}), "
            "so keep just it."
        )
    kept = listing((str(t + 1) for t in sorted(best.chosen)), most=_MOST_NAMED)
    return (
        f"Keep members {kept}: their vote scores {percent(best.accuracy)} on the validation rows, "
        f"against {percent(alone)} for the best member alone."
    )


def wins_sentence(repeats: Repeats) -> str:
    """On how many splits choosing pays. `repeats` has the rivals of `repeat_choice`."""
    alone, chosen, everyone = repeats.scores.T
    return (
        f"Of the {len(chosen)} splits, the chosen members beat the best one alone on "
        f"{(chosen > alone).sum()} and lose on {(chosen < alone).sum()}. They beat the whole pool on "
        f"{(chosen > everyone).sum()} and lose on {(chosen < everyone).sum()}."
    )


def hand_sentence(right: Bools, together: Bools) -> str:
    """right: (ticked members, validation rows); together: (validation rows,), for their vote."""
    if not len(right):
        return "Nobody is ticked, so nobody votes."
    vote, best = percent(together.mean()), right[right.sum(axis=1).argmax()]
    if len(right) == 1:
        return f"Alone, this member scores {vote} on the validation rows. It needs others that err elsewhere."
    mended, broken = (together & ~best).sum(), (best & ~together).sum()
    return (
        f"The vote of your {len(right)} scores {vote} on the validation rows. The best of them alone scores "
        f"{percent(best.mean())}: the vote mends {mended} of its mistakes, and makes {broken} new."
    )


def vote_working(on_validation: Bools, on_test: Bools | None) -> list[Worked]:
    """The vote's accuracy, from where it is right."""
    hits = traced(fraction(on_validation.sum(), len(on_validation)), VOTE_LINK)
    lines = [worked("validation accuracy", hits, value=on_validation.mean())]
    if on_test is not None:
        lines.append(worked("test accuracy", fraction(on_test.sum(), len(on_test)), value=on_test.mean()))
    return lines
