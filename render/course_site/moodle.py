"""Moodle XML: a category for each topic, and in it a cloze question for each variant."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from markupsafe import Markup, escape

from core.practice.marking import Tolerance, right_numbers, tolerances
from core.practice.problem import Decision, Part, Problem, Question
from core.practice.sheets import Worksheet, sheet_topics
from render.course_site.wording import HOW_TO_ANSWER, add, givens, solution, xml_file
from render.markup import tag
from render.worksheet import plain_number


def moodle_xml(sheet: Worksheet) -> bytes:
    """The sheet's problems are the variants."""
    quiz = Element("quiz")
    for topic, variants in sheet.by_topic.items():
        title = sheet_topics()[topic]
        category = f"$course$/top/Splitwood {sheet.code}/{title.replace('/', '//')}"
        add(add(quiz, "question", type="category"), "category/text", category)
        for number, problem in enumerate(variants, start=1):
            question = add(quiz, "question", type="cloze")
            add(question, "name/text", f"{title}, variant {number:03}")
            add(add(question, "questiontext", format="html"), "text", _question_text(problem))
            worked = Markup().join(map(solution, problem.parts))
            add(add(question, "generalfeedback", format="html"), "text", _unfiltered(worked))
    return xml_file(quiz)


def _question_text(problem: Problem) -> Markup:
    questions = tag("ol", *(_question(each, problem.is_check) for each in problem.questions), type="a")
    return _unfiltered(givens(problem)) + ("" if problem.is_check else tag("p", HOW_TO_ANSWER)) + questions


def _question(question: Question, is_check: bool) -> Markup:
    boxes = (tag("p", _unfiltered(part.label.text), ": ", _box(part, is_check)) for part in question.parts)
    return tag("li", tag("p", _unfiltered(question.text)), *boxes)


def _box(part: Part, is_check: bool) -> Markup:
    """Moodle takes the first alternative that fits. A check's options are sentences, which need a column."""
    if isinstance(part, Decision):
        options = (
            _alternative(option == part.answer, _in_braces(_inert(option)), part.feedback.get(option, ""))
            for option in part.options
        )
        return _cloze("MULTICHOICE_V" if is_check else "MULTICHOICE", options)
    right = [_alternative(True, _number(each)) for each in right_numbers(part)]
    slips = [
        _alternative(False, _number(each), slip)
        for slip, value in part.slips
        for each in tolerances(part, value)
    ]
    return _cloze("NUMERICAL", right + slips)


def _cloze(kind: str, alternatives: Iterable[str]) -> Markup:
    return Markup(f"{{1:{kind}:{'~'.join(alternatives)}}}")


def _number(tolerance: Tolerance) -> str:
    return ":".join(map(plain_number, tolerance))


def _alternative(is_right: bool, answer: str, feedback: str = "") -> str:
    mark = "=" if is_right else "%0%"
    return f"{mark}{answer}#{_in_braces(_unfiltered(feedback))}" if feedback else f"{mark}{answer}"


def _in_braces(html: Markup) -> str:
    """Moodle decodes entities once as it reads the braces, and then takes the rest for HTML."""
    return str(_inert(str(html)))


def _unfiltered(text: str) -> Markup:
    """As HTML whose words Moodle's filters pass over, making no links or emoticons of them."""
    pieces = re.split(r"(<[^>]*>)", escape(text))  # words, a tag, words, ...
    pieces[::2] = [words and tag("span", _inert(Markup(words)), kind="nolink") for words in pieces[::2]]
    return Markup("".join(pieces))


def _inert(text: str) -> Markup:
    """As HTML that cannot open or close a box, start a TeX formula, or spell an emoticon such as (y)."""
    # A number that is copied into a box is read only with a hyphen for its minus.
    words = re.sub(r"−(?=\d)", "-", escape(text))
    return Markup(re.sub(r"[{}~\\$()-]|(?<!&)(?<!&amp;)#", lambda sign: f"&#{ord(sign[0])};", words))
