"""The kinds of cell in a chapter. CONTRIBUTING.md shows how to write each."""

import re
from typing import NamedTuple

from nbformat import NotebookNode as Cell

# A cell has one of these tags, or none if it is prose or lesson code.
KINDS = {
    *("imports", "figure", "question", "predict"),
    *("exercise", "buggy", "starter", "harness", "hint", "solution"),
    *("wrong", "check", "claim", "assertion"),
}
AUTHOR_ONLY = {"wrong", "check", "harness", "claim", "assertion"}
CASES = (
    "text/x-knnlab-cases"  # the type of output in which a check cell stores its cases
)
UNSTABLE = "nbval-ignore-output"
NOTE = re.compile(r"\s*<!-- (given|quotes): (.*?) -->")  # where a number comes from
OPTIONAL = "## Optional: "  # the heading of a section that readers get folded
OPTION = re.compile(r"^- \[([ x])\] ", re.MULTILINE)


def tags(cell: Cell) -> list[str]:
    """List a cell's tags."""
    return cell.metadata.get("tags", [])


def kind(cell: Cell) -> str:
    """Name a cell's kind: one of `KINDS`, or else "markdown" or "code"."""
    return next((tag for tag in tags(cell) if tag in KINDS), cell.cell_type)


def output_text(cell: Cell) -> str:
    """Join what a cell printed and displayed."""
    texts = (
        output.get("text") or output.get("data", {}).get("text/plain", "") + "\n"
        for output in cell.get("outputs", [])
    )
    return "".join(texts)


def exercises(cells: list[Cell]) -> list[list[Cell]]:
    """Give each exercise's cells, which run from its statement to the next one."""
    starts = [i for i, cell in enumerate(cells) if kind(cell) == "exercise"]
    return [cells[a:b] for a, b in zip(starts, [*starts[1:], None], strict=False)]


class Option(NamedTuple):
    """One possible answer to a question, and what to tell a reader who picks it."""

    letter: str
    text: str
    is_right: bool
    reply: str


def question(cell: Cell) -> tuple[str, list[Option]]:
    """Split a question into its prompt and its options."""
    prompt, *rest = OPTION.split(NOTE.sub("", cell.source))
    options = []
    for letter, tick, item in zip("abcdefgh", rest[::2], rest[1::2], strict=False):
        text, _, reply = (" ".join(part.split()) for part in item.partition("\n\n"))
        options.append(Option(letter, text, tick == "x", reply))
    return prompt.strip(), options


def asked(cell: Cell) -> str:
    """Give a question's prompt as one paragraph, without its label."""
    lines = (line.removeprefix("> ") for line in question(cell)[0].splitlines())
    return " ".join(lines).partition(".** ")[2]
