"""The HTML of a site's pages. js/src/site/ is what brings it to life."""

from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby
from typing import NamedTuple
from urllib.parse import quote

from slotwidget.common.wording import counted
from slotwidget.pages.document import script_json
from slotwidget.screens.bundles import bundle
from slotwidget.site.lesson import Exhibit, Lesson

HOME, MACHINE, ASK = "index.html", "machine.html", "ask.html"

_DOCUMENT = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="{generator}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
<script>document.body.dataset.theme =
matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light"</script>
<div id="page" data-build="{build}" data-pyodide="{pyodide}">
{body}
</div>
{scripts}
</body>
</html>
"""
_NO_SCRIPTS = """<p id="no-scripts" class="notice-of-lack">Scripts are blocked here, so you can read
this page but not play or answer. Turn JavaScript on, or ask your teacher for a link to it on
another site. From a course site such as Canvas, download the file and open it.</p>"""
_TOOLS = f"""<div class="cards">
<a class="card" href="{MACHINE}">
<span class="emblem" aria-hidden="true"><i>7</i><i>7</i><i>7</i></span>
<b>Play the machine</b>
<small>Pull, and see your luck beside the exact odds.</small></a>
<a class="card" href="{ASK}">
<span class="emblem" aria-hidden="true"><i>P(A | B)</i></span>
<b>Ask any question</b>
<small>Type a problem from your textbook, and see it worked out.</small></a>
</div>"""


class Frame(NamedTuple):
    """What is the same around every page of a site."""

    generator: str
    build: str  # changes whenever the scripts do
    pyodide: str
    scripts: str  # as HTML

    def around(self, title: str, *sections: str) -> str:
        return _DOCUMENT.format(
            generator=self.generator,
            title=escape(title),
            style=bundle("site.css"),
            build=self.build,
            pyodide=escape(self.pyodide),
            body="\n".join(sections),
            scripts=self.scripts,
        )


def header(site_title: str, current: str) -> str:
    links = [
        _link(file, escape(label), 'aria-current="page"' if file == current else "")
        for file, label in ((HOME, site_title), (MACHINE, "Machine"), (ASK, "Ask"))
    ]
    return f'<header><nav aria-label="Site">{"".join(links)}</nav></header>'


def lesson_main(lesson: Lesson) -> str:
    heading = lesson.heading or f"<h1>{escape(lesson.title)}</h1>"
    title = heading.replace("<h1", '<h1 tabindex="-1"', 1)
    no_scripts = _NO_SCRIPTS if lesson.exhibits else ""
    look = "tool" if lesson.is_one_widget else "lesson"
    lines = [
        f'<main class="{look}">',
        f"<div>{title}</div>",
        no_scripts,
        *_blocks(lesson),
        "</main>",
    ]
    return "\n".join(lines)


def onward(
    following: Lesson | None, *, back: Lesson | None = None, practice: Lesson | None = None
) -> str:
    """The links at the end of a page."""
    cards = []
    if back:
        cards.append(_card(back.file, "Back to the lesson", back.title))
    if practice:
        cards.append(_card(practice.file, "Practise with numbers of your own", practice.title))
    if following:
        cards.append(_card(following.file, "Next", following.title, 'rel="next"'))
    else:
        cards.append(_card(HOME, "That was the last lesson", "See how you have done"))
    return f'<nav class="onward" aria-label="Onward">{"".join(cards)}</nav>'


def home_main(site_title: str, lessons: Sequence[Lesson]) -> str:
    lines = [
        '<main class="home">',
        f'<h1 tabindex="-1">{escape(site_title)}</h1>',
        "<p>There is nothing to install. This browser keeps your answers and your games.</p>",
        _TOOLS,
    ]
    for part, its_lessons in groupby(lessons, lambda lesson: lesson.part):
        if part:
            lines.append(f"<h2>{escape(part)}</h2>")
        lines += ['<ul class="course">', *map(_entry, its_lessons), "</ul>"]
    return "\n".join([*lines, "</main>"])


def _entry(lesson: Lesson) -> str:
    standing = ""
    if keys := lesson.exercise_keys:
        count = counted(len(keys), "exercise")
        standing += f'<span data-exercises="{" ".join(keys)}">{count}</span>'
    if lesson.practice:
        label = f'aria-label="Practice sheet: {escape(lesson.practice.title)}"'
        standing += _link(lesson.practice.file, "Practice sheet", label)
    return (
        f"<li>{_link(lesson.file, escape(lesson.title))}<p>{escape(lesson.summary)}</p>"
        + (f'<p class="standing">{standing}</p>' if standing else "")
        + "</li>"
    )


def _blocks(lesson: Lesson) -> Iterator[str]:
    twins: Counter[str] = Counter()
    for block in lesson.blocks:
        if isinstance(block, str):
            yield block
        else:
            # A game is kept by its page and recipe, so two that are alike need telling apart.
            twins[block["recipe"]] += 1
            path = f"{lesson.file}#{twins[block['recipe']]}"
            yield _widget(block, path, lesson.is_one_widget)


def _widget(exhibit: Exhibit, path: str, is_alone: bool) -> str:
    kind = exhibit["kind"]
    words = exhibit["still"]["_snapshot"]["text"] if kind == "exercise" else "Something to play"
    carried = script_json(exhibit | {"path": path, "isAlone": is_alone})
    return (
        f'<div class="widget" data-kind="{kind}"><p>{escape(words)}</p>'
        f'<script type="application/json">{carried}</script></div>'
    )


def _card(file: str, lead: str, title: str, attributes: str = "") -> str:
    content = f"<small>{lead}</small> <b>{escape(title)}</b>"
    return _link(file, content, f'class="card" {attributes}')


def _link(file: str, content: str, attributes: str = "") -> str:
    return f'<a href="{quote(file)}" {attributes}'.rstrip() + f">{content}</a>"
