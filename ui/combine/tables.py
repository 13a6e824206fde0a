"""One profile on a board: what the members say, and what the rules make of it."""

from collections.abc import Callable, Iterator, Mapping

import numpy as np
from markupsafe import Markup

from core import limits
from core.ensembles.combiners import RULES, Rule, Verdict, vetoes
from core.ensembles.profiles import Profile
from core.ensembles.sheet import Sheet
from core.explain.combining import FAMILIES, NEEDS_PROBABILITIES, READS, score_texts
from core.explain.worked import decimal
from render import palette
from ui.board import button, scrolling, tag, text_box
from ui.text import fine_print, swatch


def members_table(
    profile: Profile, rule: Rule | None, height: int, sheet: Sheet | None = None, kind: str = ""
) -> Markup:
    """Probabilities, labels and ranks, with what `rule` reads tinted. A `sheet` makes it editable."""
    outputs, classes = profile.outputs, profile.classes
    family = rule.family if rule else None
    tints = {name: " read" * (family == name) for name in FAMILIES}
    weight_tint = " read" * bool(rule and rule.weighted)
    given = "ranking" if outputs.ranked else "probability"
    has_ranks = not outputs.ranked

    def named(name: str, text: str, label: str) -> str:
        return text_box(name, text, label) if sheet else text

    def said(t: int, j: int) -> str:
        used = outputs.support[t, j]
        if not sheet:
            return decimal(used)
        box = text_box(f"cell:{t}:{j}", decimal(sheet.cells[t, j]), f"{profile.members[t]}, {classes[j]}")
        return box if used == sheet.cells[t, j] else box + tag("small", f"→ {decimal(used)}")

    def row(t: int, member: str) -> Markup:
        label, weight = outputs.labels[t], decimal(outputs.weights[t])
        return tag(
            "tr",
            tag("th", named(f"member:{t}", member, f"Name of member {t + 1}"), scope="row"),
            tag("td", named(f"weight:{t}", weight, f"Weight of {member}"), kind="c" + weight_tint),
            *(tag("td", said(t, j), kind=_cell(j) + tints[given]) for j in range(len(classes))),
            tag("td", swatch(label, classes[label]), kind="edge" + tints["label"]),
            *(
                tag("td", decimal(place), kind=_cell(j) + tints["ranking"])
                for j, place in enumerate(outputs.ranks[t] if has_ranks else ())
            ),
        )

    def over(title: str) -> Markup:
        return tag("th", title, kind="c edge", colspan=len(classes), scope="colgroup")

    groups = tag(
        "tr",
        tag("th", "Member", rowspan=2, scope="col"),
        tag("th", "Weight", tag("small", "α"), kind="c", rowspan=2, scope="col"),
        over("Ranks R" if outputs.ranked else "Probabilities p"),
        tag("th", "Label l", kind="edge", rowspan=2, scope="col"),
        over("Ranks R") if has_ranks else "",
    )
    names = tag(
        "tr",
        *(
            tag(
                "th",
                swatch(j),
                named(f"class:{j}", name, f"Name of class {j + 1}"),
                kind=_cell(j),
                scope="col",
            )
            for j, name in enumerate(classes)
        ),
        *(
            tag("th", swatch(j), kind=_cell(j), scope="col", title=name, aria_label=name)
            for j, name in enumerate(classes if has_ranks else ())
        ),
    )
    shown = profile.members[: limits.PROFILE_CELLS // len(classes)]
    rest = [f"The first {len(shown)} of {len(profile.members)} members. All of them count."]
    body = [row(t, member) for t, member in enumerate(shown)]
    table = scrolling([groups, names], body, "What the members say", height, f"members {kind}")
    return table + fine_print(rest if shown != profile.members else [])


def _cell(column: int) -> str:
    return "c" if column else "c edge"


def by_family(
    columns: int, cells: Callable[[str], list[Markup]], current: str | None = None
) -> Iterator[Markup]:
    """A row for each rule, under its family's heading. `cells` gives the cells of a rule by its key."""
    for family, title in FAMILIES.items():
        heading = tag("th", title, tag("span", f" · {READS[family]}"), colspan=columns, scope="rowgroup")
        yield tag("tr", heading, kind="group")
        for key, rule in RULES.items():
            if rule.family == family:
                yield tag("tr", *cells(key), aria_current="true" if key == current else None, data_rule=key)


def rules_table(
    profile: Profile,
    verdicts: Mapping[str, Verdict],
    current: str | None,
    height: int,
    truth: int | None = None,
    kind: str = "",
) -> Markup:
    """Every rule's winner and scores. A click picks a rule's key. `truth` is the right class, if known."""
    classes = profile.classes
    zeros = np.asarray(vetoes(profile.outputs.support).any(axis=0))

    def cells(key: str) -> list[Markup]:
        title = tag("th", button(key, RULES[key].title), scope="row", data_pick=key)
        if key not in verdicts:
            return [
                title,
                tag("td", "needs probabilities", colspan=len(classes) + 1, title=NEEDS_PROBABILITIES),
            ]
        verdict = verdicts[key]
        mark = "" if truth is None else "✓ " if verdict.labels == truth else "✗ "
        scores = (
            tag("td", score, kind="r won", style=f"--class:{palette.colour(j)}", data_pick=key)
            if verdict.winners[j]
            else tag("td", "veto: ", score, kind="r vetoed", data_pick=key)
            if verdict.rule.vetoes and zeros[j]
            else tag("td", score, kind="r", data_pick=key)
            for j, score in enumerate(score_texts(verdict))
        )
        return [title, tag("td", mark, _winner(profile, verdict), data_pick=key), *scores]

    head = tag(
        "tr",
        tag("th", "Rule", scope="col"),
        tag("th", "Winner", scope="col"),
        *(tag("th", swatch(j, name), kind="r", scope="col") for j, name in enumerate(classes)),
    )
    body = by_family(len(classes) + 2, cells, current)
    return scrolling([head], body, "The rules' winners and scores", height, f"filled {kind}")


def _winner(profile: Profile, verdict: Verdict) -> Markup:
    won = np.flatnonzero(verdict.winners).tolist()
    if len(won) == 1:
        return tag("b", swatch(won[0], profile.classes[won[0]]))
    return tag("b", "tie " if won else "none", *map(swatch, won))
