"""Combine the members' outputs, by ten rules."""

from ui.board import board_styles
from ui.combine.profile import LAPLACE, LAPLACE_ROWS, profile_controls, show_profile
from ui.combine.typed import TYPED_FIELDS
from ui.lesson import run_lesson
from ui.screen import Screen
from ui.stepper import STEP

FIELDS = (*TYPED_FIELDS, LAPLACE, LAPLACE_ROWS, STEP)


def controls(screen: Screen) -> None:
    board_styles()
    profile_controls(screen)


def stage(screen: Screen, settings: None) -> None:
    show_profile(screen)


run_lesson("combine", FIELDS, controls, stage)
