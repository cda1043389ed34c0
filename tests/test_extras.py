"""A command installs one extra, so it must not lean on what another one brings."""

import subprocess
import sys
import tomllib
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tools import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
SPHINX_EXTENSIONS = [f"tools.{path.stem}" for path in ROOT.glob("tools/sphinx_*.py")]
WITHOUT = """
import sys
from importlib.machinery import PathFinder

find = PathFinder.find_spec
PathFinder.find_spec = lambda name, *a: None if name in {absent} else find(name, *a)
import {modules}
"""


def needs(name, extra):
    if name == "knnlab":
        lines = PROJECT["optional-dependencies"].get(extra, PROJECT["dependencies"])
    else:
        lines = metadata.requires(name) or []
    for need in map(Requirement, lines):
        if not need.marker or need.marker.evaluate({"extra": extra}):
            yield from ((canonicalize_name(need.name), e) for e in ["", *need.extras])


def installed_by(extra):
    found, waiting = set(), {("knnlab", extra)}
    while waiting:
        found |= waiting
        waiting = {need for each in waiting for need in needs(*each)} - found
    return {name for name, _ in found}


@pytest.mark.parametrize(
    ("extra", "modules"),
    [
        ("lab", ["tools.copy_chapters"]),
        ("teach", ["tools.quiz", "tools.homework.__main__"]),
        ("book", ["tools.serve", *SPHINX_EXTENSIONS]),
    ],
)
def test_a_command_imports_with_only_its_own_extra(extra, modules):
    present = installed_by(extra)
    absent = [
        module
        for module, owners in metadata.packages_distributions().items()
        if present.isdisjoint(map(canonicalize_name, owners))
        and module not in {"tools", *sys.stdlib_module_names}
    ]
    assert "pytest" in absent
    script = WITHOUT.format(absent=absent, modules=", ".join(modules))
    command = [sys.executable, "-c", script]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
