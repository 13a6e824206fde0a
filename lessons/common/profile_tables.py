"""One profile in two tables, which need `PROFILE_STYLE`: what the members say, and the rules make of it."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from pathlib import Path

import numpy as np
from markupsafe import Markup

from core.arrays import Floats
from core.ensembles.combiners import RULES, CombiningRule, Family, Verdict, contributions, vetoes
from core.ensembles.profiles import Profile
from core.explain.combining import (
    FAMILIES,
    NEEDS_PROBABILITIES,
    READS,
    is_negligible,
    output_link,
    score_texts,
    weight_link,
)
from core.notation import decimal
from render import palette
from render.frame import Flow, Frame, Panel, Question
from render.markup import swatch, tag, text_box
from render.tables import Table

PROFILE_STYLE = Path(__file__).with_suffix(".css")
TYPE = "type"  # the action of the boxes, whose cells are member:T, class:J, weight:T and cell:T:J

_MOST_MEMBERS, _MOST_CELLS = 40, 240  # in a table that is only read
_FEW_CLASSES = 3  # with more, there is no room for both the probabilities and the ranks
_SHORT_NAMES = 21  # characters of all the classes, up to which columns and labels have room for them
_BOX = 8  # characters
_FLOWING_MEMBERS, _MOST_FLOWS, _MOST_DOTS = 7, 30, 5
_DWARFED = 1e-6  # of the best score
_WEIGHTED = " ".join(key for key, rule in RULES.items() if rule.weighted)

Attributes = Mapping[str, object]


def members_table(profile: Profile, rule: CombiningRule | None = None, typed: Floats | None = None) -> Table:
    """Probabilities, labels and ranks, with what `rule` reads tinted.

    typed: (members, classes), the numbers as they were typed. They make the table editable.
    """
    shown = len(profile.members)
    if typed is None:
        shown = min(shown, _MOST_MEMBERS, _MOST_CELLS // len(profile.classes))
    body = [_member_row(profile, t, rule, typed) for t in range(shown)]
    if shown < len(profile.members):
        rest = f"The first {shown} of {len(profile.members)} members. All of them count."
        body.append(tag("tr", tag("td", rest, colspan=len(profile.classes) + 2)))
    kinds = {
        f"reads-{rule.family if rule else 'all'}": True,
        "reads-weight": rule is not None and rule.weighted,
        "crowded": len(profile.classes) > _FEW_CLASSES,
        "wordy": _is_wordy(profile),
        "ranked": profile.outputs.ranked,
        "adjusted": typed is not None and not np.array_equal(typed, profile.outputs.support),
    }
    kind = " ".join(["sw-members", *filter(kinds.get, kinds)])
    return Table(_members_head(profile, typed is not None), body, "What the members say", kind)


def _is_wordy(profile: Profile) -> bool:
    return len(profile.classes) > _FEW_CLASSES or len("".join(profile.classes)) > _SHORT_NAMES


def _key(profile: Profile, names: Sequence[str], columns: int) -> list[Markup]:
    """Names that are too long to head their columns stand once, in a line over the table."""
    swatches = Markup(" ").join(swatch(j, name) for j, name in enumerate(names))
    return [tag("tr", tag("td", swatches, kind="key", colspan=columns))] if _is_wordy(profile) else []


def _members_head(profile: Profile, is_editable: bool) -> list[Markup]:
    def over(title: str, family: Family) -> Markup:
        return tag("th", title, kind=f"c edge {family}", colspan=len(profile.classes), scope="colgroup")

    shown = [
        text_box(TYPE, name, f"Name of class {j + 1}", f"class:{j}") if is_editable else name
        for j, name in enumerate(profile.classes)
    ]

    def names(family: Family, is_given: bool) -> Iterator[Markup]:
        for j, name in enumerate(profile.classes):
            inside = swatch(j, shown[j]) if is_given else swatch(j) + tag("span", f" {name}", kind="again")
            inside = swatch(j) if _is_wordy(profile) else inside
            yield tag("th", inside, kind=_cell_kind(family, j), scope="col", title=name, aria_label=name)

    is_ranked = profile.outputs.ranked
    groups = tag(
        "tr",
        tag("th", "Base classifier", kind="who", rowspan=2, scope="col"),
        tag("th", "Weight", tag("small", "α"), kind="c weight", rowspan=2, scope="col"),
        over("Ranks R", "ranking") if is_ranked else over("Probabilities p", "probability"),
        tag("th", "Label l", kind="edge label", rowspan=2, scope="col"),
        "" if is_ranked else over("Ranks R", "ranking"),
    )
    given = names("ranking" if is_ranked else "probability", is_given=True)
    titles = tag("tr", *given, *(() if is_ranked else names("ranking", is_given=False)))
    return [*_key(profile, shown, 2 * len(shown) + 3), groups, titles]


def _member_row(profile: Profile, t: int, rule: CombiningRule | None, typed: Floats | None) -> Markup:
    outputs, member = profile.outputs, profile.members[t]
    label, weight = int(outputs.labels[t]), decimal(outputs.weights[t])
    said: list[str] = ["≈ 0" if is_negligible(p, rule) else decimal(p) for p in outputs.support[t].tolist()]
    name = member
    if typed is not None:
        name = text_box(TYPE, member, f"Name of member {t + 1}", f"member:{t}")
        weight = text_box(TYPE, _as_typed(outputs.weights[t]), f"Weight of {member}", f"weight:{t}")
        said = [
            text_box(TYPE, _as_typed(typed[t, j]), f"{member}, {class_}", f"cell:{t}:{j}")
            + (tag("small", f"→ {said[j]}") if typed[t, j] != outputs.support[t, j] else "")
            for j, class_ in enumerate(profile.classes)
        ]

    def cells(family: Family, texts: list[str]) -> Iterator[Markup]:
        for j, text in enumerate(texts):
            yield tag("td", text, kind=_cell_kind(family, j), data_link=_links(family, t, j))

    return tag(
        "tr",
        tag("th", name, scope="row", title=member),
        tag("td", weight, kind="c weight", data_link=f"{weight_link(t)} {_WEIGHTED}"),
        *cells("ranking" if outputs.ranked else "probability", said),
        tag(
            "td",
            swatch(label),
            tag("span", f" {profile.classes[label]}", kind="name"),
            kind="edge label",
            data_link=_links("label", t, label),
        ),
        *cells("ranking", [] if outputs.ranked else [decimal(place) for place in outputs.ranks[t].tolist()]),
    )


def _as_typed(number: float) -> str:
    """What reads back as this very number, such as 0.1234 or 1/3, if that fits in a box."""
    simple = Fraction(number).limit_denominator(999)
    texts = [f"{number:.12g}", *[str(simple)] * bool(abs(simple - number) <= 1e-11 * number)]
    return next((text for text in texts if len(text) <= _BOX), f"{number:.3g}")


def _cell_kind(family: Family, column: int) -> str:
    return f"c {family}" if column else f"c edge {family}"


def _links(family: Family, member: int, class_: int) -> str:
    """A cell, its class's column, and all that its family reads."""
    return f"{output_link(family, member, class_)} {family}/{class_} {family}"


