import re

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.book.chapters import PATHS, of_kind, read
from tools import SITE
from tools.cells import kind

DECKS = ["lecture", *(path.stem for path in PATHS)]
MEASURE_EACH = """async () => {
  const found = [];
  for (const slide of Reveal.getSlides()) {
    const { h, v } = Reveal.getIndices(slide);
    Reveal.slide(h, v);
    const boxes = [...slide.querySelectorAll("h2, .idea *:not(mjx-container *)")]
      .map((part) => part.getBoundingClientRect()).filter((box) => box.width);
    found.push({
      text: slide.innerText.slice(0, 80),
      scale: Number(slide.querySelector(".idea > div").style.scale),
      fits: boxes.every((b) =>
        b.left >= 0 && b.top >= 0 && b.right <= 1280 && b.bottom <= 720),
    });
  }
  return found;
}"""


def open_deck(page, site, name):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{site}slides/{name}.html")
    page.wait_for_selector(".reveal.ready .idea > div[style]")
    return page


@pytest.mark.parametrize("name", DECKS)
def test_every_slide_fits_and_can_be_read(new_page, site, name):
    page = open_deck(new_page(), site, name)
    slides = page.evaluate(MEASURE_EACH)
    assert len(slides) > 15
    assert [s for s in slides if not s["fits"] or s["scale"] < 0.7] == []
    shown = "".join(page.locator(".idea").all_text_contents())
    assert [mark for mark in (r"\(", r"\[", "](", "<!--") if mark in shown] == []


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)
def test_a_chapter_links_to_a_deck_with_its_figures(path):
    page = (SITE / "book" / path.parent.name / f"{path.stem}.html").read_text("utf-8")
    assert f'href="../../slides/{path.stem}.html"' in page
    deck = (SITE / "slides" / f"{path.stem}.html").read_text("utf-8")
    captioned = BeautifulSoup(deck, "html.parser").select(":is(img, iframe) + .caption")
    for notes in BeautifulSoup(deck, "html.parser").select(".notes"):
        spoken = [each.text for each in notes.select("p")]
        assert len(spoken) == len(set(spoken))
    assert len(captioned) == len(of_kind(read(path).cells, "figure"))


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)
def test_a_deck_shows_all_of_the_lessons_code(path):
    deck = (SITE / "slides" / f"{path.stem}.html").read_text("utf-8")
    shown = BeautifulSoup(deck, "html.parser").select(".highlight")
    lines = {line for code in shown for line in code.text.splitlines()}
    for cell in of_kind(read(path).cells, "code"):
        assert {line for line in cell.source.splitlines() if line} <= lines
    assert not [code.text for code in shown if code.text.startswith("    def ")]


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)
def test_code_comes_before_the_figure_that_uses_it(path):
    deck = (SITE / "slides" / f"{path.stem}.html").read_text("utf-8")
    parts = BeautifulSoup(deck, "html.parser").select(".idea :is(.highlight, .caption)")
    shown = iter(line for part in parts for line in part.text.splitlines())
    for cell in read(path).cells:
        first_line = cell.source.partition("\n")[0]
        if kind(cell) == "code":
            assert first_line in shown
        elif figure := re.match(r"\*\*(Figure [\d.]+)", first_line):
            assert any(line.startswith(figure[1]) for line in shown), figure[1]


def test_the_answer_comes_on_the_next_step_and_prose_is_in_the_notes(new_page, site):
    page = open_deck(new_page(), site, PATHS[0].stem)
    assert len(page.evaluate("Reveal.getSlideNotes()")) > 200
    options = page.locator(".present .present .options")
    while not options.count():
        page.keyboard.press("ArrowRight")
    expect(options.get_by_text("Right.")).to_be_hidden()
    page.keyboard.press("ArrowRight")
    expect(options.get_by_text("Right.")).to_be_visible()


def test_an_explorer_is_live_in_a_deck_opened_as_a_file(browser):
    page = browser.new_page(offline=True)
    open_deck(page, f"{SITE.as_uri()}/", "25-walking-a-graph")
    page.evaluate("""Reveal.slide(Reveal.getIndices(
      document.querySelector("iframe").closest("section")).h)""")
    frame = page.frame_locator("iframe")
    # The frame is enlarged, and Playwright's own aim does not allow for that.
    middle = frame.get_by_role("button", name="Finish").evaluate("""(button) => {
      const { x, y, width, height } = button.getBoundingClientRect();
      return [(x + width / 2) / innerWidth, (y + height / 2) / innerHeight];
    }""")
    box = page.locator("iframe").bounding_box()
    page.mouse.click(
        box["x"] + middle[0] * box["width"], box["y"] + middle[1] * box["height"]
    )
    expect(frame.get_by_role("status")).to_contain_text("Stuck")
    page.close()
