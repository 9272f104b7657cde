"""A bank as a Canvas quiz in QTI 1.2: a group for each part, of which a student gets one item."""

import io
import zipfile
from fractions import Fraction
from hashlib import sha256
from xml.etree.ElementTree import Element

from slotwidget.classroom.exercises.key import Key
from slotwidget.classroom.exports.bank import Bank, SolvedPart, VariantPool
from slotwidget.classroom.exports.scales import HOW_TO_TYPE, Scale, plain_number, scales_for
from slotwidget.classroom.exports.xml_writing import add, with_ruled_tables, xml_bytes
from slotwidget.common.errors import SlotError
from slotwidget.common.formatting import as_typed, count_text
from slotwidget.common.tables import html_text

LONGEST_TEXT = 16_384  # characters of a question's HTML

_LAST_PLACE = Fraction(1, 10_000)  # to which Classic Quizzes rounds what is typed
_SMALLEST = Fraction(1, 10)  # of the numbers that then keep more than three figures
_RESPONSE = "response1"
_CHOICES = {True: ("1", "Yes"), False: ("2", "No")}  # each with its identifier
_OWN_NUMBERS = "<p><em>Use the numbers given here. Another question's may differ.</em></p>"


def canvas_zip(bank: Bank) -> bytes:
    quiz = f"slotwidget_{sha256(bank.title.encode()).hexdigest()[:16]}"
    questions, settings = f"{quiz}/{quiz}.xml", f"{quiz}/assessment_meta.xml"
    files = {
        "imsmanifest.xml": _manifest(quiz, questions, settings),
        questions: _assessment(quiz, bank),
        settings: _settings(quiz, bank),
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, root in files.items():
            entry = zipfile.ZipInfo(name)  # which has a fixed date, so every run's zip is the same
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, xml_bytes(root), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def canvas_steps(bank: Bank) -> list[str]:
    """What the teacher does with the file."""
    steps = [
        "In Canvas, open Settings, choose Import Course Content, and upload it as a QTI .zip file.",
        f"Under Quizzes, preview {bank.title!r}, set its dates and attempts, and publish it.",
    ]
    if not bank.feedback:
        steps.append("After the deadline, let students see their responses, to show the working.")
    return steps


def _manifest(quiz: str, questions_file: str, settings_file: str) -> Element:
    namespace = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
    manifest = Element("manifest", identifier=f"{quiz}_manifest", xmlns=namespace)
    metadata = add(manifest, "metadata")
    add(metadata, "schema", "IMS Content")
    add(metadata, "schemaversion", "1.1.3")
    add(manifest, "organizations")
    resources = add(manifest, "resources")
    questions = add(resources, "resource", identifier=quiz, type="imsqti_xmlv1p2")
    add(questions, "file", href=questions_file)
    add(questions, "dependency", identifierref=f"{quiz}_meta")
    kind = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
    settings = add(resources, "resource", identifier=f"{quiz}_meta", type=kind, href=settings_file)
    add(settings, "file", href=settings_file)
    return manifest


def _settings(quiz: str, bank: Bank) -> Element:
    points = sum(part.points for pool in bank.pools for part in pool.variants[0].parts)
    root = Element("quiz", identifier=quiz, xmlns="http://canvas.instructure.com/xsd/cccv1p0")
    settings = {
        "title": bank.title,
        "description": with_ruled_tables(bank.intro_html),
        "quiz_type": "assignment",
        "points_possible": as_typed(points),
        "shuffle_answers": "false",
        "scoring_policy": "keep_highest",
        "allowed_attempts": "1",
        "hide_results": "" if bank.feedback else "always",
        "show_correct_answers": "true",
        "available": "false",
    }
    for tag, text in settings.items():
        add(root, tag, text)
    return root


def _assessment(quiz: str, bank: Bank) -> Element:
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    assessment = add(root, "assessment", ident=quiz, title=bank.title)
    _add_fields(assessment, "qtimetadata", cc_maxattempts="1")
    section = add(assessment, "section", ident="root_section")
    for pool in bank.pools:
        for place in range(len(pool.variants[0].parts)):
            _add_group(section, quiz, pool, place)
    return root


def _add_group(section: Element, quiz: str, pool: VariantPool, place: int) -> None:
    versions = pool.versions_of(place)
    label, points = versions[0].label, versions[0].points
    group = add(section, "section", ident=f"{quiz}_{label}", title=f"Question {label}")
    selection = add(group, "selection_ordering/selection")
    add(selection, "selection_number", "1")
    add(selection, "selection_extension/points_per_item", as_typed(points))
    texts: set[str] = set()
    scales = scales_for(versions, _SMALLEST)
    for variant, part, scale in zip(pool.variants, versions, scales, strict=True):
        text = _text_html(pool, variant.story_html, part, scale)
        if text not in texts:  # two variants may differ only in another part
            texts.add(text)
            item = add(group, "item", ident=f"{quiz}_{label}_{len(texts)}")
            item.set("title", f"Question {label}")
            _fill_item(item, text, part, scale)


def _text_html(pool: VariantPool, story_html: str, part: SolvedPart, scale: Scale) -> str:
    pieces = [story_html, part.text_html]
    if len(pool.variants) > 1 and len(pool.variants[0].parts) > 1:
        pieces.insert(0, _OWN_NUMBERS)
    if isinstance(part.answer, Key):
        pieces.append(scale.instruction_html(part.answer))
        pieces.append(f"<p><em>{HOW_TO_TYPE} Give at most four decimal places.</em></p>")
    text = with_ruled_tables("".join(pieces))
    if len(text) > LONGEST_TEXT:
        raise SlotError(
            f"Question {part.label}, with its tables, is {count_text(len(text))} characters of "
            f"HTML, and Canvas takes at most {count_text(LONGEST_TEXT)}. Use a smaller machine "
            "or less text."
        )
    return text


def _fill_item(item: Element, text: str, part: SolvedPart, scale: Scale) -> None:
    kind = "numerical_question" if isinstance(part.answer, Key) else "multiple_choice_question"
    points = as_typed(part.points)
    _add_fields(item, "itemmetadata/qtimetadata", question_type=kind, points_possible=points)
    presentation = add(item, "presentation")
    add(presentation, "material/mattext", text, texttype="text/html")
    if isinstance(part.answer, Key):
        box = add(presentation, "response_str", ident=_RESPONSE, rcardinality="Single")
        add(add(box, "render_fib", fibtype="Decimal"), "response_label", ident="answer1")
        right = _number_condition(part.answer, scale)
        working = part.working_html + scale.reminder_html(part.answer)
    else:
        box = add(presentation, "response_lid", ident=_RESPONSE, rcardinality="Single")
        choices = add(box, "render_choice")
        for ident, word in _CHOICES.values():
            choice = add(choices, "response_label", ident=ident)
            add(choice, "material/mattext", word, texttype="text/plain")
        right = Element("conditionvar")
        add(right, "varequal", _CHOICES[part.answer][0], respident=_RESPONSE)
        working = part.working_html
    _add_marking(item, right, working, _slips_html(part, scale))


def _number_condition(key: Key, scale: Scale) -> Element:
    condition, span = Element("conditionvar"), scale.span(key)
    if scale.reaches_one(key):  # a range, since a margin would be the same on both sides
        bounds, high = condition, scale.factor - _LAST_PLACE
    else:
        either = add(condition, "or")
        add(either, "varequal", _decimal(span.centre), respident=_RESPONSE)
        bounds, high = add(either, "and"), span.high
    add(bounds, "vargte", _decimal(span.low), respident=_RESPONSE)
    add(bounds, "varlte", _decimal(high), respident=_RESPONSE)
    return condition


def _slips_html(part: SolvedPart, scale: Scale) -> str:
    """The slips, for anyone who was wrong. Canvas would score one as right if it were an answer."""
    messages: dict[str, str] = {}
    for wrong in part.wrong_answers:
        messages.setdefault(scale.shown(wrong.key), wrong.message)
    return "".join(
        f"<p>Did you get {number}? {html_text(message)}</p>" for number, message in messages.items()
    )


def _add_marking(item: Element, right: Element, working_html: str, slips_html: str) -> None:
    marking = add(item, "resprocessing")
    score = add(marking, "outcomes/decvar", varname="SCORE", vartype="Decimal")
    score.attrib.update(minvalue="0", maxvalue="100")
    _add_feedback(item, marking, "general_fb", working_html)
    if_right = add(marking, "respcondition", **{"continue": "No"})
    if_right.append(right)
    add(if_right, "setvar", "100", action="Set", varname="SCORE")
    if slips_html:
        _add_feedback(item, marking, "general_incorrect_fb", slips_html)


def _add_feedback(item: Element, marking: Element, ident: str, html: str) -> None:
    """Feedback for whoever has got this far through the marking."""
    condition = add(marking, "respcondition", **{"continue": "Yes"})
    add(condition, "conditionvar/other")
    add(condition, "displayfeedback", feedbacktype="Response", linkrefid=ident)
    feedback = add(item, "itemfeedback", ident=ident)
    add(feedback, "flow_mat/material/mattext", html, texttype="text/html")


def _add_fields(parent: Element, path: str, **fields: str) -> None:
    metadata = add(parent, path)
    for label, entry in fields.items():
        field = add(metadata, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", entry)


def _decimal(number: Fraction) -> str:
    """A number as Canvas's own exports write it, always with a point."""
    text = plain_number(number)
    return text if "." in text else f"{text}.0"
