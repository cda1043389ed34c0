"""Make a reveal.js deck from each chapter, and one for the teaching guide's lecture."""

import ast
import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from operator import itemgetter

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from tools.cells import (
    AUTHOR_ONLY,
    NOTE,
    OPTIONAL,
    Cell,
    asked,
    kind,
    lead_in,
    output_text,
    question,
)
from tools.markup import to_html, without_links

MOST_LINES = 18  # of code, or of code and its output, that can be read from a back row
SHOWN_PROSE = ("$$", "|", "1. ")  # formulas, tables and steps
LONGEST_LIST, LONGEST_LEAD_IN = 560, 240  # in characters. Other prose is spoken.
PAGE = """<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><title>{title}</title>
<link rel="icon" href="data:,"><link rel="stylesheet" href="reveal.css">
<link rel="stylesheet" href="slides.css"><style>{colors}</style>
<body><main class="reveal"><div class="slides">{slides}</div></main>
<script src="reveal.js"></script><script src="notes.js"></script>
<script src="slides.js"></script><script src="../_static/mathjax/tex-chtml.js"></script>
</body></html>"""


@dataclass
class Slide:
    """One idea, under its section and any subsection. `body` and `notes` are HTML."""

    headings: tuple[str, ...]
    body: str
    notes: str = ""
    role: str = "slide"  # or "question", "result" or "title"


def slides_of(cells: list[Cell]) -> list[Slide]:
    """Turn a chapter's lesson, with its outputs, into slides."""
    title, _, opening = NOTE.sub("", cells[0].source).partition("\n")
    aims = "\n".join(line for line in opening.splitlines() if line.startswith("- "))
    slides = [Slide((), to_html(f"{title}\n\n{aims}"), to_html(opening), "title")]
    headings: tuple[str, ...] = ()
    waiting, before = "", ""  # prose waits for the slide that it leads up to
    for role, part in _parts(cells):
        if role == "heading":
            if slides[-1].headings != headings:  # a section with no slide of its own
                slides[-1].notes += waiting
            marks, _, name = part.partition(" ")
            headings, waiting = (*headings[: len(marks) - 2], name), ""
            if name == "Further reading":
                break
        elif role == "caption":
            slides[-1].body += _caption(part)
        elif role == "prose":
            if before == "result" and not part.startswith(("- ", *SHOWN_PROSE)):
                slides[-1].body += _caption(_sentences(part)[0])
            # What follows a result explains it, and may also lead up to the next slide.
            slides[-1].notes += to_html(part) * (slides[-1].headings == headings)
            waiting += to_html(part)
        elif role == "notes":
            waiting += part
        else:
            slides.append(Slide(headings, part, waiting, role))
            waiting = ""
        before = role
    return slides


def _parts(cells: list[Cell]) -> Iterator[tuple[str, str]]:
    """Give each piece's role, and its text: Markdown for words, and otherwise HTML."""
    for place, cell in enumerate(cells[1:], start=1):
        if kind(cell) == "question":
            yield "question", _question(cell)
        elif kind(cell) == "predict":
            yield "slide", _ending_of(lead_in(cells[:place])) + _question(cell)
        elif kind(cell) == "markdown":
            paragraphs = NOTE.sub("", cell.source).split("\n\n")
            for before, text in pairwise(["", *paragraphs]):
                yield _paragraph(text, before)
        elif kind(cell) == "figure":
            printed_first = sorted(
                _outputs(cell), key=lambda x: not x.startswith("<pre")
            )
            yield from (("slide", output) for output in printed_first)
        elif kind(cell) not in {*AUTHOR_ONLY, "imports"}:
            yield from _code(cell)


def _paragraph(text: str, before: str) -> tuple[str, str]:
    if text.startswith("##"):
        return "heading", text
    if text.startswith("**Figure "):
        return "caption", text
    is_short = len(without_links(text)) < LONGEST_LIST or before == "## Summary"
    if text.startswith(SHOWN_PROSE) or (text.startswith("- ") and is_short):
        return "slide", _ending_of(before) + to_html(text)
    return "prose", text


def _sentences(paragraph: str) -> list[str]:
    return re.split(r"(?:(?<=[.?])|(?<=[.?][)*])) (?=[A-Z`(*$])", paragraph)


def _caption(text: str) -> str:
    return f'<div class="caption">{to_html(text)}</div>'


