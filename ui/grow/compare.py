"""The criteria's trees side by side, and where they first part."""

from dataclasses import replace

import streamlit as st

from core.explain.reading import parting_sentence, score_text
from core.explain.worked import count
from core.trees.criteria import CRITERIA, criteria_for
from core.trees.reading import first_parting
from core.trees.routing import score
from core.trees.settings import with_criterion
from render.svg import Scene
from ui.growing import Growing, grown, node_view
from ui.lesson import say
from ui.node_tables import candidates_table
from ui.screen import Screen
from ui.text import fine_print, heading, show
from ui.tree_view import tree_view


def show_comparison(screen: Screen, growing: Growing) -> None:
    rivals = {
        CRITERIA[name].title: replace(growing, settings=with_criterion(growing.settings, name), moves=())
        for name in criteria_for(is_regression=False)
    }
    trees = {title: grown(rival) for title, rival in rivals.items()}
    parting = first_parting(list(trees.values()))
    say(screen, parting_sentence(trees, parting))
    rows, kind = (growing.rows.test, "held-out") if growing.rows.test else (growing.rows.train, "training")
    for column, (title, tree) in zip(st.columns(len(trees)), trees.items(), strict=True):
        node = tree.find(parting or ()) or 0
        with column:
            size = count(len(tree.leaves), "leaf", "leaves")
            show(heading(f"{title}: {size}, {score_text(score(tree, rows), False)} on {kind} rows"))
            scene = Scene(
                focus=None if parting is None else node,
                most_leaves=4,
                badges={} if parting is None else {node: ("they part here", -1)},
            )
            tree_view(screen, tree, scene, screen.height - 180, key=f"tree-{title}")
            view = node_view(rivals[title], node)
            place = "At the root:" if parting is None else "Where they part:"
            show(
                fine_print([place]),
                candidates_table(view.inspection, most=3, bars=False, at_leaf=view.division is None),
            )
