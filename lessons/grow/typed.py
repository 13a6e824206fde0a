"""Type or paste a tree as a question gives it, and see it drawn with its regions."""

from dataclasses import replace

from core.errors import InputError
from core.explain.reading import judges, performance
from core.notation import count
from core.trees.reading import plot_axes
from lessons.common.growing import TreeSetup, grown, typed_tree
from lessons.common.plane import plane_notes
from lessons.common.tree_plots import cut_plane, plot_nesting
from lessons.common.tree_view import tree_view
from lessons.common.typed_tree import TYPED
from lessons.kit.controls import button, control
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.kit.source import source_params
from render.frame import Frame, Item, column, line, row
from render.markup import fine_print, legend, link
from render.svg import Scene
from render.tree_text import outline

_EXAMPLE_LEAVES = 6
_HELP = (
    "A line is a branch, indented under its parent. A leaf ends in -> and its answer. "
    "Counts in brackets, as in (3 no, 2 yes), take the place of the table's rows."
)


def example(setup: TreeSetup) -> str:
    """The top of the algorithm's own tree, to type over."""
    small = grown(replace(setup, stopping=replace(setup.stopping, max_leaves=_EXAMPLE_LEAVES)))
    return "\n".join(outline(small, with_contents=False))


def frame(setup: TreeSetup, step: int, screen: Screen) -> Frame:
    text = setup.typed or example(setup)
    setup, box = replace(setup, typed=text), control(screen, replace(TYPED, default=text, lines=20))
    # A box's own default would be left out of the link, so the plain field takes what is typed.
    box = replace(box, actions={TYPED.name: screen.setter(TYPED)})

    def use() -> None:
        screen[TYPED] = text
        screen.params |= {"view": "use"}

    def typing(can_be_used: bool) -> list[Item]:
        buttons = (
            button("Draw it", lambda: None, is_primary=True),  # leaving the box is what sends its text
            button("Follow a row", use, can_be_used),
            button("Start again", lambda: screen.clear(TYPED), bool(screen[TYPED])),
        )
        onward = link("prune", "Prune it", source_params(screen, setup.source) | {TYPED.name: text})
        return [box, line(*buttons, onward if can_be_used else None), fine_print([_HELP])]

    try:
        tree = typed_tree(setup)
    except InputError as error:
        return Frame(str(error), row(column(*typing(False)), column()))
    train, drawing, plane = setup.rows.train, tree_view(screen, tree, Scene(), share=1.2), None
    notes = [*tree.notices]
    if axes := plot_axes(tree, train, None):
        plane, notes = cut_plane(tree, train, axes), notes + plane_notes(train, axes)
    size, scores = count(len(tree.leaves), "leaf", "leaves"), performance(tree, train, "table")
    if test := setup.rows.test:
        scores += f", and {performance(tree, *judges(train, test))}"
    return Frame(
        f"This tree has {size} and depth {tree.depth}. It {scores}.",
        row(
            column(*typing(True), share=5),
            column(drawing, plane, legend(train.classes, " ".join(notes)), share=6),
        ),
        within=plot_nesting(drawing, plane, tree, train),
    )


TYPE = View(frame)