def _ending_of(paragraph: str) -> str:
    """Keep a paragraph's last sentences, to set up the slide that follows it."""
    if not paragraph or paragraph.startswith(("#", "- ", "**Figure ", *SHOWN_PROSE)):
        return ""
    if len(without_links(paragraph)) > LONGEST_LEAD_IN:
        paragraph = " ".join(_sentences(paragraph)[-2:])
    return f'<div class="lead-in">{to_html(paragraph)}</div>'


def _question(cell: Cell) -> str:
    _, options = question(cell)
    items = "".join(
        f'<li class="{"right" * option.is_right}">{to_html(option.text)}'
        f'<div class="fragment" data-fragment-index="0">'
        f"{to_html('**Right.** ' * option.is_right + option.reply)}</div></li>"
        for option in options
    )
    prompt = to_html(f"**{kind(cell).title()}.** {asked(cell)}")
    return f'{prompt}<ol class="options">{items}</ol>'


def _code(cell: Cell) -> Iterator[tuple[str, str]]:
    """Show a short cell whole. Of a long one, show its functions and its result."""
    source, results = cell.source, "".join(_outputs(cell))
    if len(f"{source}\n{output_text(cell)}".splitlines()) <= MOST_LINES - 5 * (
        "<table" in results
    ):
        later = f'<div class="fragment">{results}</div>' * bool(results)
        yield "slide", _colored(source) + later
        return
    pieces = [source] if len(source.splitlines()) <= MOST_LINES else _functions(source)
    yield from (("slide", _colored(piece)) for piece in pieces)
    if pieces != [source]:
        yield "notes", f"<pre>{html.escape(source)}</pre>"
    if results:
        yield "result", results


def _functions(source: str) -> list[str]:
    found = []
    for node in ast.parse(source).body:
        for each in node.body if isinstance(node, ast.ClassDef) else [node]:
            if isinstance(each, ast.FunctionDef):
                found.append(ast.get_source_segment(source, each, padded=True))
    return [text for text in found if len(text.splitlines()) <= MOST_LINES + 4]


def _colored(source: str) -> str:
    return highlight(source, PythonLexer(), HtmlFormatter())


def _outputs(cell: Cell) -> Iterator[str]:
    alt = html.escape(cell.metadata.get("mystnb", {}).get("image", {}).get("alt", ""))
    for output in cell.outputs:
        data = output.get("data") or {"text/plain": output["text"]}
        if "text/html" in data:
            yield re.sub(r"(?s)<style scoped>.*?</style>", "", data["text/html"])
        elif "image/png" in data:
            yield f'<img alt="{alt}" src="data:image/png;base64,{data["image/png"]}">'
        else:
            yield "<pre>{}</pre>".format(html.escape(data["text/plain"].strip("\n")))


def lecture(guide: str, decks: dict[str, list[Slide]]) -> list[Slide]:
    """Join the sections that the guide's table for one lecture links to."""
    plan = guide.partition("### One lecture")[2].partition("\n### ")[0]
    slides = [Slide((), "<h1>Nearest neighbors,<br>in one lecture</h1>")]
    links = re.findall(r"\[([^]]*)\]\([^)]*/([^/)]*)\.ipynb#", plan)
    for chapter, its_links in groupby(links, itemgetter(1)):
        first, *rest = decks[chapter]
        slides.append(replace(first, body=first.body.partition("<ul>")[0]))  # no aims
        for name, _ in its_links:
            if not (found := [slide for slide in rest if slide.headings[-1] == name]):
                raise ValueError(f"{chapter} has no slides under {name!r}.")
            slides += [slide for slide in found if slide.role != "question"]
    return slides


def page(title: str, slides: list[Slide]) -> str:
    """Write a deck. Optional sections hang below the slide before them."""
    stacks: list[str] = []
    for slide in slides:
        heading = "## " + " / ".join(slide.headings)
        one = (
            f"<section>{to_html(heading) * bool(slide.headings)}"
            f'<div class="idea"><div>{slide.body}</div></div>'
            f'<aside class="notes">{slide.notes}</aside></section>'
        )
        if heading.startswith(OPTIONAL):
            stacks[-1] += one
        else:
            stacks.append(one)
    return PAGE.format(
        title=html.escape(title),
        colors=HtmlFormatter(style="xcode").get_style_defs(".highlight"),
        slides="".join(f"<section>{stack}</section>" for stack in stacks),
    )
