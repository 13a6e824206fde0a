"""What the views of one profile share: the three families' tallies, a rule's arithmetic, and the question."""

from collections.abc import Collection, Sequence

import numpy as np
from markupsafe import Markup

from core.ensembles.combiners import PLAINEST, RULES, Verdict, contributions
from core.ensembles.profiles import Profile
from core.explain import combining
from core.notation import Worked
from lessons.combine.rule_wording import camp_working, parting_reasons
from lessons.common.profile_tables import score_link, winner_mark
from render import palette
from render.frame import Panel, Question, Tabs, Text, Working, column
from render.markup import fine_print, swatch, tag

_MOST_CLASSES = 6  # that get a bar or a guess
_MOST_LINES = 4  # of working
_MOST_SEGMENTS = 12  # in a bar


def why_panel(profile: Profile, key: str | None, first: Sequence[Worked] = ()) -> Panel:
    """One rule's arithmetic or, without a `key`, how the families get to their winners."""
    if key is None:
        reasons = " ".join(parting_reasons(profile))
        tallies = Text(family_tallies(profile), share=1)
        sums = Working([*first, *camp_working(profile)[:_MOST_CLASSES]])
        families = column(tallies, fine_print(filter(None, [reasons])))
        return Tabs({"Three families": families, "How each winner gets there": column(sums)})
    if key not in profile.verdicts:
        return Working([combining.rule_formula(key)])
    classes = _leading(profile.verdicts[key], _MOST_LINES)
    lines = combining.score_working(profile, profile.verdicts[key], classes)
    rest = [f"The best {len(classes)} of {len(profile.classes)} classes."] * (
        len(classes) < len(profile.classes)
    )
    return column(Working([*first, combining.rule_formula(key), *lines]), fine_print(rest), share=0)


def _leading(verdict: Verdict, most: int = _MOST_CLASSES) -> list[int]:
    """The classes of the highest scores, in their own order."""
    return sorted(np.lexsort([-verdict.folded, ~verdict.winners])[:most].tolist())


def family_tallies(
    profile: Profile,
    current: str | None = None,
    covered: Collection[str | None] = (),
) -> Markup:
    """A card for the plainest rule of each family. The `covered` are still to be guessed."""
    cards = (
        tag("section", _tally(profile, key, key in covered), aria_current="true" if key == current else None)
        for key in PLAINEST.values()
        if key in profile.verdicts
    )
    return tag("div", *cards, kind="sw-tallies")


def _tally(profile: Profile, key: str, is_covered: bool) -> Markup:
    """A bar for each class, piled up from what each member brings."""
    rule, verdict = RULES[key], profile.verdicts[key]
    if is_covered:
        return tag("p", rule.title, tag("b", "?"))
    scores = combining.score_texts(verdict)
    heights = contributions(rule, profile.outputs) / (verdict.scores.max() or 1)

    def pile(j: int) -> Markup:
        blocks = {score_link(key, j): heights[:, j].sum()}
        if len(heights) <= _MOST_SEGMENTS:
            blocks = {combining.output_link(rule.family, t, j): own for t, own in enumerate(heights[:, j])}
        drawn = (tag("i", style=f"height:{own:.1%}", data_link=link) for link, own in blocks.items() if own)
        return tag(
            "div", tag("div", *drawn, tag("span", scores[j], data_link=score_link(key, j))), swatch(j),
            kind="won" * bool(verdict.winners[j]), style=f"--class:{palette.colour(j)}",
            title=profile.classes[j],
        )  # fmt: skip

    title = tag("p", rule.title, winner_mark(profile, verdict), data_link=key)
    return title + tag("div", *map(pile, _leading(verdict)), kind="piles")


def winner_question(profile: Profile, key: str | None, stage: Panel, about: str = "") -> Question:
    """Of one rule or, without a `key`, of the sum. `about` is a sentence to come first."""
    rule, verdict = RULES[key or "sum"], profile.verdicts[key or "sum"]
    classes, won = _leading(verdict), np.flatnonzero(verdict.winners).tolist()
    options = [*(profile.classes[j] for j in classes), "A tie", *["No winner"] * rule.vetoes]
    right = classes.index(won[0]) if len(won) == 1 else len(classes) + (not won)
    return Question(f"{about} {rule.title}. {rule.idea} Which class wins?".strip(), stage, options, [right])


def agreement_question(profile: Profile, stage: Panel) -> Question:
    verdicts = profile.verdicts
    agree = len({verdict.winners.tobytes() for verdict in profile.verdicts.values()}) == 1
    text = f"This is what the members say of one row. Will all {len(verdicts)} rules give the same answer?"
    return Question(text, stage, ("Yes", "No"), [0 if agree else 1])
