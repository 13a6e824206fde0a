"""The exports, marked by the rules that Moodle's and Canvas's importers follow, against the page's marks."""

import csv
import html
import io
import re
import zipfile
from dataclasses import replace
from decimal import Decimal
from xml.etree import ElementTree

import pytest

from core.notation import formula
from core.practice.marking import mark
from core.practice.problem import Decision, PrintedTable, Problem, Question
from core.practice.sheets import Worksheet, class_set, make_sheet
from core.practice.topics import TOPICS
from core.practice.units import units
from render.course_site.moodle import moodle_xml
from render.course_site.qti import qti_package
from render.worksheet import answers_csv, worksheet_html


def boxes(text):
    """Each box's kind and its alternatives: (is right, answer, feedback)."""
    found = []
    for kind, inside in re.findall(r"\{\d*:([A-Z_]+):(.*?)(?<!\\)\}", text, re.DOTALL):
        pieces = (re.fullmatch(r"(=|%0%)(.+?)(?:(?<!&)(?<!&amp;)#(.*))?", each) for each in inside.split("~"))
        found.append((kind, [(p[1] == "=", html.unescape(p[2]), html.unescape(p[3] or "")) for p in pieces]))
    return found


def moodle_mark(box, typed):
    kind, alternatives = box
    for is_right, answer, feedback in alternatives:
        value, _, margin = answer.partition(":")
        if (
            abs(Decimal(typed) - Decimal(value)) <= Decimal(margin)
            if kind == "NUMERICAL"
            else typed == html.unescape(answer)
        ):
            return is_right, html.unescape(re.sub("<.*?>", "", feedback))
    return False, ""


def canvas_mark(item, typed):
    labels = {
        each.findtext(".//{*}mattext"): each.get("ident") for each in item.findall(".//{*}response_label")
    }
    for rule in item.findall(".//{*}respcondition[{*}setvar]"):
        low, high = (rule.findtext(f".//{{*}}{end}") for end in ("vargte", "varlte"))
        if (
            Decimal(low) <= Decimal(typed) <= Decimal(high)
            if low
            else labels[typed] == rule.findtext(".//{*}varequal")
        ):
            return True
    return False


def canvas_groups(sheet):
    package = zipfile.ZipFile(io.BytesIO(qti_package(sheet)))
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    listed = [each.get("href") for each in manifest.findall(".//{*}file")]
    assert sorted(package.namelist()) == sorted(["imsmanifest.xml", *listed])
    quiz = ElementTree.fromstring(
        package.read(manifest.find(".//*[@type='imsqti_xmlv1p2']/{*}file").get("href"))
    )
    return quiz.findall("{*}assessment/{*}section/{*}section")


def tries(part):
    if isinstance(part, Decision):
        return part.options
    values = [part.answer + off for off in (0, 0.001, -0.001, 0.002, -0.004, 0.01, -0.03, 1)]
    values += [value for _, value in part.slips]
    # A site reads 0.940 as 0.94, so it cannot hold a final zero against anyone.
    return {f"{value:.{places}f}".rstrip("0").rstrip(".") for value in values for places in (2, 3)}


@pytest.mark.parametrize("topic", TOPICS)
def test_both_sites_mark_as_the_page_does(topic):
    sheet = make_sheet(topic, 5, 3)
    category, *questions = ElementTree.fromstring(moodle_xml(sheet))
    assert category.findtext("category/text").endswith(TOPICS[topic].title)
    groups = canvas_groups(sheet)
    assert {group.findtext(".//{*}selection_number") for group in groups} == {"1"}
    for variant, (problem, question) in enumerate(zip(sheet.problems, questions, strict=True), start=1):
        in_moodle = boxes(question.findtext("questiontext/text"))
        in_canvas = [
            i for g in groups for i in g.findall("{*}item") if i.get("title").endswith(f"variant {variant}")
        ]
        for part, box, item in zip(problem.parts, in_moodle, in_canvas, strict=True):
            assert f"give only {part.label.text}" in html.unescape(item.findtext(".//{*}mattext"))
            told = html.unescape(" ".join(each.text for each in item.findall("{*}itemfeedback//{*}mattext")))
            for typed in tries(part):
                ours = mark(problem, [typed * (other is part) for other in problem.parts])[part]
                is_right, is_slip = ours.outcome == "right", ours.outcome == "slip"
                assert moodle_mark(box, typed) == (is_right, ours.message if is_slip else ""), typed
                assert canvas_mark(item, typed) == is_right, typed
                assert not is_slip or ours.message in told


