"""Turning a notebook that has been run into a lesson: all that it shows, and none of its code."""

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from slotwidget.site.lesson import WIDGETS, Block, Lesson
from slotwidget.site.prose import Prose, data_url, text_of
from slotwidget.site.running import name_of_cell, without_colours

LEFT_OUT_TAGS = {"notebook-only", "remove-cell"}  # the second is Jupyter Book's

_GAP = '<p class="notice-of-lack">Something here works only in the notebook.</p>'
_TITLE = re.compile(r"<h1\b[^>]*>(.*?)</h1>\s*", re.DOTALL)
_HEADING = re.compile(r"<h([1-6])\b(.*?)</h\1>", re.DOTALL)
_PARAGRAPH = re.compile(r"(?:</?div>|\s)*<p>(.*?)</p>", re.DOTALL)
_SENTENCE_END = re.compile(r"(?<=\w\w[.?!])(?<! [A-Z][a-z][.]) (?=[A-Z])")  # not after Dr. or e.g.
_OBJECT = re.compile(r"<(Axes|Figure|matplotlib|IPython|seaborn|\w+Container object)\b|\bText\(")
_TEX_BRACKETS = re.compile(r"(?<!\\)\\[][()]")
_WRITTEN_OVER = re.compile(r"^.*\r(?=[^\r\n])", re.MULTILINE)  # as a progress counter is


def lesson_from(notebook: NotebookNode, path: Path, pages: Mapping[Path, str]) -> Lesson:
    """`pages` has the page that each of the site's files becomes, by its whole path."""
    lesson = Lesson(file=pages[path.resolve()], title=path.stem, blocks=[])
    reader = _CellReader(path.parent, pages)
    for number, cell in enumerate(notebook.cells, 1):
        if LEFT_OUT_TAGS.isdisjoint(cell.metadata.get("tags", [])):
            lesson.blocks += reader.blocks_of(cell)
            lesson.notes += [f"{name_of_cell(cell, number)}: {note}" for note in reader.notes]
    _take_title(lesson)
    _nest_headings(lesson)
    own_metadata = notebook.metadata.get("slotwidget")
    if isinstance(own_metadata, dict):
        lesson.part = str(own_metadata.get("part", ""))
    return lesson


def _take_title(lesson: Lesson) -> None:
    """Make the first heading the title, and the sentence after it the summary."""
    for place, block in enumerate(lesson.blocks):
        if isinstance(block, str) and (title := _TITLE.search(block)):
            if words := text_of(title[1]):
                lesson.title, lesson.heading = words, title[0].strip()
            following = (each for each in lesson.blocks[place:] if isinstance(each, str))
            if summary := _PARAGRAPH.match("".join(following), title.end()):
                lesson.summary = _SENTENCE_END.split(text_of(summary[1]))[0]
            lesson.blocks[place] = block.replace(title[0], "", 1)
            return


def _nest_headings(lesson: Lesson) -> None:
    """Put every heading under the title, with no level skipped, for a screen reader's outline."""
    open_levels: list[str] = []

    def renumbered(heading: re.Match[str]) -> str:
        open_levels[:] = [*(level for level in open_levels if level < heading[1]), heading[1]]
        tag = f"h{min(len(open_levels) + 1, 6)}"
        return f"<{tag}{heading[2]}</{tag}>"

    lesson.blocks = [
        _HEADING.sub(renumbered, block) if isinstance(block, str) else block
        for block in lesson.blocks
    ]


class _CellReader:
    def __init__(self, folder: Path, pages: Mapping[Path, str]) -> None:
        self.notes: list[str] = []  # on the last cell
        self._prose = Prose(folder, pages, self.notes.append)

    def blocks_of(self, cell: NotebookNode) -> list[Block]:
        self.notes.clear()
        if cell.cell_type == "markdown":
            prose = self._prose.from_markdown(cell.source, cell.get("attachments"))
            return [f"<div>{prose}</div>"]
        if cell.cell_type == "raw" and cell.source.strip():
            self.notes.append("It is a raw cell, and is left out. To show it, make it Markdown.")
        outputs = _with_printing_joined(cell.get("outputs", []))
        return [block for output in outputs for block in self._blocks_of_output(output, cell)]

    def _blocks_of_output(self, output: NotebookNode, cell: NotebookNode) -> Iterator[Block]:
        data = output.get("data", {})
        if output.output_type == "error":  # in a cell that is tagged as meant to fail
            yield _printed(f"{output.ename}: {output.evalue}")
        elif output.output_type == "stream" and output.name == "stdout":
            yield _printed(output.text)
        elif output.output_type == "stream":
            self.notes.append(f"It warned, which the page does not show: {output.text.strip()}")
        elif WIDGETS in data:
            yield from self._widgets(data[WIDGETS])
        elif "application/javascript" in data:
            if not data["application/javascript"].startswith("// slotwidget"):
                self.notes.append("Its JavaScript is left out.")
        elif picture := _picture(output, str(cell.metadata.get("alt", "A plot"))):
            yield picture
        elif shown := self._shown(data):
            yield shown

    def _widgets(self, described: list[dict[str, Any]]) -> Iterator[Block]:
        self.notes.extend(each["note"] for each in described if "note" in each)
        left_out = [each["left_out"] for each in described if "left_out" in each]
        self.notes.extend(left_out)
        if left_out:
            yield _GAP
        yield from (each for each in described if "recipe" in each)

    def _shown(self, data: Mapping[str, Any]) -> str:
        if "text/html" in data:
            shown = self._prose.from_html(data["text/html"])
            return f'<div class="output">{shown}</div>' if shown else _GAP
        latex = _TEX_BRACKETS.sub(_in_dollars, data.get("text/latex", ""))
        if markdown := data.get("text/markdown") or latex:
            return f"<div>{self._prose.from_markdown(markdown)}</div>"
        if others := [kind for kind in data if kind != "text/plain"]:
            self.notes.append(f"Its output of type {others[0]} is left out.")
            return _GAP
        text = data.get("text/plain", "")
        return "" if _OBJECT.search(text) else _printed(text)  # as after .plot()


def _with_printing_joined(outputs: Sequence[NotebookNode]) -> Iterator[NotebookNode]:
    """Printed text comes in pieces. nbclient would join them even across a plot or a widget."""
    for stream, run in groupby(outputs, lambda output: output.get("name")):
        if stream:
            text = "".join(output.text for output in run)
            yield NotebookNode(output_type="stream", name=stream, text=text)  # type: ignore[no-untyped-call]
        else:
            yield from run


def _in_dollars(bracket: re.Match[str]) -> str:
    return "$" if bracket[0][-1] in "()" else "$$"


def _printed(text: str) -> str:
    text = _WRITTEN_OVER.sub("", text)
    return f"<pre>{html.escape(without_colours(text).rstrip())}</pre>" if text.strip() else ""


def _picture(output: NotebookNode, description: str) -> str:
    for kind in ("image/svg+xml", "image/png", "image/jpeg", "image/gif"):
        if content := output.data.get(kind):
            is_text = kind == "image/svg+xml"
            source = (
                data_url(kind, content.encode()) if is_text else f"data:{kind};base64,{content}"
            )
            width = output.metadata.get(kind, {}).get("width")
            size = f' style="--width:{width}px"' if isinstance(width, int | float) else ""
            return (
                f'<div class="plot"{size}>'
                f'<img src="{html.escape(source)}" alt="{html.escape(description)}"></div>'
            )
    return ""
