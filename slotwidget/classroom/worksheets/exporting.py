"""Exporting a worksheet to a course site, which then handles identity, deadlines and grades."""

import re
from typing import NamedTuple

from slotwidget.classroom.exports.bank import Bank, VariantPool
from slotwidget.classroom.exports.quiz_sites import QUIZ_SITES, QuizSite
from slotwidget.classroom.worksheets.machine_sheet import MachineSheet
from slotwidget.classroom.worksheets.variant_pools import variant_pools
from slotwidget.classroom.worksheets.word_problems import WordProblemSheet
from slotwidget.common.checks import choice, whole
from slotwidget.common.errors import SlotError
from slotwidget.common.markup import markdown_html, plain_text
from slotwidget.common.wording import counted
from slotwidget.files import disk

USUAL_VARIANTS = 30
MOST_VARIANTS = 200

_SENTENCE = re.compile(r"\S.*?(?:[.!?][*_]*(?=\s)|(?=\n\s*\n)|\Z)", re.DOTALL)
_ASKS_FOR_A_FORM = re.compile(
    r"""
    (?: (?: ^ | [.!?,;:] | \b(?:please|must|may|can|should)\b ) [\s*_-]*  # where an order begins
        (?:give|type|write|enter|express|leave|use)
      | \banswers?
    ) \b [^.!?]* \b(?:fraction|percentage)s?\b
    | \bas \s an? \s (?:\w+\s)? (?:fraction|percentage)\b
    | \b(?:fraction|percentage)s \s are \s (?:fine|accepted|allowed|preferred)\b
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


class SheetToExport(NamedTuple):
    title: str
    intro: str
    feedback: bool
    half_for: tuple[str, ...]
    questions: MachineSheet | WordProblemSheet
    inputs: disk.Inputs


class Exported(NamedTuple):
    summary: list[str]  # what the file holds, and how that differs from the worksheet
    steps: list[str]  # what to do with it
    problems: list[str]


def write_export(sheet: SheetToExport, path: object, to: object, variants: object) -> Exported:
    site = QUIZ_SITES[choice(to, QUIZ_SITES, "site")]
    wanted = whole(variants, "The number of variants", 1, MOST_VARIANTS)
    with disk.about_file(path) as file:
        disk.refuse_overwriting(file, sheet.inputs)
        if file.suffix.lower() != site.suffix:
            raise SlotError(f"The name of a file for {site.name} must end in {site.suffix}.")
    problems: list[str] = []
    pools = variant_pools(sheet.questions, sheet.title, wanted, problems)
    intro, left_out = _without_forms(sheet.intro)
    bank = Bank(sheet.title, markdown_html(intro), sheet.feedback, sheet.half_for, pools)
    content = site.write(bank)
    with disk.about_file(path) as file:
        disk.write_atomically(file, content, sheet.inputs)
    summary = [_size_of(pool, wanted) for pool in pools]
    summary += [f"Left out of the intro, as {site.name} takes decimals: {x}" for x in left_out]
    if sheet.half_for and not site.gives_half_points:
        summary.append(f"{site.name} cannot give half the points for a slip, so half_for is lost.")
    return Exported(summary, site.steps(bank), problems + _forms_asked_for(pools, site))


def _size_of(pool: VariantPool, wanted: int) -> str:
    size = f"{pool.name}, {pool.worth}: {counted(len(pool.variants), 'variant')}"
    return f"{size}." if len(pool.variants) == wanted else f"{size}, as no more were found."


def _without_forms(intro: str) -> tuple[str, list[str]]:
    """An intro without its sentences that ask for fractions or percentages, and those."""
    sentences = [each for each in _SENTENCE.findall(intro) if _ASKS_FOR_A_FORM.search(each)]
    for sentence in sentences:
        intro = intro.replace(sentence, "")
    return intro, [plain_text(sentence) for sentence in sentences]


def _forms_asked_for(pools: list[VariantPool], site: QuizSite) -> list[str]:
    """A line for each question whose own words ask for what the site will mark wrong."""
    lines = []
    for pool in pools:
        variant = pool.variants[0]
        words = "\n".join([variant.story_html, *(part.text_html for part in variant.parts)])
        if found := _ASKS_FOR_A_FORM.search(re.sub("<[^>]*>", "", words)):
            order = " ".join(found[0].lstrip(".!?,;:").split())
            lines.append(
                f"{pool.name}: its text says {order!r}, but on {site.name} the "
                "question itself says which form to type. Reword it, and export again."
            )
    return lines
