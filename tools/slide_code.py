"""Lay a code cell and its outputs out over slides."""

import html
import re
from collections.abc import Iterator

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from tools.cells import Cell, output_text

MOST_LINES = 18  # of code, or of code and its output, that can be read from a back row
COLORS = HtmlFormatter(style="xcode").get_style_defs(".highlight")


def code_parts(cell: Cell) -> Iterator[tuple[str, str]]:
    """Give each slide's role and HTML. An output joins its code, or follows it."""
    results = "".join(outputs(cell))
    room = MOST_LINES - _lines(output_text(cell)) - 5 * ("<table" in results)
    *earlier, last = _pieces(cell.source, room)
    yield from (("slide", _colored(piece)) for piece in earlier)
    if not results:
        yield "slide", _colored(last)
    elif _lines(last) <= room and "print(" not in "".join(earlier):
        yield "slide", f'{_colored(last)}<div class="fragment">{results}</div>'
    else:
        yield "slide", _colored(last)
        yield "result", f'<div class="result">{results}</div>'


def _pieces(source: str, room: int) -> list[str]:
    """Cut long code between definitions, or failing that, at blank lines."""
    if _lines(source) <= room:
        return [source]
    *earlier, last = source.split("\n\n\n")
    blocks = [part for block in earlier for part in _cut(block)]
    return [*_packed(blocks, "\n\n\n"), *_cut(last)]


def _cut(block: str) -> list[str]:
    if _lines(block) <= MOST_LINES + 4 * block.startswith("def "):
        return [block]
    if not block.startswith("class "):
        return _packed(block.split("\n\n"), "\n\n")
    header, _, body = block.partition("\n")
    methods = _packed(re.split(r"\n\n(?=    def )", body), "\n\n")
    return [
        f"{header}{'  # continued' * (i > 0)}\n{some}" for i, some in enumerate(methods)
    ]


def _packed(blocks: list[str], gap: str) -> list[str]:
    pieces: list[str] = []
    for block in blocks:
        if pieces and _lines(pieces[-1] + gap + block) < MOST_LINES:
            pieces[-1] += gap + block
        else:
            pieces.append(block)
    return pieces


def _lines(text: str) -> int:
    return len(text.splitlines())


def _colored(source: str) -> str:
    return highlight(source, PythonLexer(), HtmlFormatter())


def outputs(cell: Cell) -> Iterator[str]:
    """Give each of a cell's outputs as HTML."""
    alt = html.escape(cell.metadata.get("mystnb", {}).get("image", {}).get("alt", ""))
    for output in cell.outputs:
        data = output.get("data") or {"text/plain": output["text"]}
        if "text/html" in data:
            yield re.sub(r"(?s)<style scoped>.*?</style>", "", data["text/html"])
        elif "image/png" in data:
            yield f'<img alt="{alt}" src="data:image/png;base64,{data["image/png"]}">'
        else:
            yield "<pre>{}</pre>".format(html.escape(data["text/plain"].strip("\n")))
