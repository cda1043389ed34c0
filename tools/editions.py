"""Make the site's, the learner's and the PDF's edition of a chapter from its tags."""

import html
import json
import re
from copy import deepcopy
from itertools import groupby

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tools import practice
from tools.cells import (
    AUTHOR_ONLY,
    NOTE,
    OPTIONAL,
    Cell,
    Option,
    kind,
    output_text,
    question,
    tags,
)

FOLDED = {"imports": "the imports", "figure": "the code for this figure"}
TITLES = {"hint": "Hint", "solution": "Solution"}
Runs = list[tuple[str, list[Cell]]]


def for_site(chapter: NotebookNode, download: str = "") -> NotebookNode:
    """Fold what a reader need not see, and mark what the page's scripts bring to life.

    `download` is the address of the learner's edition.
    """
    cells, runnable = [], practice.page_exercises(chapter.cells)
    for name, run in _runs(chapter, without=AUTHOR_ONLY):
        if name in FOLDED:
            for cell in run:
                _show_source(cell, "hide-input")
        elif name in TITLES:
            opening = f"<details>\n<summary>{TITLES[name]}</summary>"
            run = _between(opening, run, "</details>")
        elif name in ("question", "predict"):
            run = list(map(_with_replies_to_open, run))
        elif name == "starter":
            run = _as_editor(run, runnable, download)
        cells += run
    return _notebook(chapter, _with_side_roads_folded(_with_answers_held(cells)))


def for_print(chapter: NotebookNode) -> NotebookNode:
    """Show figures without their code, and put the answers to questions at the end."""
    cells, answers = [], []
    for name, run in _runs(chapter, without={*AUTHOR_ONLY, "starter"}):
        if name in FOLDED:
            for cell in run:
                _show_source(cell, "remove-input")
        elif name in TITLES:
            run = [new_markdown_cell(f"```{{rubric}} {TITLES[name]}\n```"), *run]
        elif name in ("question", "predict"):
            for cell in run:
                label = f"**Question {len(answers) + 1}.**"
                answers.append(f"{label}\n\n{_replies(cell)}")
                asked = _with_options(cell).removeprefix("**Question.** ")
                cell.source = re.sub(r"^(> )?", rf"\1{label} ", asked)
        cells += run
    if answers:
        cells.append(
            new_markdown_cell("\n\n".join(["## Answers to the questions", *answers]))
        )
    return _notebook(chapter, cells)


def for_learner(chapter: NotebookNode) -> NotebookNode:
    """Clear the outputs, and keep answers out of sight and out of Run All's way."""
    cells: list[Cell] = []
    after_starter, harness = 0, ""
    for name, run in _runs(chapter, without=AUTHOR_ONLY - {"check", "harness"}):
        if name in FOLDED:
            run = [
                _fold(cell, f"Run this cell. It holds {FOLDED[name]}.") for cell in run
            ]
        elif name in TITLES:
            run = [
                new_markdown_cell(
                    _details(TITLES[name], "\n\n".join(map(_as_prose, run)))
                )
            ]
        elif name in ("question", "predict"):
            run = [
                new_markdown_cell(
                    f"{_with_options(c)}\n\n{_details('Answer', _replies(c))}"
                )
                for c in run
            ]
        elif name == "starter":
            after_starter = len(cells) + len(run)
        elif name == "harness":
            harness, run = f"{run[0].source}\n\n\n", []
        elif name == "check":
            cells.insert(after_starter, _self_check(run[0], harness))
            harness, run = "", []
        cells += run
    for cell in cells:
        cell.metadata.pop("tags", None)
        if cell.source.startswith(OPTIONAL):
            cell.metadata["jp-MarkdownHeadingCollapsed"] = True
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return _notebook(chapter, cells)


def _self_check(cell: Cell, harness: str) -> Cell:
    stored = practice.stored_cases(cell)
    key = json.loads(stored)
    through = f", through={key['through']}" if key["through"] else ""
    call = f'check({key["function"]}, "{practice.packed(stored)}"{through})'
    source = f"from knnlab import check\n\n{harness}{call}"
    return _fold(
        new_code_cell(source), f"Run this cell to check your {key['function']}."
    )


def _runs(chapter: NotebookNode, without: set[str]) -> Runs:
    cells = [deepcopy(cell) for cell in chapter.cells if kind(cell) not in without]
    for cell in cells:
        cell.source = NOTE.sub("", cell.source)
    return [(name, list(run)) for name, run in groupby(cells, kind)]


