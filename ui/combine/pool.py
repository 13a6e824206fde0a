"""The rules on a trained pool: their test accuracy, then each row on which they disagree."""

import streamlit as st
from markupsafe import Markup

from core import limits
from core.ensembles.combiners import NO_WINNER, RULES, combine_all
from core.ensembles.profiles import Profile
from core.ensembles.rule_results import RuleResults, apply_rules
from core.ensembles.sheet import Sheet
from core.explain.combining import agreement_sentence, label_ties, rule_sentence
from core.explain.rule_results import averaging_sentence, mean_working, results_sentence, weight_working
from core.explain.worked import decimal, percent
from render import palette
from ui.board import board, button, scrolling, tag
from ui.cache import remembered
from ui.combine.combining import Combining
from ui.combine.profile import LAPLACE, VIEW, show_working
from ui.combine.tables import by_family, members_table, rules_table
from ui.combine.typed import write_sheet
from ui.fields import Choice, Role, as_typed
from ui.lesson import say, work
from ui.pools import Pooling, fitted
from ui.screen import Screen
from ui.stepper import STEP, step_field, stepper
from ui.text import bar, fine_print, heading, legend, show, swatch, table

RULE = Choice("rule", "Rule", "", Role.VIEW, options=as_typed(list(RULES)))
_MOST_COLUMNS = 18  # disputed rows beside the accuracies
_UNDER_MEMBERS = 385  # pixels for the row's cells and the working
_MOST_CELLS = 8  # of a row, in the note under its members


def rows_kind(pooling: Pooling) -> str:
    return "test" if pooling.holds_out else "training"


def show_pool(screen: Screen, combining: Combining) -> None:
    trial = fitted(combining.pooling)
    contest = _contest(combining)
    steps = len(contest.disputed) + 1
    if step := stepper(screen, steps):
        _show_row(screen, combining, int(contest.disputed[step - 1]))
        return

    def open_row(pick: str | None, _: object) -> None:
        if pick and pick.isdecimal() and int(pick) < steps:
            screen[step_field(steps)] = int(pick)

    say(screen, results_sentence(contest, rows_kind(combining.pooling)))
    alone = contest.member_accuracies
    notes = [
        f"On their own, the {len(alone)} members average {percent(alone.mean())}, and the best scores "
        f"{percent(alone.max())}. A tie goes to the first class.",
        *trial.notices,
    ]
    key = legend(
        contest.rows.classes,
        "Under a row's number is its true class. Shaded: wrong. ∅: no winner, which counts as wrong.",
    )
    height = screen.height - 36 - 22 * len(notes)
    board("contest", _accuracies(combining, height) + key + fine_print(notes), open_row)


@remembered(16)
def _contest(combining: Combining) -> RuleResults:
    return apply_rules(fitted(combining.pooling), combining.combination)


@remembered(16)
def _accuracies(combining: Combining, height: int) -> Markup:
    contest = _contest(combining)
    rows, shown = contest.rows, contest.disputed[:_MOST_COLUMNS].tolist()

    def answer(step: int, label: int, is_wrong: bool) -> Markup:
        mark, title = ("∅", "no winner") if label == NO_WINNER else (swatch(label), rows.classes[label])
        kind = "c" + " missed" * is_wrong + " edge" * (step == 1)
        return tag("td", mark, kind=kind, data_pick=step, title=title + ", wrong" * is_wrong)

    def cells(key: str) -> list[Markup]:
        rule = list(RULES).index(key)
        accuracy, labels = contest.accuracies[rule], contest.labels[rule].tolist()
        is_best = contest.hits[rule] == contest.hits.max()
        return [
            tag("th", RULES[key].title, scope="row"),
            tag("td", f"{contest.hits[rule]}/{len(rows)} = ", tag("b", percent(accuracy)), kind="r"),
            tag("td", bar(accuracy, palette.ACCENT if is_best else palette.GREY), kind="meter"),
            *(
                answer(n, labels[row], bool(labels[row] != rows.labels[row]))
                for n, row in enumerate(shown, 1)
            ),
        ]

    which = (
        f"{len(shown)} of the disputed rows" if len(shown) < len(contest.disputed) else "The disputed rows"
    )
    head = [
        tag(
            "tr",
            tag("th", "Rule", rowspan=2, scope="col"),
            tag("th", f"{rows_kind(combining.pooling).title()} accuracy", colspan=2, rowspan=2, kind="c"),
            tag("th", f"{which}: click one", colspan=len(shown), kind="c edge") if shown else "",
        ),
        tag("tr", *(_row_heading(contest, step, row) for step, row in enumerate(shown, 1))),
    ]
    return scrolling(head, by_family(3 + len(shown), cells), "Accuracy by rule", height, "filled tight")


