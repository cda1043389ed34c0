"""Export chapters' questions, with their replies, for Canvas and for Moodle."""

import re
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from textwrap import indent
from xml.etree.ElementTree import Element, SubElement, tostring

import nbformat
from text2qti.config import Config
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from tools import ROOT, book_files
from tools.cells import AUTHOR_ONLY, NOTE, Cell, Option, asked, kind, question
from tools.markup import to_html, without_links

CHAPTERS = {int(path.name[:2]): path for path in book_files("[0-9]*.ipynb")}
Question = tuple[str, str, list[Option]]  # a name, a prompt and the options


def questions_of(chapter: int) -> Iterator[Question]:
    """Give each question its place and its lead-in, since many refer to the page."""
    section, number = "", 0
    cells = nbformat.read(CHAPTERS[chapter], as_version=4).cells
    for place, cell in enumerate(cells):
        cell.source = without_links(cell.source)
        if kind(cell) == "markdown":
            *_, section = section, *re.findall(r"(?m)^###? (.*)", cell.source)
        elif kind(cell) in ("question", "predict"):
            parts = (
                f"*Chapter {chapter}: {section}*",
                lead_in(cells[:place]),
                asked(cell),
            )
            prompt, number = "\n\n".join(filter(None, parts)), number + 1
            yield f"{chapter}.{number:02}", prompt, question(cell)[1]


def lead_in(earlier: list[Cell]) -> str:
    """Give the paragraph that a question after these cells may lean on, if any."""
    last = next(cell for cell in reversed(earlier) if kind(cell) not in AUTHOR_ONLY)
    paragraph = NOTE.sub("", last.source).split("\n\n")[-1]
    is_prose = kind(last) == "markdown" and not re.match(
        r"[#|]|\$\$|- |1\. ", paragraph
    )
    return paragraph if is_prose else ""


def for_canvas(title: str, questions: list[Question]) -> bytes:
    """Make a QTI package."""
    lines = [f"Quiz title: {title}", "Shuffle answers: true"]
    for name, prompt, options in questions:
        lines += ["", f"Title: {name}", f"1.  {indent(prompt, ' ' * 4).lstrip()}"]
        for option in options:
            lines.append(f"{'*' * option.is_right}{option.letter}) {option.text}")
            lines.append(f"... {option.reply}")
    return QTI(Quiz("\n".join(lines), config=Config())).zip_bytes()


def for_moodle(title: str, questions: list[Question]) -> bytes:
    """Make Moodle XML, since Moodle does not read QTI."""

    def add(parent: Element, tag: str, text: str, **attributes: str) -> Element:
        child = SubElement(parent, tag, attributes)
        SubElement(child, "text").text = text
        return child

    quiz = Element("quiz")
    add(
        SubElement(quiz, "question", type="category"),
        "category",
        f"$course$/top/{title}",
    )
    for name, prompt, options in questions:
        item = SubElement(quiz, "question", type="multichoice")
        add(item, "name", name)
        add(item, "questiontext", to_html(prompt), format="html")
        for setting in ("single", "shuffleanswers"):
            SubElement(item, setting).text = "true"
        for option in options:
            worth = "100" if option.is_right else "0"
            answer = add(
                item, "answer", to_html(option.text), fraction=worth, format="html"
            )
            add(answer, "feedback", to_html(option.reply), format="html")
    return tostring(quiz, "utf-8", xml_declaration=True)


def main(
    arguments: list[str] | None = None, out: Path = ROOT / "_build" / "quizzes"
) -> None:
    parser = ArgumentParser("python -m tools.quiz", description=__doc__)
    parser.add_argument("chapters", nargs="+", type=int, choices=CHAPTERS, metavar="N")
    chapters = sorted(set(parser.parse_args(arguments).chapters))
    questions = [each for chapter in chapters for each in questions_of(chapter)]
    title = f"Nearest Neighbors {', '.join(map(str, chapters))}"
    out.mkdir(parents=True, exist_ok=True)
    for ending, export in {"canvas.zip": for_canvas, "moodle.xml": for_moodle}.items():
        path = out / "-".join(["quiz", *map(str, chapters), ending])
        path.write_bytes(export(title, questions))
        print(f"Wrote {len(questions)} questions to {path}")


if __name__ == "__main__":
    main()