@pytest.mark.parametrize("name", units())
def test_a_units_check_goes_to_both_sites_and_to_paper_with_its_explanations(name):
    sheet, questions = make_sheet(f"check-{name}", 5, 20), units()[name].questions
    _, cloze = ElementTree.fromstring(moodle_xml(sheet))
    paper, key = (html.unescape(worksheet_html([sheet], key)) for key in (False, True))
    asked = zip(questions, boxes(cloze.findtext("questiontext/text")), canvas_groups(sheet), strict=True)
    for question, box, group in asked:
        (item,) = group.findall("{*}item")
        told = html.unescape(" ".join(each.text for each in item.findall(".//{*}mattext")))
        assert [other.text in told for other in questions] == [other is question for other in questions]
        for choice in question.choices:
            typed, why = (re.sub(r"−(?=\d)", "-", text) for text in (choice.text, choice.why))
            assert moodle_mark(box, typed) == (choice.right, "" if choice.right else why)
            assert canvas_mark(item, choice.text) == choice.right and choice.why in told
            assert choice.text in paper and choice.why not in paper and (choice.why in key) == choice.right


def test_a_check_leaves_the_other_topics_of_its_sheet_as_they_are():
    mixed, alone = make_sheet("check-pruning,gini,check-bagging", 5, 3), make_sheet("gini", 5, 3)
    assert [len(own) for own in mixed.by_topic.values()] == [1, 3, 1]
    assert [each.table for each in mixed.by_topic["gini"]] == [each.table for each in alone.problems]
    assert len({sheet.code for sheet in class_set("check-pruning", 0, 1, [""] * 30)}) == 30


def test_canvas_finds_every_item_and_feedback_by_its_name():
    items = [
        item
        for group in canvas_groups(make_sheet("entropy,voting", 1, 4))
        for item in group.findall("{*}item")
    ]
    assert len({item.get("ident") for item in items}) == len(items) > 40
    for item in items:
        shown = {each.get("linkrefid") for each in item.findall(".//{*}displayfeedback")}
        assert shown == {each.get("ident") for each in item.findall("{*}itemfeedback")}


def test_a_teachers_words_stay_words():
    words = ("{1:SA:=x}", "a~b#c", "<b>&'", "$$\\(", "=1\\")
    choice = Decision(formula("Pick"), words, words[1], words[2], "")
    table = PrintedTable(words, (("\x0b", *words[1:]),))
    sheet = Worksheet({"gini": [Problem(" ".join(words), table, (Question(words[0], (choice,)),), {})]}, 0)
    text = ElementTree.fromstring(moodle_xml(sheet))[1].findtext("questiontext/text")
    (box,) = boxes(text)
    assert [html.unescape(answer) for _, answer, _ in box[1]] == list(words)
    assert [moodle_mark(box, each)[0] for each in words] == [False, True, False, False, False]
    assert not re.search(r"<b>|\$|\\", text)
    (group,) = canvas_groups(sheet)
    assert "<b>" not in group.findtext(".//{*}mattext")
    assert canvas_mark(group.find("{*}item"), words[1])


def test_moodles_filters_find_no_emoticon_and_the_question_says_how_to_type():
    emoticons = ("(y)", "(n)", "(h)", ":)", "8-.", "P-|", "( )")
    choice = Decision(formula("Pick"), emoticons, "(y)", "p(n)", "")
    own = Problem("p(y)", PrintedTable(emoticons, (emoticons,)), (Question("(n)", (choice,)),), None)
    for sheet in (Worksheet({"gini": [own]}, 0), make_sheet("gradient-boosting", 1, 1)):
        question = ElementTree.fromstring(moodle_xml(sheet))[1]
        text, solution = (question.findtext(f"{name}/text") for name in ("questiontext", "generalfeedback"))
        filtered = " ".join([text, solution, *(str(each) for _, each in boxes(text))])
        assert [each for each in emoticons if each in filtered] == []
        assert re.search(r"\([yn]\)", html.unescape(text + solution))
        assert "decimal comma" in text


def test_the_csv_has_every_answer_and_no_formula():
    names = ["=1+1", "@SUM(A1)", "+cmd", "-2+3", "Li, Bo"]
    sheets = class_set("gradient-boosting,voting", 2, 1, names)
    sheets.append(replace(sheets[0], student="\t=1"))
    lines = list(csv.DictReader(io.StringIO(answers_csv(sheets).decode("utf-8-sig"))))
    parts = [(sheet, part) for sheet in sheets for problem in sheet.problems for part in problem.parts]
    for line, (sheet, part) in zip(lines, parts, strict=True):
        assert (line["Student"].lstrip("'"), line["Sheet"]) == (sheet.student, f"Sheet {sheet.code}")
        if isinstance(part, Decision):
            assert line["Answer"] == part.answer
        else:
            assert float(line["Answer"]) == pytest.approx(part.answer, abs=5e-5)
            assert float(line["From"]) <= round(part.answer, 2) <= float(line["To"]) < part.answer + 0.1
        assert not any(re.match(r"\s*([=+@]|-(?![\d.]+$))", cell) for cell in line.values())
