"""The page as a browser draws it."""

from dataclasses import replace
from pathlib import Path

import pytest
from view.samples import Annotator, chinese, dense, simple, simple_gold

from bioee.document import Attribute, Document, Section
from bioee.formats.records import to_record
from bioee.view import render_page, show

LEGIBILITY_FAULTS = (Path(__file__).parent / "legibility.js").read_text()

# The characters whose middles lie inside each highlight.
HIGHLIGHTED_WORDS = """() => [...document.querySelectorAll(".highlight")].map((highlight) => {
    const { x, width } = highlight.getBBox();
    return [...highlight.closest(".row").querySelectorAll(".words")].flatMap((words) =>
        words.textContent.split("").filter((_, index) => {
            const extent = words.getExtentOfChar(index);
            return Math.abs(extent.x + extent.width / 2 - x - width / 2) < width / 2 - 1;
        })).join("");
})"""


def texts(page, selector):
    return sorted(page.locator(selector).all_text_contents())


def drawn_text(page):
    return "".join(page.locator(".words").all_text_contents())


@pytest.mark.parametrize("width", [1200, 480])
@pytest.mark.parametrize("document", [dense(), chinese()], ids=["dense", "chinese"])
def test_everything_is_drawn_and_nothing_overlaps(open_page, document, width):
    page = open_page(render_page([document]), width)
    assert page.evaluate(LEGIBILITY_FAULTS) == []
    assert drawn_text(page) == document.text
    assert page.locator(".row").count() > 1
    assert page.locator(".label").count() == len(document.entities) + len(document.events)
    roles = [argument.role for event in document.events for argument in event.arguments]
    names = roles + [relation.type for relation in document.relations]
    assert page.locator(".head").count() == len(names)
    assert set(texts(page, ".role:not(.equivalence)")) == set(names)
    assert page.locator(".passage").evaluate("p => p.scrollWidth <= p.clientWidth")


def test_negation_speculation_and_gaps_are_marked(open_page):
    page = open_page(render_page([dense()]), width=1300)
    assert texts(page, ".label:has(.negated) .name") == ["Regulation"]
    assert texts(page, ".label:has(.speculated) .name") == ["Negative regulation"] * 2
    assert page.locator(".gap").count() > 0
    assert {"venous", "endothelial cells"} <= set(page.evaluate(HIGHLIGHTED_WORDS))


def test_like_relations_from_one_mention_share_a_line(open_page):
    a = Annotator("Warfarin interacts with aspirin, ibuprofen, naproxen and celecoxib.")
    head, *tails = (a.entity("drug", w) for w in ("Warfarin", "aspirin", "ibuprofen", "naproxen"))
    for tail in tails:
        a.relation("int", head, tail)
    a.relation("effect", head, a.entity("drug", "celecoxib"))
    page = open_page(render_page([a.document()]))
    assert page.evaluate(LEGIBILITY_FAULTS) == []
    assert texts(page, ".role") == ["effect", "int"]
    assert page.locator(".head").count() == 4


def test_offsets_count_code_points(open_page):
    a = Annotator("𝛼 🧬🧬 first line.\r\n𠮷 then 𝛽-actin binds p53.")
    a.event("Binding", "binds", {"Theme": a.entity("Gene", "𝛽-actin")})
    a.entity("Gene", "p53")
    page = open_page(render_page([a.document()]))
    assert sorted(page.evaluate(HIGHLIGHTED_WORDS)) == ["binds", "p53", "𝛽-actin"]


def test_a_sequence_longer_than_a_row_wraps(open_page):
    a = Annotator("Primer " + "ACGT" * 60)
    a.entity("DNA", "ACGT" * 60)
    page = open_page(render_page([a.document()]), width=600)
    assert "".join(page.evaluate(HIGHLIGHTED_WORDS)) == "ACGT" * 60
    assert page.locator(".passage").evaluate("p => p.scrollWidth <= p.clientWidth")


def test_the_slider_hides_low_scores_and_the_events_built_on_them(open_page):
    page = open_page(render_page([simple()]))
    page.locator("#threshold").fill("0.6")
    assert page.locator(".label").count() == 4
    page.locator("#threshold").fill("0.61")
    assert texts(page, ".label") == ["Cancer", "Gene"]
    page.locator("#threshold").fill("1")
    assert texts(page, ".label") == ["Gene"]  # given, so it has no score
    assert drawn_text(page) == simple().text


