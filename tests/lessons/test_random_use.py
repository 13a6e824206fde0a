"""Every lesson under random sequences of settings, views, actions, steps and typed text.

SEEDS=10 in the environment tries more sequences.
"""

import html
import os
import random
import re

import pytest

from lessons.contents import LESSONS
from lessons.kit.cache import MOST_BYTES, Store
from lessons.kit.fields import Flag, Limit, Number, OneOf, Role, Several, Whole
from lessons.kit.playback import Playback
from tests.lessons.views import view_links

MOVES = 24
SMALL_TABLES = {"play_tennis", "iris", "moons", "sine", "hours_played"}
MOST = {"members": 4, "size": 60, "splits": 2, "folds": 4}  # so that it stays quick
SLOW = {"mlp", "svm", "logistic", "mixed"}
TYPED = {
    "tree": "outlook = sunny -> no\noutlook = overcast -> yes\noutlook = rainy -> yes",
    "samples": "1,2,3",
}
JUNK = "what?!"
# A preset or a method fills in other settings, and is meant to.
FILLED_IN_BY = {
    "algorithm": {"criterion", "branching", "min-leaf", "corrections"},
    "method": {
        "members",
        "learner",
        "depth",
        "max-features",
        "algorithms",
        "criterion",
        "min-leaf",
        "sample-share",
    },
}
# A setting need not tell on every table: C4.5's corrections need numbers, and a way to branch, categories.
TABLES = [{}, {"data": "heart_disease"}, {"data": "auto_mpg"}]


# These views have to get a little way before all of their settings can tell.
UNDER_WAY = {"pick": {"stumps": "1:0.5,2:0.2"}, "xgboost": {"round": "2"}}


