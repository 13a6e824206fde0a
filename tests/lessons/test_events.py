"""What happens between two actions: their order, refused text, and links that were clicked at once."""

import json
from functools import partial

import pytest

from lessons.kit.events import Edit
from lessons.kit.fields import Flag, Whole
from lessons.kit.menus import settings_menu
from lessons.kit.screen import Screen

TREE = "outlook = sunny -> no\noutlook = overcast -> yes\noutlook = rain -> yes"


def request(*actions):
    listed = [
        dict(zip(("name", "value", "cell"), each, strict=False), number=n)
        for n, each in enumerate(actions, 1)
    ]
    return {"player": "one", "actions": listed, "wanted": []}


def edit(page, name, text):
    return Edit(name, partial(page.controls[name].take, text))


def test_a_link_clicked_as_its_box_is_left_takes_the_new_text(lesson):
    page = lesson("grow", view="typed")
    clicked = "\n".join(*page.frame.links)
    page.playback.take(request(("tree", TREE, ""), ("open", clicked)))
    assert page.playback.destination == ("prune", {"data": "play_tennis", "tree": TREE})


def test_a_link_that_the_new_text_withdraws_is_not_followed(lesson):
    page = lesson("grow", view="typed")
    page.playback.take(request(("tree", "no tree", ""), ("open", "\n".join(*page.frame.links))))
    assert (page.playback.destination, page.params["tree"]) == (None, "no tree")


def test_refused_text_stays_and_stops_the_button_that_needs_it(lesson):
    page = lesson("grow", view="hand", data="iris")
    page.act("threshold", "500", "").act("Split here").act("Split here")
    assert "splits" not in page.params
    assert page.reply["refused"] == {"threshold": "500"}
    assert "from 4.3 to under 7.9" in page.reply["notices"]
    assert page.act("threshold", "5.5", "").act("Split here").params["splits"] == "r:1:5.5"


def test_refused_text_stops_the_screens_links_but_not_the_menu(lesson):
    page = lesson("bagging", view="out-of-bag").choose("samples", "1,2,x")
    page.playback.act("open", f"choose\n{page.screen.form.links[0].label}")
    assert page.playback.destination is None
    page.playback.act("open", "grow\n")
    assert page.playback.destination == ("grow", {})


def test_another_button_ends_a_refusal_on_the_stage(lesson):
    page = lesson("grow", view="hand", data="iris").act("threshold", "500", "").act("Make it a leaf")
    assert (page.params["splits"], page.reply["refused"]) == ("r:leaf", {})


def test_refused_text_stays_on_the_form_with_its_reason(lesson):
    page = lesson("bagging", view="out-of-bag").choose("samples", "1,2,x").go(1)
    assert page.controls["samples"].refused == "1,2,x"
    assert "Given samples" in page.reply["notices"]


@pytest.mark.parametrize(("marks", "tree"), [([("touch", "view")], TREE), ([], None)])
def test_an_edit_takes_the_place_of_its_mark(lesson, marks, tree):
    """Without a mark the view is left first, and the box with it."""
    page = lesson("grow", view="typed")
    edits = [edit(page, "view", "steps")]
    page.playback.take(request(("tree", TREE, ""), *marks), edits)
    assert (page.params.get("tree"), page.params.get("view"), edits) == (tree, None, [])


def test_edits_that_arrive_together_are_made_as_they_were_marked(lesson):
    page = lesson("grow")
    edits = [edit(page, "criterion", "error"), edit(page, "algorithm", "cart")]
    page.playback.take(request(("touch", "algorithm"), ("touch", "criterion")), edits)
    assert page.params == {"algorithm": "cart", "criterion": "error"}


def test_a_choice_outlasts_views_with_other_defaults_or_ranges(lesson):
    page = lesson("bagging", data="iris").choose("data", "moons").choose("view", "out-of-bag")
    assert page.params["data"] == "moons"
    page = lesson("bagging", size=40).choose("members", 120).choose("view", "bias").choose("view", "steps")
    assert page.params["members"] == "120"


def test_given_samples_keep_their_table_in_another_view(lesson):
    page = lesson("bagging", view="out-of-bag").choose("samples", "1,2,3").choose("view", "steps")
    assert (page.params["data"], page.params["samples"]) == ("play_tennis", "1,2,3")


def test_the_folds_outlast_the_seed(lesson):
    page = lesson("prune", view="cross-validation", data="iris").choose("folds", 5).choose("seed", 3)
    assert page.controls["folds"].value == 5


def test_two_fields_of_one_name_are_an_error():
    with pytest.raises(ValueError, match="'folds'"):
        Screen([Flag("folds", "Folded", False), Whole("folds", "Folds", 5, low=2, high=9)], {})


def test_the_count_of_steps_does_not_outlive_its_run(lesson):
    """A run that is being stopped may finish counting after the next has begun."""
    playback = lesson("grow").playback
    view = playback.run.view

    def overtaken(settings):
        playback.act("address", "depth=1")
        return view.steps(settings)

    playback._run = type(view)(view.frame, overtaken).on(playback.run.settings)
    assert playback.steps > lesson("grow", depth=1).reply["steps"] == playback.steps


def test_the_player_gets_a_form_that_sets_the_screen(lesson):
    playback = lesson("grow", controls="open").playback
    playback.menus = settings_menu
    assert 'data-action="set:depth"' in json.loads(playback.reply())["menus"]["Settings"]
    playback.take(request(("set:depth", "1", ""), ("set:features", "2"), ("set:features", "1")))
    assert playback.screen.params == {"controls": "open", "depth": "1", "features": "1,2"}
    playback.act("set:depth", "", "")
    assert "depth" not in playback.screen.params


def test_locked_settings_cannot_be_set_through_the_players_form(lesson):
    page = lesson("grow", controls="locked")
    page.playback.act("set:depth", "1", "")
    assert "depth" not in page.params
