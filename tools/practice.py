"""What a chapter's page needs, so that a reader can answer and write code in it."""

import ast
import base64
import builtins
import hashlib
import json
import re
import zlib
from symtable import SymbolTable, symtable

from tools.cells import CASES, Cell, asked, exercises, kind

IMPORTS = "import math\nfrom dataclasses import dataclass\n\nimport numpy as np"
IN_THE_PAGE = {"math", "dataclass", "np", *dir(builtins)}
Exercise = dict[str, str]


def packed(cases_as_json: str) -> str:
    """Put cases out of sight, in the form that `knnlab.check` takes."""
    return base64.b64encode(zlib.compress(cases_as_json.encode(), 9)).decode()


def stored_cases(check: Cell) -> str:
    """Give the cases that a check cell holds in its output, as JSON."""
    outputs = (output.get("data", {}) for output in check.outputs)
    (cases,) = (data[CASES] for data in outputs if CASES in data)
    return cases


def prompt(cell: Cell) -> str:
    """Give a question's prompt as plain text."""
    return " ".join(re.sub(r"\]\([^)]*\)|[$`*\[\\]", "", asked(cell)).split())


def question_name(cell: Cell) -> str:
    """Name a question by its wording, so that it can move within the book."""
    return "q-" + hashlib.sha256(prompt(cell).encode()).hexdigest()[:10]


def page_exercises(cells: list[Cell]) -> dict[str, Exercise]:
    """Give the self-checked exercises that need only NumPy, by their lasting names."""
    runs = exercises(cells)
    if not runs:
        return {}
    lesson = cells[: cells.index(runs[0][0])]
    helpers = _self_contained(_definitions(lesson, "code"))
    found = {}
    for run in runs:
        for check in (cell for cell in run if kind(cell) == "check"):
            key = json.loads(stored_cases(check))
            name, harness = key["function"], _definitions(run, "harness")
            given = {n: source for n, source in helpers.items() if n != name} | harness
            solution = {name: _definitions(run, "solution")[name]}
            if {name, *harness} <= _self_contained(given | solution).keys():
                found[f"ex-{name}"] = {
                    "function": name,
                    "through": key["through"] or "",
                    "starter": next(c.source for c in run if kind(c) == "starter"),
                    "setup": "\n\n".join([IMPORTS, *given.values()]),
                    "cases": packed(stored_cases(check)),
                }
    return found


def _definitions(cells: list[Cell], sort: str) -> dict[str, str]:
    sources = (c.source for c in cells if c.cell_type == "code" and kind(c) == sort)
    nodes = (node for source in sources for node in ast.parse(source).body)
    kinds = ast.FunctionDef | ast.ClassDef
    return {node.name: ast.unparse(node) for node in nodes if isinstance(node, kinds)}


def _self_contained(definitions: dict[str, str]) -> dict[str, str]:
    """Drop whatever leans on a chapter's data, or on a library that the page lacks."""
    known = IN_THE_PAGE | definitions.keys()
    kept = {
        name: source
        for name, source in definitions.items()
        if _globals(symtable(source, name, "exec")) <= known
    }
    return kept if kept == definitions else _self_contained(kept)


def _globals(table: SymbolTable) -> set[str]:
    own = {each.get_name() for each in table.get_symbols() if each.is_global()}
    return own.union(*map(_globals, table.get_children()))