@pytest.fixture(autouse=True, scope="module")
def with_few_repeats():
    """What is worked out so must stay out of the other tests' cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("lessons.kit.cache.STORE", Store(MOST_BYTES))
        patch.setattr("lessons.prune.compare.REPEATS", 2)
        patch.setattr("lessons.bagging.bias._SETS", 3)
        patch.setattr("core.ensembles.evaluation._MOST_SPLITS", 2)
        yield


def other_values(control):
    """As a link would have them."""
    field = control.field
    match field:
        case OneOf():
            values = [key for key in field.options if field.name != "data" or key in SMALL_TABLES]
            values = [key for key in values if key not in SLOW]
        case Several():
            values = [(key,) for key in field.options if key not in SLOW]
        case Flag():
            values = [not control.value]
        case Whole() | Limit():
            high = min(field.high, MOST.get(field.name, 60))
            values = [each for each in (high, field.low + 1, field.low, 4) if field.low <= each <= high]
            values = [120, *values] if field.name == "size" else values
        case Number():
            near = (field.low + 5 * field.step, min(field.high, 0.9), field.low + field.step, 20)
            values = [each for each in near if field.low <= each <= field.high]
        case _:
            return [TYPED[field.name]] if field.name in TYPED else []
    return [text for text in map(field.text, values) if text not in (field.text(control.value), "class")]


def stage_controls(page):
    """Of each, its action, its cell if it is a box, and what it sends."""
    for element, written in re.findall(
        r"<(button|input|textarea|tr|td)\b([^>]*data-action[^>]*)>", page.markup
    ):
        own = {name: html.unescape(text) for name, text in re.findall(r'([\w-]+)="([^"]*)"', written)}
        if own["data-action"] in page.frame.actions and own.get("type") != "range":
            cell = own.get("data-cell", "") if element in ("input", "textarea") else None
            yield own["data-action"], cell, own.get("data-value", "")


def seen(page):
    return page.errors, page.reply["steps"], page.reply["step"], page.text, page.working


def is_possible(field, text):
    try:
        return field.text(field.parse(text)) == text
    except ValueError:
        return False


def random_move(page, chance, chosen):
    """Make one, and take from `chosen` the settings that it is meant to change."""
    kind, on_stage = chance.random(), list(stage_controls(page))
    if kind < 0.15:
        page.go(chance.randrange(page.reply["steps"]))
    elif kind < 0.4 and on_stage:
        name, cell, value = chance.choice(on_stage)
        if cell is not None:
            value = f"{cell}=" * bool(cell) + chance.choice([JUNK, "2", TYPED["tree"]])
        before = page.params
        page.act(name, value, cell)
        if cell is not None and JUNK in value and page.params == before:
            assert page.warnings, f"{name} dropped what was typed"
            assert value in page.reply["refused"].values()
        if cell is None:  # a button says what it changes
            for changed in {name for name, _ in before.items() ^ page.params.items()}:
                chosen.pop(changed, None)
        chosen.pop(name, None)
        return f"{name}={value}"
    elif open_to := [each for each in page.controls.values() if other_values(each)]:
        views = [each for each in open_to if each.field.role is Role.VIEW]
        control = chance.choice(views if views and kind > 0.8 else open_to)
        name = control.field.name
        page.choose(name, text := chance.choice(other_values(control)))
        for other in [other for other in chosen if other in FILLED_IN_BY.get(name, ())]:
            del chosen[other]
        if (name, text) == ("view", "stack"):  # it takes a mixed pool, which then goes on to the other views
            for other in ("method", "members"):
                chosen.pop(other, None)
        if name == "data":
            for other in [other for other in chosen if page.screen.fields[other].per_table]:
                del chosen[other]
        if name in page.screen.refused:
            assert page.controls[name].refused == text
        elif control.field.role in (Role.DATA, Role.SETTING):
            chosen[name] = text
        return f"{name}={text}"
    return "step"


def made_small(name, link):
    playback = Playback(name, link)
    playback.prepare()
    shown = playback.screen.form.controls
    if "data" in shown and shown["data"].value == "heart_disease" and "data" not in link:
        return made_small(name, link | {"data": "circles"})
    link = link | {"algorithms": "tree,naive-bayes"} if "algorithms" in shown else link
    return link | {key: str(min(most, shown[key].value)) for key, most in MOST.items() if key in shown}


def use_at_random(lesson, name, seed):
    chance, chosen, moves = random.Random(f"{name}{seed}"), {}, []
    page = lesson(name, **made_small(name, chance.choice(view_links(name))))
    for _ in range(MOVES):
        typed = {key for key in page.params if key in TYPED}
        moves.append(random_move(page, chance, chosen))
        for key, text in chosen.items():
            control = page.controls.get(key)
            if control and control.refused is None and is_possible(control.field, text):
                assert control.field.text(control.value) == text, f"{key} is lost after {moves}"
        if lost := {
            key for key in typed - page.params.keys() if not moves[-1].startswith((key, "Start again"))
        }:
            assert page.warnings, f"{lost} went with no word after {moves}"
        again = lesson(name, **page.params)
        again.screen.visitor.records = page.screen.visitor.records  # the browser keeps a learner's progress
        assert seen(again._show()) == seen(page), f"{page.params} after {moves}"


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 1))))
@pytest.mark.parametrize("name", LESSONS)
def test_settings_and_typed_work_stay_and_the_address_is_the_screen(lesson, name, seed):
    use_at_random(lesson, name, seed)


def results(page):
    """The first, a middle and the last frame, as the player gets them."""
    run, steps = page.playback.run, page.reply["steps"]
    yield page.errors, steps
    for step in dict.fromkeys((steps - 1, 0, steps // 2)):
        yield run.view.frame(run.settings, step, page.screen.without(())).pack().text


def can_change(lesson, name, link, key):
    for table in TABLES:
        usual = lesson(name, **made_small(name, link | table))
        for text in other_values(usual.controls[key])[:4] if key in usual.controls else ():
            changed = lesson(name, **usual.params).choose(key, text)
            if changed.errors or any(a != b for a, b in zip(results(usual), results(changed), strict=False)):
                return True
    return False


VIEWS = [(name, link) for name in LESSONS for link in view_links(name)[1:] or [{}]]


@pytest.mark.parametrize(("name", "link"), VIEWS, ids=[f"{name}-{link.get('view')}" for name, link in VIEWS])
def test_every_control_of_a_view_can_change_its_result(lesson, name, link):
    link = link | UNDER_WAY.get(link.get("view"), {})
    shown = lesson(name, **made_small(name, link)).controls
    assert not [key for key in shown if other_values(shown[key]) and not can_change(lesson, name, link, key)]