def score_link(key: str, class_: int) -> str:
    return f"{key}/{class_}"


def profile_frame(
    sentence: str,
    stage: Panel,
    profile: Profile,
    flowing: str | None,
    question: Callable[[], Question] | None,
) -> Frame:
    """A rule lights the cells that it reads, and a score those of its class. One rule's votes may flow."""
    within: dict[str, str] = {key: rule.family for key, rule in RULES.items()}
    for key, rule in RULES.items():
        within |= {score_link(key, j): f"{rule.family}/{j}" for j in range(len(profile.classes))}
    flows = _flows(profile, flowing) if flowing and flowing in profile.verdicts else []
    return Frame(sentence, stage, within=within, flows=flows, question=question)


def _flows(profile: Profile, key: str) -> list[Flow]:
    """From each member's cell to the rule's tally, with more dots for more points."""
    rule = RULES[key]
    brought = contributions(rule, profile.outputs)
    dots = np.rint(_MOST_DOTS * brought[:_FLOWING_MEMBERS] / (brought.max() or 1)).astype(int)
    return [
        Flow(output_link(rule.family, t, j), score_link(key, j), palette.colour(j), int(dots[t, j]))
        for t, j in np.argwhere(dots)[:_MOST_FLOWS].tolist()
    ]


def by_family(
    columns: int,
    cells: Callable[[str], list[Markup]],
    current: str | None = None,
    pick: Callable[[str], Attributes] | None = None,
) -> list[Markup]:
    """A row for each rule, under its family's heading. By a rule's key: its `cells`, and its row's `pick`."""
    rows = []
    for family, title in FAMILIES.items():
        heading = tag("th", title, tag("span", f" · {READS[family]}"), colspan=columns, scope="rowgroup")
        rows.append(tag("tr", heading, kind="sw-family"))
        for key, rule in RULES.items():
            if rule.family == family:
                own = {"aria_current": "true" if key == current else None, "data_rule": key}
                rows.append(tag("tr", *cells(key), kind="", **own, **(pick(key) if pick else {})))
    return rows


