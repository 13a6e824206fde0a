"""The conversation between a player and Python."""

import json

import pytest

from lessons.kit.playback import Playback


def ask(playback, actions=(), wanted=(), player="one"):
    numbered = [{"number": number, "name": name, "value": value} for number, name, value in actions]
    playback.take({"player": player, "actions": numbered, "wanted": list(wanted)})
    return json.loads(playback.reply())


def named_parts(value):
    if isinstance(value, dict):
        return {value["$"]} if "$" in value else named_parts(list(value.values()))
    return set().union(*map(named_parts, value)) if isinstance(value, list) else set()


def test_an_action_that_is_sent_again_is_done_once():
    playback = Playback("prune", {"data": "iris", "view": "hand"})
    cut = (1, "tree-pick", "2")
    assert ask(playback, [cut])["query"].endswith("cuts=r.1")
    assert ask(playback, [cut])["query"].endswith("cuts=r.1")
    reply = ask(playback, [cut, (2, "tree-pick", "2")])
    assert reply["done"] == 2 and reply["query"].endswith("cuts=r.1,-r.1")


def test_actions_are_done_in_order_and_a_new_player_counts_afresh():
    playback = Playback("boosting", {"data": "lihang_adaboost"})
    reply = ask(playback, [(1, "follow", "3"), (2, "step", "1"), (3, "follow", "7")])
    assert (reply["step"], reply["query"]) == (1, "data=lihang_adaboost&row=7")
    assert ask(playback, [(1, "follow", "2")], player="two")["query"].endswith("row=2")


@pytest.mark.parametrize(
    "request_",
    [
        None,
        [],
        {"player": 1},
        {"player": "a", "actions": [None, {"number": "x"}], "wanted": ["a", -1, 10**9]},
    ],
)
def test_a_malformed_request_changes_nothing(request_):
    playback = Playback("boosting", {"data": "lihang_adaboost", "step": "2"})
    playback.take(request_)
    reply = json.loads(playback.reply())
    assert (reply["step"], reply["query"], reply["notices"]) == (1, "data=lihang_adaboost", "")


def test_a_long_run_comes_in_windows_that_are_whole():
    playback = Playback("boosting", {"members": "200"})
    reply = ask(playback, wanted=range(150, 200))
    assert reply["steps"] == 200
    assert "150" in reply["frames"] and len(reply["frames"]) < 50
    assert named_parts([reply["frames"], reply["parts"]]) == set(reply["parts"])


def test_what_stays_is_sent_once():
    reply = json.loads(Playback("boosting", {}).whole_reply(range(25)))
    assert len(reply["frames"]) == 25
    assert sum(isinstance(part, dict) and "layout" in part for part in reply["parts"].values()) == 1


def test_a_selection_belongs_to_its_step():
    playback = Playback("grow", {"step": "3", "node": "r"})
    reply = ask(playback)
    assert reply["selection"] == "node=r"
    assert "outlook" in reply["selected"]["sentence"]
    assert reply["frames"]["2"]["sentence"] != reply["selected"]["sentence"]
    moved = ask(playback, [(1, "step", "3")])
    assert (moved["selected"], moved["selection"], moved["run"]) == (None, "", reply["run"])


def test_the_last_step_survives_a_change_of_settings(lesson):
    page = lesson("boosting", members=4).press("Last").choose("members", 6)
    assert page.sentence.startswith("Member 6 ")
    assert page.go(2).choose("members", 5).sentence.startswith("Member 1 ")


def test_a_failure_keeps_the_settings(lesson):
    page = lesson("boosting", data="own", step=3, depth=2)
    assert "Load that file" in page.errors[0]
    assert page.reply["query"] == "data=own&step=3&depth=2"
