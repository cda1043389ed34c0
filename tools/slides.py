"""Make a reveal.js deck from each chapter, and one for the teaching guide's lecture."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from tools.cells import AUTHOR_ONLY, NOTE, OPTIONAL, Cell, asked, kind, question
from tools.markup import to_html, without_links
from tools.slide_code import COLORS, code_parts, outputs

# In characters: above a question or under a result, and alone on a slide.
A_LINE_OR_TWO, A_SLIDEFUL = 240, 660
LOOKS_AHEAD = ("We ", "Here ", "Now ", "Let ", "Try ", "To ")  # and explains no result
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
    role: str = "slide"


def slides_of(cells: list[Cell]) -> list[Slide]:
    """Turn a chapter's lesson, with its outputs, into slides."""
    title, _, opening = NOTE.sub("", cells[0].source).partition("\n")
    aims = "\n".join(line for line in opening.splitlines() if line.startswith("- "))
    slides = [Slide((), to_html(f"{title}\n\n{aims}"), to_html(opening))]
    headings: tuple[str, ...] = ()
    prose: list[str] = []  # since the last slide or heading
    notes, before = "", ""  # notes wait for the slide that they lead up to
    for role, part in _parts(cells):
        last, is_opening = slides[-1], slides[-1].headings != headings
        if role == "heading":
            last.notes += notes * is_opening  # a section with no slide of its own
            marks, _, name = part.partition(" ")
            headings, prose, notes = (*headings[: len(marks) - 2], name), [], ""
            if name == "Further reading":
                break
        elif role == "caption":
            last.body += _caption(part)
        elif role == "prose":
            # What follows a result explains it, and may also lead up to the next slide.
            last.notes += to_html(part) * (not is_opening)
            notes += to_html(part)
            if _explains(part, before):
                last.body += _caption(_beginning(part))
            else:
                prose.append(part)
        else:
            setup = _setup(prose, role, is_opening)
            if role in ("predict", "question") and _length(setup) > A_LINE_OR_TWO:
                slides.append(Slide(headings, to_html(setup), notes, role))
            elif setup:
                part = f'<div class="lead-in">{to_html(setup)}</div>{part}'
            # Code and what it draws share their notes.
            notes = notes or last.notes * (not is_opening and role != "question")
            slides.append(Slide(headings, part, notes, role))
            prose, notes = [], ""
        before = role
    return slides


def _parts(cells: list[Cell]) -> Iterator[tuple[str, str]]:
    """Give each piece's role, and its text: Markdown for words, and otherwise HTML."""
    held = ""  # a lone line that prints nothing waits for the next code
    for cell in cells[1:]:
        if kind(cell) in ("question", "predict"):
            yield kind(cell), _question(cell)
        elif kind(cell) == "markdown":
            source = NOTE.sub("", cell.source)
            for text in source.split("\n\n"):
                yield _paragraph(text, is_summary="## Summary" in source)
        elif kind(cell) == "figure":
            if held:  # it is for this figure, so it cannot wait
                yield from code_parts(Cell(cell, source=held.strip(), outputs=[]))
                held = ""
            printed_first = sorted(
                outputs(cell), key=lambda x: not x.startswith("<pre")
            )
            yield from (("slide", output) for output in printed_first)
        elif kind(cell) == "code" and not cell.outputs and "\n" not in cell.source:
            held += f"{cell.source}\n\n"
        elif kind(cell) not in {*AUTHOR_ONLY, "imports"}:
            yield from code_parts(Cell(cell, source=held + cell.source))
            held = ""


def _paragraph(text: str, is_summary: bool) -> tuple[str, str]:
    if text.startswith("##"):
        return "heading", text
    if text.startswith("**Figure "):
        return "caption", text
    if text.startswith("$$"):
        return "formula", to_html(text)
    is_short = is_summary or _length(text) < A_SLIDEFUL
    if text.startswith(("|", "1. ")) or (text.startswith("- ") and is_short):
        return "list", to_html(text)
    return "prose", text


def _explains(paragraph: str, before: str) -> bool:
    """Tell whether a paragraph belongs under the slide that came just before it."""
    if before == "formula":
        return paragraph[0].islower()  # it finishes the sentence
    return before == "result" and not paragraph.startswith(("- ", *LOOKS_AHEAD))


def _beginning(paragraph: str) -> str:
    first, *rest = re.split(r"(?:(?<=[.?])|(?<=[.?][)*])) (?=[A-Z`(*$])", paragraph)
    two = " ".join([first, *rest[:1]])
    is_whole = two.count("(") == two.count(")")
    return two if is_whole and _length(two) < A_LINE_OR_TWO else first


def _setup(prose: list[str], role: str, is_opening: bool) -> str:
    """Choose what the class must see first. Part of a paragraph would make no sense."""
    if (
        not prose
        or role in ("slide", "result")
        or (role == "question" and not is_opening)
    ):
        return ""
    choices = ["\n\n".join(prose)] * (is_opening or role == "formula") + [prose[-1]]
    room = A_LINE_OR_TWO if role == "list" else A_SLIDEFUL
    return next((text for text in choices if _length(text) < room), "")


def _length(text: str) -> int:
    return len(without_links(text))


def _caption(text: str) -> str:
    return f'<div class="caption">{to_html(text)}</div>'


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


def lecture(guide: str, decks: dict[str, list[Slide]]) -> list[Slide]:
    """Join the sections that the guide's one lecture links to, and its summary."""
    plan = guide.partition("### One lecture")[2].partition("\n### ")[0]
    links = re.findall(r"\[([^]]*)\]\([^)]*/([^/)]*)\.ipynb#", plan)
    slides, titles = [], []
    for chapter, its_links in groupby(links, itemgetter(1)):
        first, *rest = decks[chapter]
        titles.append(re.search(r"<h1>\d+\. (.*)</h1>", first.body)[1])
        opening = re.split(r"<p>.*In this chapter", first.notes)[0]  # without its aims
        slides.append(Slide((), f"<h1>{titles[-1]}</h1>", opening))
        for name, _ in its_links:
            if not (found := [slide for slide in rest if slide.headings[-1] == name]):
                raise ValueError(f"{chapter} has no slides under {name!r}.")
            slides += [slide for slide in found if slide.role != "question"]
    slides.append(Slide(("Summary",), to_html(plan[plan.index("\n- ") :])))
    contents = "\n".join(f"- {title}" for title in titles)
    return [Slide((), to_html(f"# Nearest neighbors\n\n{contents}")), *slides]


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
        colors=COLORS,
        slides="".join(f"<section>{stack}</section>" for stack in stacks),
    )
