"""Practice problems, marked part by part, and homework to print."""

from core import limits
from core.practice.topics import TOPICS
from ui.fields import Choice, Fields, Role, Whole
from ui.lesson import run_lesson
from ui.practice_desk import DESK_FIELDS, seeded_problems, show_problem
from ui.practice_homework import COUNT, offer_homework
from ui.screen import Screen
from ui.stepper import STEP, stepper

TOPIC = Choice(
    "topic", "Topic", "information-gain", Role.DATA, style="radio",
    options={name: topic.title for name, topic in TOPICS.items()},
)  # fmt: skip
SEED = Whole(
    "seed", "Seed", 0, Role.DATA, "Another seed gives other numbers.", low=0, high=limits.SEED, style="box"
)
FIELDS: Fields = (TOPIC, SEED, STEP, COUNT, *DESK_FIELDS)


def controls(screen: Screen) -> tuple[str, int]:
    topic, seed = screen.control(TOPIC), screen.control(SEED)
    offer_homework(screen, topic, seed)
    return topic, seed


def stage(screen: Screen, settings: tuple[str, int]) -> None:
    topic, seed = settings
    problems = seeded_problems(topic, seed)
    step = stepper(screen, len(problems), "Problem", then=lambda: screen.clear(*DESK_FIELDS))
    show_problem(screen, topic, problems[step])


run_lesson("practice", FIELDS, controls, stage)
