"""One node of a fitted tree: its split among our candidates, and the arithmetic."""

from core.notation import decimal
from core.trees.fitted import FittedTree
from lessons.fitted.study import NodeStudy, study_node
from render import palette
from render.frame import Panel, Working, column
from render.markup import bar, fine_print, heading, tag
from render.tables import Table, table

_MOST_CANDIDATES = 12


def split_panel(fitted: FittedTree, node: int, share: float = 1) -> Panel:
    study = study_node(fitted, node)
    working = study.explanation.working
    return column(
        _candidates(fitted, study) if study.splits else None,
        heading("The arithmetic") if working else None,
        Working(working),
        fine_print([*study.explanation.notes, *fitted.notes]),
        share=share,
    )


def _candidates(fitted: FittedTree, study: NodeStudy) -> Table:
    assert fitted.settings is not None
    shown = [each for place, each in enumerate(study.splits) if place < _MOST_CANDIDATES or each.is_taken]
    top = max(each.score for each in shown) or 1
    cells = [
        [
            tag("span", each.text + " ✓" * each.is_taken, style="white-space:normal"),
            decimal(each.score),
            bar(each.score / top, palette.ACCENT if each.is_taken else palette.GREY),
        ]
        for each in shown
    ]
    some = f"Best {_MOST_CANDIDATES} candidates" if len(shown) < len(study.splits) else "Candidate"
    header = [some, fitted.settings.scoring.score_name.capitalize(), ""]
    taken = [place for place, each in enumerate(shown) if each.is_taken]
    return table(header, cells, "lrb", taken, "Candidates, ranked")
