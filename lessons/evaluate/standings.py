"""The scoreboard's lines: each model's score, whether its gap to the best is noise, and its link."""

from dataclasses import dataclass, replace

from core.gaps import MEASURES, chance_of_gap, leaders, level_among
from lessons.common.pools import is_large_enough
from lessons.evaluate.models import BOOSTED_DEPTH, BOOSTED_RATE, ModelSetup, Untrainable, answers
from lessons.kit.cache import remembered
from lessons.kit.screen import LAST, Address
from lessons.kit.source import ENOUGH_FOR_A_TEST, Source, given_test, given_validation, load


def can_prune(source: Source) -> bool:
    """Whether the pruning lesson takes the same test rows as the others. Of a small table it may not."""
    keeps_all = given_validation(source) and not given_test(source) and len(load(source)) < ENOUGH_FOR_A_TEST
    return is_large_enough(source) and not keeps_all


@dataclass(frozen=True)
class Board:
    source: Source
    members: int
    measure: str
    positive: int = 0

    @property
    def models(self) -> list[str]:
        tree = "pruned" if can_prune(self.source) else "tree"
        return ["baseline", "linear", tree, "bagging", "forest", "adaboost", "gradient"]

    def setup(self, model: str) -> ModelSetup:
        return ModelSetup(self.source, model, members=self.members)

    @property
    def role(self) -> str:
        return self.setup("baseline").role("test")

    @property
    def rivals(self) -> int:
        """How many models can run: AdaBoost takes no number."""
        return len(self.models) - load(self.source).is_regression


@dataclass(frozen=True)
class Line:
    """`why` is for a model with no score. `chance` is the p of its gap to the best, if it trails."""

    model: str
    score: float | None = None
    why: str = ""
    is_trained: bool = True
    is_best: bool = False
    chance: float | None = None
    is_behind: bool = False


@remembered
def _line(board: Board, model: str) -> Line:
    try:
        own = answers(board.setup(model), board.positive)
    except Untrainable as error:
        return Line(model, why=str(error), is_trained=False)
    score = MEASURES[board.measure].of(own)
    if score is not None:
        return Line(model, score)
    if board.measure == "r2":
        return Line(model, why="Undefined: the target does not vary.")
    name = load(board.source).classes[board.positive]
    rows = f"{'every' if own.is_positive.all() else 'no'} {board.role} row is {name}"
    return Line(
        model, why=f"Undefined: {f'it never answers {name}' if board.measure == 'precision' else rows}."
    )


@remembered
def _chance(board: Board, model: str, best: str) -> float:
    pair = (answers(board.setup(each), board.positive) for each in (model, best))
    return chance_of_gap(MEASURES[board.measure], *pair)


def standings(board: Board, models: int) -> list[Line]:
    """The first so many lines. On rows that they trained on, no gap is tested."""
    lines = [_line(board, model) for model in board.models[:models]]
    best = leaders(
        MEASURES[board.measure], {each.model: each.score for each in lines if each.score is not None}
    )

    def placed(line: Line) -> Line:
        if line.model in best or line.score is None or board.role == "training":
            return replace(line, is_best=line.model in best)
        chance = _chance(board, line.model, best[0])
        return replace(line, chance=chance, is_behind=chance < level_among(board.rivals))

    return list(map(placed, lines))


def address(board: Board, model: str) -> Address:
    """Where that very model opens, but for the parameters of its rows."""
    whole = {"members": str(board.members), "step": LAST}
    elsewhere: dict[str, Address] = {
        "pruned": ("prune", {"method": "cost-complexity", "step": LAST}),
        "bagging": ("bagging", whole),
        "forest": ("bagging", {"view": "forest"} | whole),
        "adaboost": ("boosting", whole),
        "gradient": ("gradient", {"depth": str(BOOSTED_DEPTH), "learning-rate": str(BOOSTED_RATE)} | whole),
    }
    if model in elsewhere:
        return elsewhere[model]
    here, data = {"model": model}, load(board.source)
    if data.classes:
        here |= {"step": "1" if model == "baseline" else "2"} | (
            {} if board.source.chooses else {"hold-out": "0"}
        )
        here |= {"positive": data.classes[board.positive]} if MEASURES[board.measure].has_positive else {}
    return "evaluate", here
