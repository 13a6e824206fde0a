"""A QTI 1.2 package in the shape that Canvas exports: one quiz, with a group of variants for each value.

A Canvas question with a tolerance has just one box, and its blanks for several answers compare text. So each
part of a problem is a question of its own, which states the whole problem.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element

from markupsafe import Markup

from core.notation import decimal
from core.practice.marking import right_numbers
from core.practice.problem import Decision, Part, Problem, Quantity
from core.practice.sheets import Worksheet, sheet_topics
from render.course_site.wording import HOW_TO_ANSWER, add, givens, solution, xml_file
from render.markup import tag
from render.worksheet import plain_number, zipped

_RESPONSE = "response1"
# Canvas tells these from an answer's own feedback by their names.
_ALWAYS, _IF_WRONG = "general_fb", "general_incorrect_fb"
_Place = tuple[int, int]  # of a part: its question in the problem, and itself in the question


def qti_package(sheet: Worksheet) -> bytes:
    """The sheet's problems are the variants."""
    name, title = f"splitwood{sheet.code}", f"{sheet.title} ({sheet.code})"
    quiz, settings = f"{name}/{name}.xml", f"{name}/assessment_meta.xml"
    files = {
        "imsmanifest.xml": _manifest(name, quiz, settings),
        quiz: _quiz(sheet, name, title),
        settings: _settings(name, title),
    }
    return zipped({path: xml_file(root) for path, root in files.items()})


def _manifest(name: str, quiz: str, settings: str) -> Element:
    space = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
    manifest = Element("manifest", identifier=f"{name}package", xmlns=space)
    about = add(manifest, "metadata")
    add(about, "schema", "IMS Content")
    add(about, "schemaversion", "1.1.3")
    add(manifest, "organizations")
    resources = add(manifest, "resources")
    questions = add(resources, "resource", identifier=name, type="imsqti_xmlv1p2")
    add(questions, "file", href=quiz)
    add(questions, "dependency", identifierref=f"{name}settings")
    kind = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
    described = add(resources, "resource", identifier=f"{name}settings", type=kind, href=settings)
    add(described, "file", href=settings)
    return manifest


def _settings(name: str, title: str) -> Element:
    quiz = Element("quiz", identifier=name, xmlns="http://canvas.instructure.com/xsd/cccv1p0")
    for setting, value in {"title": title, "quiz_type": "assignment", "shuffle_answers": "false"}.items():
        add(quiz, setting, value)
    return quiz


def _quiz(sheet: Worksheet, name: str, title: str) -> Element:
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    groups = add(add(root, "assessment", ident=name, title=title), "section", ident="root_section")
    for topic, variants in sheet.by_topic.items():
        for number, (place, asked) in enumerate(_by_place(variants).items(), start=1):
            ident, heading = f"{name}g{len(groups) + 1}", f"{sheet_topics()[topic]}, value {number}"
            group = add(groups, "section", ident=ident, title=heading)
            selection = add(group, "selection_ordering/selection")
            add(selection, "selection_number", "1")
            add(selection, "selection_extension/points_per_item", "1")
            for variant, problem in asked.items():
                item = add(group, "item", ident=f"{ident}v{variant}", title=f"{heading}, variant {variant}")
                _fill_item(item, problem, place)
    return root


def _by_place(variants: Sequence[Problem]) -> dict[_Place, dict[int, Problem]]:
    """The variants, by their numbers, that have a part at each place: only some have a third class."""
    found: dict[_Place, dict[int, Problem]] = defaultdict(dict)
    for number, problem in enumerate(variants, start=1):
        for at, question in enumerate(problem.questions):
            for part in range(len(question.parts)):
                found[at, part][number] = problem
    return dict(sorted(found.items()))


def _fill_item(item: Element, problem: Problem, place: _Place) -> None:
    part = problem.questions[place[0]].parts[place[1]]
    kind = "multiple_choice_question" if isinstance(part, Decision) else "numerical_question"
    metadata = add(item, "itemmetadata/qtimetadata")
    for label, entry in {"question_type": kind, "points_possible": "1"}.items():
        field = add(metadata, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", entry)
    shown, marking = add(item, "presentation"), add(item, "resprocessing")
    add(shown, "material/mattext", _question_text(problem, place[0], part), texttype="text/html")
    add(marking, "outcomes/decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    _show_feedback(marking, _ALWAYS)
    own = (
        _ask_choice(shown, marking, part) if isinstance(part, Decision) else _ask_number(shown, marking, part)
    )
    for ident, text in {_ALWAYS: solution(part), **own}.items():
        add(add(item, "itemfeedback", ident=ident), "flow_mat/material/mattext", text, texttype="text/html")


def _question_text(problem: Problem, at: int, part: Part) -> Markup:
    """With the questions before it, on which its wording may lean."""
    if problem.is_check:
        return tag("p", problem.questions[at].text)
    questions = tag("ol", *(tag("li", question.text) for question in problem.questions[: at + 1]), type="a")
    wanted = tag("strong", f"Here, give only {part.label.text}{', from the last of these' * (at > 0)}.")
    how = f" {HOW_TO_ANSWER}" * isinstance(part, Quantity)
    return tag("div", givens(problem), questions, tag("p", wanted, how))


def _ask_choice(shown: Element, marking: Element, part: Decision) -> Mapping[str, Markup]:
    choices = add(add(shown, "response_lid", ident=_RESPONSE, rcardinality="Single"), "render_choice")
    idents = {option: str(number) for number, option in enumerate(part.options, start=1)}
    for option, ident in idents.items():
        add(add(choices, "response_label", ident=ident), "material/mattext", option, texttype="text/plain")
    feedback = {idents[option]: text for option, text in part.feedback.items()}
    for ident in feedback:
        _show_feedback(marking, f"{ident}_fb", chosen=ident)
    add(_right_if(marking), "varequal", idents[part.answer], respident=_RESPONSE)
    return {f"{ident}_fb": tag("p", text) for ident, text in feedback.items()}


def _ask_number(shown: Element, marking: Element, part: Quantity) -> Mapping[str, Markup]:
    """Canvas takes every listed number for a right one, so any wrong answer is shown all the slips."""
    response = add(shown, "response_str", ident=_RESPONSE, rcardinality="Single")
    add(add(response, "render_fib", fibtype="Decimal"), "response_label", ident="answer1")
    for value, margin in right_numbers(part):
        either = add(_right_if(marking), "or")
        add(either, "varequal", plain_number(value), respident=_RESPONSE)
        between = add(either, "and")
        add(between, "vargte", plain_number(value - margin), respident=_RESPONSE)
        add(between, "varlte", plain_number(value + margin), respident=_RESPONSE)
    if not part.slips:
        return {}
    _show_feedback(marking, _IF_WRONG)
    slips = (tag("li", f"If you got {decimal(value)}: {slip}") for slip, value in part.slips)
    return {_IF_WRONG: tag("ul", *slips)}


def _right_if(marking: Element) -> Element:
    """Gives the place for the condition."""
    rule = add(marking, "respcondition", **{"continue": "No"})
    condition = add(rule, "conditionvar")
    add(rule, "setvar", "100", action="Set", varname="SCORE")
    return condition


def _show_feedback(marking: Element, ident: str, chosen: str | None = None) -> None:
    rule = add(marking, "respcondition", **{"continue": "Yes"})
    if chosen:
        add(rule, "conditionvar/varequal", chosen, respident=_RESPONSE)
    else:
        add(rule, "conditionvar/other")
    add(rule, "displayfeedback", feedbacktype="Response", linkrefid=ident)
