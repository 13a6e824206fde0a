"""The scoreboard, one model a step, so that the first line waits for no other."""

from dataclasses import replace

from markupsafe import Markup

from core.gaps import MEASURES, level_among
from core.notation import count, decimal, fixed, listing, percent, significant
from core.repeats import SIGNIFICANCE
from lessons.evaluate.matrix import capital
from lessons.evaluate.models import MODELS, trained
from lessons.evaluate.standings import Board, Line, address, standings
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.kit.source import load, source_params
from render import palette
from render.frame import Frame, Panel, Question, column, line
from render.markup import bar, fine_print, link, tag
from render.tables import table

_LEAST_SHOWN = 0.001  # of p


def frame(board: Board, step: int, screen: Screen) -> Frame:
    lines, last = standings(board, step + 1), len(board.models) - 1
    rest = (
        tag("button", "Score them all", kind="sw-button sw-primary", data_step=last) if step < last else None
    )
    asks = step and lines[-1].score is not None and any(each.score is not None for each in lines[:-1])
    return Frame(
        _verdict(board, lines) if step == last else _newest(board, lines),
        column(_table(board, lines, screen), fine_print(_notes(board))),
        tools=line(rest),
        question=(lambda: _question(board, lines, screen)) if asks else None,
    )


def _measured(board: Board) -> str:
    measure = MEASURES[board.measure]
    return measure.title + (
        f" for {load(board.source).classes[board.positive]}" if measure.has_positive else ""
    )


def _score(board: Board, score: float) -> str:
    if board.measure == "accuracy":
        return percent(score)
    return decimal(score) if MEASURES[board.measure].lower_is_better else fixed(score, 3)


def _names(lines: list[Line]) -> str:
    return listing(MODELS[each.model].name for each in lines)


def _newest(board: Board, lines: list[Line]) -> str:
    new, best = lines[-1], [each for each in lines if each.is_best]
    name = capital(MODELS[new.model].name)
    if new.score is None:
        return f"{name} has no score. {new.why}"
    start = f"{name} scores {_score(board, new.score)} on the {board.role} rows"
    if len(lines) == 1:
        return f"{start}, with no look at a feature. A model is only worth having if it does better."
    if new.is_best:
        return f"{start}, {'the best so far' if len(best) == 1 else f'level with {_names(best[:-1])}'}."
    if new.chance is None:
        return f"{start}, behind {_names(best)}."
    return f"{start}. Its gap to {_names(best[:1])} {'is more than' if new.is_behind else 'may be'} noise."


def _verdict(board: Board, lines: list[Line]) -> str:
    best, behind = [each for each in lines if each.is_best], [each for each in lines if each.is_behind]
    if not best or best[0].score is None:
        return f"No model has a score by this measure. {lines[0].why}"
    verb = "leads" if len(best) == 1 else "lead"
    start = f"{capital(_names(best))} {verb}, with {_score(board, best[0].score)}."
    if board.role == "training":
        return f"{start} But these are the rows that they trained on, so it says nothing about new rows."
    unsure = sum(each.chance is not None and not each.is_behind for each in lines)
    rows = count(len(board.setup("baseline").rows.test), "test row")
    if not behind:
        return f"{start} On {rows}, no gap is more than noise."
    others = f" {count(unsure, 'other gap')} may be noise." if unsure else ""
    trail = "trails" if len(behind) == 1 else "trail"
    return f"{start} On {rows}, {_names(behind)} {trail} by more than noise.{others}"


def _table(board: Board, lines: list[Line], screen: Screen) -> Panel:
    is_error = MEASURES[board.measure].lower_is_better
    full = max([each.score or 0 for each in lines]) if is_error else 1

    def cells(own: Line) -> list[str]:
        title = _opener(board, own, screen)
        if own.score is None:
            return [title, "–", "", "", own.why]
        colour = palette.GOOD if own.is_best else palette.GREY if own.is_behind else palette.ACCENT
        chance = "" if own.chance is None else "< 0.001" if own.chance < _LEAST_SHOWN else decimal(own.chance)
        gap = "More than noise" if own.is_behind else "May be noise" if chance else "Not tested"
        return [
            title,
            _score(board, own.score),
            bar(own.score / (full or 1), colour),
            chance,
            "The best" if own.is_best else gap,
        ]

    waiting = [[MODELS[model].title, "", "", "", ""] for model in board.models[len(lines) :]]
    header = ["Model", _measured(board), "Shorter is better" if is_error else "", "p", "Gap to the best"]
    best = [at for at, each in enumerate(lines) if each.is_best]
    own = [{} if at < len(lines) else {"data_step": at} for at in range(len(board.models))]
    shown = table(
        header, [*map(cells, lines), *waiting], "lrbrl", best, "The scoreboard", "sw-standings filled", own
    )
    return replace(shown, share=1)


def _opener(board: Board, own: Line, screen: Screen) -> Markup:
    title = MODELS[own.model].title
    if not own.is_trained:
        return tag("span", title)
    page, params = address(board, own.model)
    model, usual = trained(board.setup(own.model)), len(board.setup("baseline").rows.train)
    size = model.size + (f", on {model.rows:,} of the rows" if model.rows < usual else "")
    return link(page, title, source_params(screen, board.source) | params) + " " + tag("small", size)


def _notes(board: Board) -> list[str]:
    rows = board.setup("baseline").rows
    if board.role == "training":
        return [f"All {len(rows.train)} rows train and are scored: there are too few to hold any out."]
    pairs = round(SIGNIFICANCE / level_among(board.rivals))
    return [
        f"{count(len(rows.train), 'row')} train, and the same {count(len(rows.test), 'test row')} score "
        "every model. A name opens that very model.",
        "p is how often a gap this wide is left when the two models' answers are swapped on random rows: a "
        f"paired permutation test. Any of {pairs} pairs might have stood out, so a gap is more than "
        f"noise when p < {SIGNIFICANCE}/{pairs} = {significant(level_among(board.rivals), 2)}.",
    ]


def _question(board: Board, lines: list[Line], screen: Screen) -> Question:
    before, new = standings(board, len(lines) - 1), lines[-1]
    is_alone = sum(each.is_best for each in lines) == 1
    return Question(
        f"Next comes {MODELS[new.model].name}. How will it compare with the best so far?",
        column(_table(board, before, screen)),
        ["Worse", "The same", "Better"],
        [0 if not new.is_best else 2 if is_alone else 1],
    )


SCOREBOARD: View[Board] = View(frame, lambda board: len(board.models), "Model", is_slow=True)
