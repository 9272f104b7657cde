"""Reading exported files back, and marking answers, by the rules in each site's own source."""

import html
import re
import zipfile
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple
from xml.etree import ElementTree

PLAIN_NUMBER = r"-?\d+(\.\d+)?"


def words(markup):
    """What a browser shows of some HTML."""
    spaced = re.sub(r"</(p|td|th|li)>", " ", markup).replace("<sup>", "^")
    return " ".join(html.unescape(re.sub("<[^>]*>", "", spaced)).split())


def power_asked_for(markup):
    """The power of ten by which a student who reads the question multiplies the answer."""
    text = words(markup)
    if "as a percentage, without" in text:
        return 2
    found = re.search(r"(Multiply|Divide) the answer by (?:10\^(\d+)|([\d,]+\d))", text)
    if not found:
        return 0
    power = int(found[2]) if found[2] else found[3].count("0")
    return power if found[1] == "Multiply" else -power


class MoodleBox(NamedTuple):
    lead_in: str  # the HTML since the last box
    weight: float
    answers: list  # of (answer, tolerance, share, feedback's HTML)

    def mark(self, typed):
        """The share of the points, and the feedback. The first answer that matches counts."""
        for answer, tolerance, share, feedback in self.answers:
            if answer in ("*", typed):
                return share, words(feedback)
            if tolerance is not None:
                centre, margin = float(answer), float(tolerance)
                margin += 1e-14 * max(margin, abs(centre), 1e-14)
                if centre - margin <= float(typed) <= centre + margin:
                    return share, words(feedback)
        return 0, ""


class MoodleQuestion(NamedTuple):
    name: str
    kind: str
    text: str  # with {#1} for a blank
    working: str
    boxes: list


def read_moodle(path):
    """The questions in each category, by the names in its path."""
    categories = {}
    for element in ElementTree.parse(path).getroot():
        if element.get("type") == "category":
            steps = re.split("(?<!/)/(?!/)", element.findtext("category/text"))
            names = tuple(re.sub("<[^>]*>?", "", x.replace("//", "/").strip()) for x in steps)
            questions = categories.setdefault(names, [])
            continue
        text = element.findtext("questiontext/text")
        if element.get("type") == "cloze":
            text, boxes = _cloze_boxes(text)
        else:
            assert "_____" not in text  # which is where Moodle would put the box
            boxes = [_numerical_box(element, text)]
        for box in boxes:
            for answer, tolerance, _, _ in box.answers:
                if tolerance is not None and answer != "*":
                    assert re.fullmatch(PLAIN_NUMBER, answer)
                    assert re.fullmatch(PLAIN_NUMBER, tolerance)
        name, working = element.findtext("name/text"), element.findtext("generalfeedback/text")
        questions.append(MoodleQuestion(name, element.get("type"), text, working, boxes))
    return categories


def _numerical_box(element, text):
    answers = [
        (
            each.findtext("text"),
            each.findtext("tolerance"),
            int(each.get("fraction")) / 100,
            each.findtext("feedback/text"),
        )
        for each in element.findall("answer")
    ]
    return MoodleBox(text, float(element.findtext("defaultgrade")), answers)


def _cloze_boxes(text):
    # A blank ends, and its alternatives part, at the first mark with no backslash before it.
    first, *rest = re.split(r"(?s)\{(\d*):([A-Z_]+):(.+?)(?<!\\)\}", text)
    boxes, lead_in, shown = [], first, first
    for at in range(0, len(rest), 4):
        weight, kind, alternatives, after = rest[at : at + 4]
        answers = [_alternative(each, kind) for each in re.split(r"(?<!\\)~", alternatives)]
        assert any(share == 1 for _, _, share, _ in answers)
        boxes.append(MoodleBox(lead_in, int(weight), answers))
        lead_in, shown = after, f"{shown}{{#{len(boxes)}}}{after}"
    assert re.findall(r"\{#(\d+)\}", shown) == [str(n + 1) for n in range(len(boxes))]
    return shown, boxes


def _alternative(text, kind):
    found = re.fullmatch(r"(?s)(=|%(\d+)%)?([^#]+)(?:#(.*))?", text)
    share = 1 if found[1] == "=" else int(found[2] or 0) / 100
    feedback = html.unescape(found[4] or "").replace("\\}", "}").replace("\\#", "#")
    if kind == "MULTICHOICE":
        return found[3], None, share, feedback
    answer, _, tolerance = found[3].partition(":")
    return answer, tolerance, share, feedback


class CanvasItem(NamedTuple):
    kind: str
    text: str
    feedback: dict
    ranges: list  # every listed answer, each of which Classic Quizzes scores as right
    right_choices: list

    def is_right(self, typed):
        if self.kind == "multiple_choice_question":
            return typed in self.right_choices
        number = Decimal(typed).quantize(Decimal("0.0001"), ROUND_HALF_UP)
        return any(low <= number <= high for low, high in self.ranges)


class CanvasGroup(NamedTuple):
    title: str
    points: float
    items: list


def read_canvas(path):
    """A quiz's settings and its groups, found by way of the manifest."""
    with zipfile.ZipFile(path) as archive:
        manifest = _parsed(archive, "imsmanifest.xml")
        resource = manifest.find("resources/resource[@type='imsqti_xmlv1p2']")
        needed = resource.find("dependency").get("identifierref")
        meta_file = manifest.find(f"resources/resource[@identifier='{needed}']").get("href")
        meta, quiz = (
            _parsed(archive, meta_file),
            _parsed(archive, resource.find("file").get("href")),
        )
    assert meta.get("identifier") == quiz.find("assessment").get("ident")
    idents = [each.get("ident") for each in [*quiz.iter("item"), *quiz.iter("section")]]
    assert len(set(idents)) == len(idents)
    groups = []
    for section in quiz.findall("assessment/section/section"):
        assert section.findtext("selection_ordering/selection/selection_number") == "1"
        items = [_canvas_item(item) for item in section.findall("item")]
        points = float(section.findtext(".//points_per_item"))
        groups.append(CanvasGroup(section.get("title"), points, items))
    return {each.tag: each.text or "" for each in meta}, groups


def _parsed(archive, name):
    root = ElementTree.fromstring(archive.read(name))
    for element in root.iter():
        element.tag = element.tag.partition("}")[2]
    return root


def _canvas_item(item):
    fields = {x[0].text: x[1].text for x in item.iter("qtimetadatafield")}
    choices = {x.get("ident"): x.findtext(".//mattext") for x in item.iter("response_label")}
    feedback = {x.get("ident"): x.findtext(".//mattext") for x in item.iter("itemfeedback")}
    assert {x.get("linkrefid") for x in item.iter("displayfeedback")} == set(feedback)
    ranges, right_choices = [], []
    for condition in item.iter("conditionvar"):
        if condition.find("other") is not None:
            continue
        if fields["question_type"] == "multiple_choice_question":
            right_choices.append(choices[condition.findtext("varequal")])
            continue
        assert all(re.fullmatch(PLAIN_NUMBER, x.text) for x in condition.iter() if not len(x))
        low, high = (Decimal(condition.findtext(f".//{end}")) for end in ("vargte", "varlte"))
        if exact := condition.findtext("or/varequal"):  # then only the upper bound is read
            low = 2 * Decimal(exact) - high
        ranges.append((low, high))
    text = item.findtext("presentation/material/mattext")
    return CanvasItem(fields["question_type"], text, feedback, ranges, right_choices)