def _row_heading(contest: RuleResults, step: int, row: int) -> Markup:
    number, truth = contest.rows.row_numbers[row], contest.rows.labels[row]
    label = f"Open row {number}, which is {contest.rows.classes[truth]}"
    opener = button(step, tag("small", tag("u", str(number))), swatch(truth), aria_label=label, title=label)
    return tag("th", opener, kind="c" + " edge" * (step == 1), scope="col")


def _show_row(screen: Screen, combining: Combining, row: int) -> None:
    contest, key = _contest(combining), screen[RULE] or None
    rows, profile = contest.rows, contest.profile(row)
    verdicts, truth = combine_all(profile.outputs), int(rows.labels[row])
    outcome = rule_sentence(profile, verdicts, key) if key else agreement_sentence(profile, verdicts)
    say(screen, f"Row {rows.row_numbers[row]}, whose true class is {rows.classes[truth]}. {outcome}")

    def pick_rule(pick: str | None, _: object) -> None:
        if pick in RULES:
            screen[RULE] = "" if pick == key else pick

    cells = [
        f"{column.name} {column.text(value)}"
        for column, value in zip(rows.features, rows.X[row], strict=True)
    ]
    notes = [", ".join(cells[:_MOST_CELLS]) + ", …" * (len(cells) > _MOST_CELLS), *label_ties(profile)]
    is_weighted = key is not None and RULES[key].weighted
    weights = weight_working(fitted(combining.pooling), combining.combination) if is_weighted else []
    left, right = st.columns([11, 9], gap="medium")
    with left, st.container(height=screen.height, border=False):
        members = members_table(
            profile, RULES.get(key or ""), max(screen.height - _UNDER_MEMBERS, 140), kind="dense"
        )
        board("members", members + fine_print(notes))
        edit_button(screen, profile)
        show_working(screen, profile, verdicts, key, weights)
    with right:
        board("rules", rules_table(profile, verdicts, key, screen.height - 10, truth), pick_rule)


def edit_button(screen: Screen, profile: Profile) -> None:
    """Copy a trained pool's profile into the editable table, if it fits there."""
    fits = profile.outputs.support.size <= limits.PROFILE_CELLS
    reason = None if fits else f"The table holds up to {limits.PROFILE_CELLS:,} members × classes."
    if st.button("Edit these numbers", "edit-profile", reason, disabled=not fits, size="small"):
        write_sheet(screen, Sheet.of(profile))
        screen[VIEW] = "profile"
        screen.clear(STEP, LAPLACE)  # the copy is already smoothed
        st.rerun()  # the sidebar changes too


def show_averaging(screen: Screen, pooling: Pooling) -> None:
    """A numeric target has one rule, the mean: a row a step."""
    trial = fitted(pooling)
    growth, rows = trial.on_test, trial.test
    row = stepper(screen, len(rows), "Row")
    say(screen, averaging_sentence(growth, rows_kind(pooling)))
    answers = [growth.together[-1, row], *growth.alone[:, row]]
    errors = [growth.errors[-1], *growth.member_errors]
    worst = max(errors) or 1
    lines = [
        [name, decimal(answer), decimal(error), bar(error / worst)]
        for name, answer, error in zip(["Their mean", *trial.pool.names], answers, errors, strict=True)
    ]
    show(heading(f"Row {rows.row_numbers[row]}, whose {rows.target.name} is {rows.target.text(rows.y[row])}"))
    work(screen, [mean_working(growth.alone[:, row])])
    header = ["Member", "Says of this row", "Mean squared error on all rows", ""]
    show(
        table(header, lines, "lrrb", [0], screen.height - 140, "The members' answers"),
        fine_print(trial.notices),
    )