def test_the_type_filter_hides_a_type_and_its_arcs(open_page):
    page = open_page(render_page([simple()]))
    page.get_by_role("button", name="Development").click()
    assert texts(page, ".label") == ["Cancer", "Gene", "Positive regulation"]
    assert texts(page, ".role") == ["Cause"]
    page.get_by_role("button", name="None").click()
    page.get_by_role("button", name="Cancer").click()
    assert texts(page, ".label") == ["Cancer"]
    page.get_by_role("button", name="All").click()
    assert page.locator(".label").count() == 4


def test_hovering_shows_the_score_and_lights_the_event(open_page):
    page = open_page(render_page([simple()]))
    page.locator(".label", has_text="Development").hover()
    assert page.locator("#tooltip dd").all_text_contents() == [
        "angiogenesis",
        "0.60",
        "tumors (Cancer T2)",
    ]
    assert texts(page, ".label:not(.lit)") == ["Gene"]
    page.mouse.move(0, 0)
    assert page.locator("#tooltip").is_hidden()


def test_against_gold_a_hit_below_the_slider_becomes_a_miss(open_page):
    page = open_page(render_page([simple()], [simple_gold()]))
    assert page.evaluate(LEGIBILITY_FAULTS) == []
    assert texts(page, ".label.hit") == ["✓ Development"]
    assert texts(page, ".label.false") == ["✕ Positive regulation"]
    assert texts(page, ".label.miss") == ["Regulation"]
    assert texts(page, ".role.miss") == ["Theme"]
    assert texts(page, ".label.neutral") == ["Cancer", "Gene"]
    assert page.locator("#tally small").all_text_contents() == ["1", "1", "1"]
    page.locator("#threshold").fill("0.7")
    assert texts(page, ".label.miss .name") == ["Development", "Regulation"]
    assert page.locator("#tally small").all_text_contents() == ["0", "0", "2"]


def test_only_documents_near_the_screen_are_drawn(open_page):
    document = simple()
    page = open_page(render_page(replace(document, id=f"doc-{n}.") for n in range(2000)))
    assert 0 < page.locator("svg").count() < 30
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    page.wait_for_selector("article:last-child svg")
    page.wait_for_selector("article:first-child svg", state="detached")
    page.locator("#search").fill("DOC-1234.")
    page.wait_for_selector("article:nth-child(1235) svg")
    assert page.text_content("#document-count") == "1 of 2,000 documents"


def test_a_narrower_window_wraps_again(open_page):
    page = open_page(render_page([dense()]))
    rows = page.locator(".row").count()
    page.set_viewport_size({"width": 500, "height": 900})
    page.wait_for_selector(f".row:nth-child({rows + 1})")
    assert page.evaluate(LEGIBILITY_FAULTS) == []


MARKUP = "</script><script>window.ran=1</script><!--<img/src=x/onerror='window.ran=1'>&amp;\"{{1}}"


@pytest.mark.parametrize("in_notebook", [False, True])
def test_a_users_text_stays_text(open_page, in_notebook):
    a = Annotator(f"a {MARKUP} binds")
    entity = a.entity(MARKUP, MARKUP, id=MARKUP, attributes=(Attribute(MARKUP, MARKUP),))
    a.event("Binding", "binds", {MARKUP: entity})
    document = a.document(MARKUP, sections=(Section(MARKUP, 0, 1),))
    html = show(document)._repr_html_() if in_notebook else render_page([document])
    page = open_page(html).frames[-1]
    page.locator(".label.entity").hover()
    assert drawn_text(page) == document.text
    assert page.title() == f"{MARKUP} · bioee"
    for selector in ("h2", "h3", ".label.entity", ".role", "#tooltip dt:last-of-type"):
        assert page.text_content(selector) == MARKUP
    assert page.locator("script").count() == 2
    assert page.locator("img").count() == 0
    assert page.evaluate("window.ran ?? top.ran") is None


def test_a_notebook_frame_fits_its_picture(open_page):
    page = open_page(show(to_record(simple()))._repr_html_())
    frame = page.frames[-1]
    assert texts(frame, ".role") == ["AtLoc", "Cause", "Theme"]
    frame.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    content = frame.evaluate("document.body.offsetHeight")
    assert page.locator("iframe").bounding_box()["height"] == pytest.approx(content, abs=2)


def test_pages_without_annotations_offer_no_filters(open_page):
    page = open_page(render_page([Document("plain", "No events here."), Document("empty", "")]))
    assert texts(page, "h2") == ["empty", "plain"]
    assert page.locator("#types").is_hidden()
    assert page.locator("#threshold").is_hidden()
    assert open_page(render_page([])).text_content("#document-count") == "0 documents"