def rules_table(
    profile: Profile,
    current: str | None = None,
    pick: Callable[[str], Attributes] | None = None,
    truth: int | None = None,
    covered: Collection[str | None] = (),
) -> Table:
    """Every rule's winner, and its scores as bars.

    pick: by a rule's key, what a click on its row does, such as {"data_step": 3}.
    truth: the right class, if known. covered: the rules whose results are still to be guessed.
    """
    classes, verdicts, is_wordy = profile.classes, profile.verdicts, _is_wordy(profile)

    def cells(key: str) -> list[Markup]:
        name = tag("button", RULES[key].title) if pick else RULES[key].title
        title = tag("th", name, scope="row", data_link=key)
        if key not in verdicts:
            idle = tag("td", "needs probabilities", colspan=len(classes) + 1, title=NEEDS_PROBABILITIES)
            return [title, idle]
        if key in covered:
            return [title, tag("td", "?"), *(tag("td", kind="tally") for _ in classes)]
        mark = "" if truth is None else "✓ " if verdicts[key].labels == truth else "✗ "
        winner = tag(
            "td", mark, winner_mark(profile, verdicts[key], not is_wordy), kind="winner", data_link=key
        )
        return [title, winner, *_tallies(profile, key, verdicts[key])]

    names = (
        tag("th", swatch(j, "" if is_wordy else name), kind="tally", scope="col", title=name, aria_label=name)
        for j, name in enumerate(classes)
    )
    head = tag("tr", tag("th", "Rule", scope="col"), tag("th", "Winner", scope="col"), *names)
    key_line, body = (
        _key(profile, classes, len(classes) + 2),
        by_family(len(classes) + 2, cells, current, pick),
    )
    kind = "sw-rules filled" + " crowded" * (len(classes) > _FEW_CLASSES)
    return Table([*key_line, head], body, "The rules' winners and scores", kind, share=1)


def _tallies(profile: Profile, key: str, verdict: Verdict) -> Iterator[Markup]:
    """A bar is as long as its score, against the best."""
    is_vetoed = np.asarray(vetoes(profile.outputs.support).any(axis=0)) & verdict.rule.vetoes
    top = verdict.folded.max()
    if verdict.rule.logarithmic:
        lengths = np.exp(verdict.folded - (top if np.isfinite(top) else 0))
    else:
        lengths = verdict.folded / (top or 1)
    for j, score in enumerate(score_texts(verdict)):
        is_dwarfed = "e-" in score and lengths[j] < _DWARFED
        yield tag(
            "td", "veto" if is_vetoed[j] else "≈ 0" if is_dwarfed else score,
            kind="tally" + " won" * bool(verdict.winners[j]) + " vetoed" * bool(is_vetoed[j]),
            style=f"--class:{palette.colour(j)};--length:{lengths[j]:.0%}", data_link=score_link(key, j),
        )  # fmt: skip


def winner_mark(profile: Profile, verdict: Verdict, is_named: bool = True) -> Markup:
    won = np.flatnonzero(verdict.winners).tolist()
    if len(won) == 1:
        name = profile.classes[won[0]]
        return tag("b", swatch(won[0], name if is_named else ""), title=name, role="img", aria_label=name)
    return tag("b", "tie " if won else "none", *map(swatch, won))
