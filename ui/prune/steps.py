"""Step through a pruning method, or cut and restore nodes by hand."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st
from markupsafe import Markup

from core.explain.pruning import Changes, badge_legend
from core.explain.reading import outcome_text, score_name, score_text
from render import palette
from ui.cache import remembered
from ui.charts import Figure, axis, chart, figure, marker, rows_colour, rows_line, upright
from ui.fields import Choice, Role
from ui.lesson import say, work
from ui.prune.results import Job, Moment, moment, pruned
from ui.screen import Screen
from ui.stepper import stepper
from ui.text import fine_print, legend, legend_wrap, paragraph, show, table
from ui.tree_view import nodes_field, toggled, tree_view

VIEW = Choice(
    "view", "View", "steps", Role.VIEW, style="radio",
    options={"steps": "Step through a method", "hand": "Cut by hand", "compare": "Compare the methods"},
)  # fmt: skip
CUTS = nodes_field("cuts", Role.POSITION)

_KINDS = ("training", "validation", "test")
_MOST_CHANGES = 12


def show_steps(screen: Screen, job: Job) -> None:
    pruning, _ = pruned(job)
    step = stepper(screen, len(pruning.steps) + 2)
    now = moment(job, step)

    def take_over(node: int) -> None:
        cuts = tuple(now.scene.pruned) if now.drawn is pruning.full else ()
        screen[VIEW] = "hand"
        _click(screen, job, tuple(sorted(cuts)), node)
        st.session_state["took-over"] = True

    if st.session_state.pop("took-over", False):
        st.rerun()  # the sidebar changes too
    _show(screen, job, step, take_over)


def show_hand(screen: Screen, job: Job) -> None:
    cuts = nodes_field(CUTS.name, CUTS.role, pruned(job)[0].full)
    made = screen[cuts]
    with screen.header:
        st.button(
            "Undo", on_click=screen.__setitem__, args=(cuts, made[:-1]), disabled=not made, size="small"
        )
        st.button("Restore all", on_click=screen.clear, args=(cuts,), disabled=not made, size="small")
    by_hand = replace(job, cuts=made)
    _show(screen, by_hand, len(pruned(by_hand)[0].steps), lambda node: _click(screen, job, made, node))


def _click(screen: Screen, job: Job, cuts: tuple[int, ...], node: int) -> None:
    """A click cuts a node. On a cut node, or on what faded under it, it restores the highest cut."""
    full = pruned(job)[0].full
    target = next((above for above in full.lineage(node) if above in cuts), node)
    screen[nodes_field(CUTS.name, CUTS.role, full)] = cuts if full.is_leaf[target] else toggled(cuts, target)


def _show(screen: Screen, job: Job, step: int, on_click: Callable[[int], None]) -> None:
    now, data = moment(job, step), job.rows.validation
    say(screen, now.explanation.sentence)
    left, right = st.columns([13, 8], gap="medium")
    with left:
        tree_view(screen, now.drawn, now.scene, screen.height - 28 - legend_wrap(data.classes), on_click)
        show(legend(data.classes, f"{badge_legend(data.is_regression)} Click to cut or restore."))
    with right:
        chart_height = int(screen.height * 0.44)
        alt = f"Training, validation and test {score_name(data.is_regression)} against the number of nodes."
        chart(_curves(job, now.done), alt, chart_height, "curves")
        with st.container(height=screen.height - chart_height - 8, border=False):
            show(_scores(job, now.done))
            work(screen, now.explanation.working)
            show(_details(job, step))


@remembered(128)
def _curves(job: Job, done: int) -> Figure:
    record, is_regression = pruned(job)[1], job.rows.train.is_regression
    traces = [
        rows_line(record.nodes, scores, kind) for kind, scores in zip(_KINDS, record.scores, strict=False)
    ]
    here = [scores[done] for scores in record.scores]
    traces.append(
        marker(
            [record.nodes[done]] * len(here),
            here,
            colour=[rows_colour(kind) for kind in _KINDS[: len(here)]],
            size=11,
        )
    )
    x = axis("nodes", range=(record.nodes[0] * 1.04, 0))
    y = axis(score_name(is_regression), tickformat="" if is_regression else ".0%")
    return figure(traces, x, y, shapes=[upright(record.nodes[done], palette.GREY)])


@remembered(128)
def _scores(job: Job, done: int) -> Markup:
    record, is_regression = pruned(job)[1], job.rows.train.is_regression
    rows = [
        [
            title,
            str(record.nodes[step]),
            *(score_text(scores[step], is_regression) for scores in record.scores),
        ]
        for title, step in [("Full tree", 0), *[("Now", done)] * bool(done)]
    ]
    header = ["", "Nodes", *(kind.capitalize() for kind in _KINDS[: len(record.scores)])]
    return table(header, rows, "l" + "r" * (len(header) - 1), [len(rows) - 1], label="Scores")


@remembered(128)
def _details(job: Job, step: int) -> Markup:
    now, rows = moment(job, step), job.rows
    if step == 0:
        roles = (
            f"{len(rows.train)} training rows grew the tree, "
            f"and {len(rows.validation)} validation rows judge the cuts."
        )
        return fine_print(
            [roles, *[f"The {len(rows.test)} test rows only report: no choice sees them."] * bool(rows.test)]
        )
    return fine_print(now.explanation.notes) + (
        _changed_rows(job, now, now.changes) if now.changes else Markup()
    )


def _changed_rows(job: Job, now: Moment, changed: Changes) -> Markup:
    """The validation rows that a cut mends and breaks, with those that change alike on one line."""
    data, tree = job.rows.validation, now.drawn
    verdicts = ("✓ Helped", "✗ Hurt") if data.is_regression else ("✓ Mended", "✗ Broken")
    if now.is_kept:
        verbs = ("help", "hurt") if data.is_regression else ("mend", "break")
        verdicts = (f"A cut would {verbs[0]}", f"A cut would {verbs[1]}")
    lines = []
    for verdict, rows in zip(verdicts, (changed.mended, changed.broken), strict=True):
        alike: dict[str, list[str]] = {}
        for row in rows[:_MOST_CHANGES]:
            change = f"{outcome_text(tree, changed.before[row])} → {outcome_text(tree, changed.after[row])}"
            alike.setdefault("most of all" if data.is_regression else change, []).append(
                str(data.row_numbers[row])
            )
        listed = "; ".join(
            f"{change}: row{'s' * (len(ids) > 1)} {', '.join(ids)}" for change, ids in alike.items()
        )
        if len(rows):
            more = " …" * (len(rows) > _MOST_CHANGES)
            lines.append(paragraph(Markup("<b>{} {}</b>, {}{}").format(verdict, len(rows), listed, more)))
    return Markup().join(lines)
