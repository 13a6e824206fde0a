"""Screens as single files, as output in a notebook, and as Python."""

import base64
import gzip
import html
import json
import re
import sys
from types import SimpleNamespace

import pandas as pd
import pytest

import splitwood
from core.data import catalog
from core.data.options import ReadOptions
from core.data.reader import read_dataset
from lessons import export
from lessons.contents import LESSONS
from lessons.kit.frames import UNEXPECTED
from lessons.kit.own_table import OwnTable, pack
from lessons.kit.playback import Playback
from lessons.kit.screen import Visitor
from lessons.snippet import as_python
from lessons.walkthrough import Slide, Walkthrough, save, tours
from splitwood import _notebook
from splitwood.cli import main

MARKUP = "</script><img src=x onerror=alert(1)>"
OWN_ROWS = "carries rows"


def recording(text):
    packed = re.search(r'id="recording">(.*?)<', text)[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))


@pytest.fixture
def exported(tmp_path):
    def run(source):
        assert main(["export", str(source), "--output", str(tmp_path / "out.html")]) == 0
        return (tmp_path / "out.html").read_text(encoding="utf-8")

    return run


def test_a_file_has_every_step_and_opens_at_the_links(exported):
    text = exported("https://example.org/course/boosting?data=lihang_adaboost&members=3&step=2")
    (screen,) = recording(text)["screens"]
    assert (screen["reply"]["step"], list(screen["reply"]["frames"])) == (1, ["0", "1", "2"])
    assert "α = 0.650" in screen["reply"]["frames"]["1"]["sentence"]  # Li Hang's example 8.1
    assert catalog.CATALOG["lihang_adaboost"].credit in html.unescape(screen["about"])
    assert OWN_ROWS not in text


def test_plotly_comes_only_with_a_chart(exported):
    with_chart, without = (exported(f"boosting?members=2&below={below}") for below in ("errors", "tree"))
    assert 'id="plotly' in with_chart
    assert 'id="plotly' not in without
    assert len(without) < 400_000 < len(with_chart) < 1_000_000


def test_a_file_says_that_it_has_own_rows_and_keeps_text_as_text(exported, tmp_path):
    content = f"{MARKUP},kind\n1,{MARKUP}\n2,b\n".encode()
    table = OwnTable(read_dataset(content, "secret.csv"))
    slide = Slide("grow", {"data": "own"}, MARKUP, MARKUP, table)
    (tmp_path / "w.json").write_bytes(save(Walkthrough(MARKUP, (slide,))))
    for text in (exported(tmp_path / "w.json"), exported(f"grow?table={pack(table)}")):
        assert OWN_ROWS in text
        (screen,), parts = recording(text)["screens"], recording(text)["parts"].values()
        sentences = [frame["sentence"] for frame in screen["reply"]["frames"].values()]
        drawn = [
            part if isinstance(part, str) else part.get("html", "")
            for part in parts
            if type(part) is not list
        ]
        as_markup = " ".join(
            [text, (screen["reply"]["tour"] or {}).get("caption", ""), screen["about"], *sentences, *drawn]
        )
        assert "<img" not in as_markup
        assert "&lt;img" in as_markup
    beside = exported(f"grow?data=iris&table={pack(table)}")
    assert OWN_ROWS not in beside
    assert pack(table) not in json.dumps(recording(beside))


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("grwo?data=iris", "is no file, lesson or tour"),
        ("grow?data=own", "needs a table that it does not carry"),
        ("grow?algorithm=c50", "algorithm=c50 is not possible here. It may be id3, c45 or cart."),
        ("grow?table=abc", "damaged"),
        ("grow?data=moons&size=5000&noise=1", "a file holds up to 600"),
        (__file__, "This walkthrough is damaged"),
    ],
)
def test_what_cannot_be_exported_is_refused(source, words, tmp_path, capsys):
    assert main(["export", source, "--output", str(tmp_path / "out.html")]) == 2
    assert words in capsys.readouterr().err
    assert not (tmp_path / "out.html").exists()


def test_a_walkthrough_has_a_limit_of_its_own(monkeypatch):
    monkeypatch.setattr(export, "MOST_WALKTHROUGH_STEPS", 5)
    slide = Slide("boosting", {"data": "lihang_adaboost", "members": "3"}, "", "")
    with pytest.raises(ValueError, match="By screen 2 this walkthrough has 6 steps"):
        export.walkthrough_file(Walkthrough("", (slide, slide)))


