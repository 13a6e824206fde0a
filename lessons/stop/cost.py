"""Rules that look one split ahead, against growing in full and pruning."""

from core.explain.reading import score_text
from core.explain.stopping import limits_text
from core.trees.recipe import Recipe
from lessons.common.guesses import which_way
from lessons.common.outcomes import outcomes_table
from lessons.common.tree_view import FOLD
from lessons.kit.lesson import View
from lessons.kit.screen import REVEAL, Screen
from lessons.stop.trees import StopSetup, outcomes_of, picture
from lessons.stop.wording import cost_sentence
from render.frame import Frame, Panel, Question, row


def frame(setup: StopSetup, step: int, screen: Screen) -> Frame:
    outcomes = outcomes_of(setup)
    last, is_regression = len(outcomes) - 1, outcomes[0].tree.is_regression
    limits = limits_text(Recipe(setup.settings))

    def ways(known: int) -> Panel:
        hidden = range(known, last) if screen[REVEAL] else ()
        title = f"Way to stop, besides {limits}" if limits else "Way to stop"
        return outcomes_table(outcomes, [step], title, True, "Click a row for its tree.", hidden)

    def question() -> Question:
        shown = [score_text(outcomes[each].scores["validation"], is_regression) for each in (last, step)]
        text = (
            f"Growing and then pruning gives this tree, which scores {shown[0]} on validation rows. "
            f"What will “{outcomes[step].title}” score?"
        )
        pruned, own = (float(each.removesuffix("%")) for each in shown)
        return which_way(text, row(picture(screen, setup, last), ways(step)), pruned, own)

    stage = row(picture(screen, setup, step), ways(step + 1))
    return Frame(cost_sentence(outcomes, step, limits), stage, question=question if step < last else None)


COST = View(frame, lambda setup: len(outcomes_of(setup)), selection=[FOLD])
