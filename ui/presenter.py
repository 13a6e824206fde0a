"""Playing a walkthrough."""

from ui.screen import Screen


def is_playing() -> bool:
    return False


def bar(screen: Screen) -> None:
    return
