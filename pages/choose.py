"""Choose among a pool's members, on the validation rows."""

from core.ensembles.choice import STRATEGIES
from core.ensembles.diversity import MEASURES
from core.ensembles.generation import METHODS
from ui.board import board_styles
from ui.choose.diversity import show_diversity
from ui.choose.steps import Choosing, show_steps
from ui.choose.ticks import CHOSEN
from ui.fields import Choice, Fields, Number, Role
from ui.lesson import run_lesson
from ui.pools import POOL_FIELDS, pick_pool
from ui.screen import Screen
from ui.source import GENERATED, REAL, TEXTBOOK, pick_source
from ui.stepper import STEP

VIEWS = {"steps": show_steps, "diversity": show_diversity}
VIEW = Choice(
    "view", "View", "steps", Role.VIEW, options={"steps": "Choose", "diversity": "Diversity"}, style="buttons"
)
STRATEGY = Choice("strategy", "Strategy", "greedy", options=STRATEGIES, style="radio")
MEASURE = Choice(
    "measure", "Diversity", "disagreement", options={key: each.title for key, each in MEASURES.items()}
)
BALANCE = Number("balance", "Weight of diversity, w", 0.5, low=0, high=1, step=0.05)
FIELDS: Fields = (VIEW, *POOL_FIELDS, STRATEGY, MEASURE, BALANCE, CHOSEN, STEP)


def controls(screen: Screen) -> tuple[str, Choosing]:
    board_styles()
    view = screen.control(VIEW, then=lambda: screen.clear(STEP), label_visibility="collapsed")
    if view == "diversity":
        screen.control(MEASURE)
    elif screen.control(STRATEGY, then=lambda: screen.clear(CHOSEN)) == "diverse":
        screen.control(MEASURE)
        screen.control(BALANCE)
    source = pick_source(screen, "moons", [*GENERATED, *REAL, *TEXTBOOK], seed=None)
    pooling = pick_pool(screen, source, list(dict.fromkeys(["mixed", *METHODS])))
    return view, Choosing(pooling, screen[STRATEGY], screen[MEASURE], screen[BALANCE])


def stage(screen: Screen, settings: tuple[str, Choosing]) -> None:
    view, choosing = settings
    VIEWS[view](screen, choosing)


run_lesson("choose", FIELDS, controls, stage)