def _notebook(chapter: NotebookNode, cells: list[Cell]) -> NotebookNode:
    for place, cell in enumerate(cells):  # new cells get random ids, which would churn
        cell.id = f"cell-{place}"
    return new_notebook(cells=cells, metadata=deepcopy(chapter.metadata))


def _show_source(cell: Cell, how: str) -> None:
    if "remove-input" not in tags(cell):
        cell.metadata.tags.append(how)
    cell.metadata.setdefault("mystnb", {}).update(
        code_prompt_show=f"Show {FOLDED[kind(cell)]}",
        code_prompt_hide=f"Hide {FOLDED[kind(cell)]}",
    )


def _with_side_roads_folded(cells: list[Cell]) -> list[Cell]:
    """Fold an optional section, from after its first cell up to the next heading."""
    result, is_open = [], False
    for cell in cells:
        if is_open and cell.source.startswith("## "):
            result.append(new_markdown_cell("</details>"))
            is_open = False
        result.append(cell)
        if cell.source.startswith(OPTIONAL):
            fold = '<details class="side-road">\n<summary>Read this section</summary>'
            result.append(new_markdown_cell(fold))
            is_open = True
    return result


def _fold(cell: Cell, label: str) -> Cell:
    """JupyterLab shows only the first line of a folded cell, so say what it is."""
    cell.source = f"# {label}\n{cell.source}"
    cell.metadata["jupyter"] = {"source_hidden": True}
    return cell


def _details(summary: str, body: str, attributes: str = "") -> str:
    return (
        f"<details{attributes}>\n<summary>{summary}</summary>\n\n{body}\n\n</details>"
    )


def _as_prose(cell: Cell) -> str:
    if cell.cell_type == "markdown":
        return cell.source
    printed = output_text(cell).rstrip()
    return f"```python\n{cell.source}\n```" + f"\n\n```text\n{printed}\n```" * bool(
        printed
    )


def _reply(option: Option) -> str:
    return f"{'**Right.**' if option.is_right else '**Not this one.**'} {option.reply}"


def _with_options(cell: Cell) -> str:
    prompt, options = question(cell)
    return "\n".join([prompt, "", *(f"- ({o.letter}) {o.text}" for o in options)])


def _replies(cell: Cell) -> str:
    return "\n".join(f"- ({o.letter}) {_reply(o)}" for o in question(cell)[1])


def _between(opening: str, cells: list[Cell], closing: str) -> list[Cell]:
    return [new_markdown_cell(opening), *cells, new_markdown_cell(closing)]


def _with_replies_to_open(cell: Cell) -> Cell:
    prompt, options = question(cell)
    name = practice.question_name(cell)
    # Blank lines make the summary's text Markdown, so that it can hold mathematics.
    folds = (
        _details(
            f"\n\n({o.letter}) {o.text}\n\n",
            _reply(o),
            f' data-choice="{o.letter}" data-right="{json.dumps(o.is_right)}"',
        )
        for o in options
    )
    opening = f'<div class="question" id="{name}">', prompt, '<div class="options">'
    source = "\n\n".join([*opening, *folds, "</div></div>"])
    return new_markdown_cell(source, metadata={"question": name})


def _with_answers_held(cells: list[Cell]) -> list[Cell]:
    """Put what answers a prediction in a fold, which a script closes until then."""
    result: list[Cell] = []
    for is_answer, group in groupby(cells, lambda cell: "answer" in tags(cell)):
        run = list(group)
        if is_answer:
            name = result[-1].metadata.question
            if run[0].source.startswith("## "):  # a section cannot start inside a fold
                heading, _, run[0].source = run[0].source.partition("\n")
                result.append(new_markdown_cell(heading))
            opening = (
                f'<details class="held" data-question="{name}" open>\n'
                "<summary>Pick an option to see what happens, or skip it here</summary>"
            )
            run = _between(opening, run, "</details>")
        result += run
    return result


def _as_editor(
    run: list[Cell], runnable: dict[str, practice.Exercise], download: str
) -> list[Cell]:
    for name, exercise in runnable.items():
        if exercise["starter"] == run[0].source:
            data = html.escape(json.dumps(exercise))
            opening = f'<div class="editor" id="{name}" data-exercise="{data}">'
            return _between(opening, run, "</div>")
    link = f'<a href="{download}" download>the notebook</a>'
    note = f"This one needs {link}. [Setup](../appendices/setup.md) says how to run it."
    return [*run, new_markdown_cell(note)]
