"""What to tell a learner about their marks so far, and which part to help with."""

from collections.abc import Mapping

from core.practice.marking import Mark
from core.practice.problem import Part


def part_to_help(marks: Mapping[Part, Mark], latest: Part | None) -> Part:
    """The part just answered if that went wrong, or else the first that is not yet right."""
    unsolved = [part for part, mark in marks.items() if mark.outcome != "right"]
    if latest and latest in unsolved:
        return latest
    return unsolved[0] if unsolved else list(marks)[-1]


def feedback(marks: Mapping[Part, Mark], latest: Part | None, is_last: bool = False) -> str:
    """A sentence on the part just answered, or else on the first mistake."""
    answered = [part for part, mark in marks.items() if mark.outcome != "blank"]
    wrong = [part for part in answered if marks[part].outcome != "right"]
    if not answered:
        return "Work it out on paper. Each answer is a fraction, or has three decimals."
    if not wrong and len(answered) == len(marks):
        onward = "Another seed has more problems." if is_last else "Next has another problem."
        return f"All {len(marks)} parts are right. {onward}"
    part = latest if latest and latest in answered else (wrong or answered[::-1])[0]
    verdict = " is right." if marks[part].outcome == "right" else ":"
    tally = f"({len(answered) - len(wrong)} of {len(marks)} right)"
    return f"{part.label.text}{verdict} {marks[part].message} {tally}"
