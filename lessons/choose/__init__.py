"""Choose among a pool's members, on the validation rows."""

from pathlib import Path

from core.ensembles.choice import STRATEGIES
from core.ensembles.diversity import MEASURES
from core.ensembles.methods import METHODS
from core.errors import InputError
from lessons.choose.comparison import COMPARISON
from lessons.choose.diversity import DIVERSITY
from lessons.choose.members import ChoiceSetup
from lessons.choose.steps import STEPS
from lessons.common.chosen import CHOSEN
from lessons.common.pools import POOL_FIELDS, afresh, pick_pool
from lessons.common.repeats_table import REPEATS_STYLE, SPLITS
from lessons.kit.fields import Number, OneOf, Role
from lessons.kit.lesson import Lesson, Run
from lessons.kit.screen import STEP, Screen
from lessons.kit.source import GENERATED, REAL, TEXTBOOK, load, pick_source

VIEW = OneOf(
    "view", "View", "steps", Role.VIEW, style="radio",
    options={"steps": "Choose", "diversity": "Diversity", "compare": "Repeated splits"},
)  # fmt: skip
STRATEGY = OneOf("strategy", "Strategy", "greedy", options=STRATEGIES)
MEASURE = OneOf(
    "measure", "Diversity", "disagreement", options={key: each.title for key, each in MEASURES.items()}
)
BALANCE = Number("balance", "Weight of diversity, w", 0.5, low=0, high=1, step=0.05)

# Small trees that each cut off a side or two of the ring: a few that differ beat both one and all.
_OPENING = {"data": "circles", "method": "bagging", "members": "12", "depth": "2"}


def prepare(screen: Screen) -> Run:
    view = screen.control(VIEW, then=lambda: screen.clear(STEP), labelled=False)
    splits = screen.control(SPLITS) if view == "compare" else 0
    if view == "diversity":
        screen.control(MEASURE)
    elif screen.control(STRATEGY, then=lambda: screen.clear(CHOSEN)) == "diverse":
        screen.control(MEASURE)
        screen.control(BALANCE)
    source = pick_source(screen, "moons", [*GENERATED, *REAL, *TEXTBOOK], seed=None)
    if (data := load(source)).is_regression:
        raise InputError(
            f"Members are chosen here by which rows they get right, and '{data.target.name}' is a number. "
            "Pick data with classes, or see members averaged under Combine members."
        )
    pool = pick_pool(screen, source, list(dict.fromkeys(["mixed", *METHODS])))
    pool = afresh(screen, pool) if splits else pool
    setup = ChoiceSetup(pool, screen[STRATEGY], screen[MEASURE], screen[BALANCE], splits)
    return {"steps": STEPS, "diversity": DIVERSITY, "compare": COMPARISON}[view].on(setup)


LESSON = Lesson(
    (VIEW, *POOL_FIELDS, STRATEGY, MEASURE, BALANCE, CHOSEN, SPLITS),
    prepare,
    (REPEATS_STYLE, Path(__file__).with_name("style.css")),
    _OPENING,
)