def test_the_course_has_every_lesson_and_tour(tmp_path, monkeypatch):
    whole = export.recorded  # all of the steps would take half a minute
    monkeypatch.setattr(export, "recorded", lambda playback, steps: whole(playback, list(steps)[-1:]))
    assert main(["export", "--course", "--output", str(tmp_path)]) == 0
    pages = re.findall(r'<li><a href="(.*?)"', (tmp_path / "index.html").read_text(encoding="utf-8"))
    assert pages == [f"{name}.html" for name in (*LESSONS, *(f"tour-{name}" for name in tours()))]
    for page in pages:
        text = (tmp_path / page).read_text(encoding="utf-8")
        played = recording(text)
        assert all(each["reply"]["frames"] for each in played["screens"])
        assert UNEXPECTED not in json.dumps(played["parts"]), page


def rebuilt(code):
    *lines, last = re.split(r"\n(?=splitwood\.lesson)", code)
    names = {}
    exec("\n".join(lines), names)
    return eval(last, names)._playback


def same_frame(one, other):
    return one.frame().pack().text == other.frame().pack().text


def test_shares_python_rebuilds_a_tours_screen_of_each_lesson():
    slides = {slide.page: slide for tour in tours().values() for slide in tour.slides if not slide.table}
    assert len(slides) >= 8
    for slide in slides.values():
        playback = Playback(slide.page, slide.settings)
        assert same_frame(rebuilt(as_python(slide.page, playback.screen)), playback), slide.settings


def test_shares_python_rebuilds_a_screen_on_an_own_table(tmp_path, monkeypatch):
    content = b'mark,"q""t",code,rest\n1,5,1,a\n1,6,2,b\n2,7,3,c\n2,8,1,d\n'
    (tmp_path / "my marks.csv").write_bytes(content)
    monkeypatch.chdir(tmp_path)
    options = ReadOptions(target="mark", regression=False, categorical=("code",), features=('q"t', "code"))
    table = OwnTable(read_dataset(content, "my marks.csv", options))
    for params in ({"data": "own", "min-leaf": "2"}, {"table": pack(table)}):
        playback = Playback("grow", params | {"step": "2"}, Visitor(table))
        assert same_frame(rebuilt(as_python("grow", playback.screen)), playback)


@pytest.mark.parametrize(
    ("arguments", "params", "words"),
    [
        (["growth"], {}, "no lesson called 'growth'"),
        (["grow"], {"deepest": 2}, "takes no deepest. It takes .*depth"),
        (["grow"], {"depth": -1}, "depth=-1 is not possible"),
        (["grow", "iris"], {"data": "wine"}, "not both"),
        (["grow", [[1, 2]]], {}, "must be a DataFrame"),
        (["grow", pd.DataFrame({"x": [1, 2], "y": ["a", "a"]})], {}, "'y' has only one value"),
    ],
)
def test_a_lesson_refuses_what_a_link_would_pass_over(arguments, params, words):
    with pytest.raises(ValueError, match=words):
        splitwood.lesson(*arguments, **params)


def test_marimo_gets_the_player_alone_and_no_advice_to_run_the_cell(monkeypatch):
    monkeypatch.setitem(sys.modules, "marimo", SimpleNamespace(running_in_notebook=lambda: True))
    output = splitwood.lesson("impurity")._repr_mimebundle_()["text/html"]
    assert output.endswith("</iframe>")
    assert _notebook._NO_KERNEL in output


def test_without_the_extra_a_view_still_shows_and_says_so(monkeypatch):
    monkeypatch.setattr(_notebook, "find_spec", lambda name: None)
    bundle = splitwood.lesson("grow", "play_tennis", algorithm="id3")._repr_mimebundle_()
    document = html.unescape(re.search(r'srcdoc="(.*?)"', bundle["text/html"], re.DOTALL)[1])
    assert "notebook extra" in document
    assert "outlook" in recording(document)["screens"][0]["reply"]["frames"]["0"]["sentence"]
    assert "outlook" in bundle["text/plain"]
    assert "<img" in bundle["text/html"].partition("</iframe>")[2]


def test_a_file_in_an_old_encoding_is_read_rightly_or_asked_about(tmp_path):
    """Google Colab's chardet would take it for another language's."""
    (file := tmp_path / "towns.csv").write_bytes(
        "město,třída\nŘíčany,příliš\nPlzeň,žluťoučký\n".encode("cp1250")
    )
    try:
        columns = splitwood.load(file).columns
    except ValueError as error:
        assert "encoding" in str(error)
        columns = splitwood.load(file, encoding="cp1250").columns
    assert list(columns) == ["město", "třída"]


def test_a_link_of_the_live_site_exports_too(exported):
    assert exported("https://example.org/site/grow.html?depth=1") == exported("grow?depth=1")
