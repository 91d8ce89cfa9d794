"""The static site, opened from files with no server, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from workbook.cli import main


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("網站")
    assert main(["site", "--out", str(folder), "--lectures", "2"]) == 0
    return folder


@pytest.fixture
def page(browser, site):
    phone = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "offline": True}
    with browser.new_context(**phone) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("requestfailed", lambda request: faults.append(request.url))
        yield page
        assert not faults


def pages_printed(page):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True)))


def test_every_page_fits_a_phone_and_links_only_to_pages_that_exist(page, site):
    for path in site.rglob("*.html"):
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, path.name
        words = page.locator("main").inner_text()
        assert not re.search(r"\$|\\[a-z]+|HELD\d|Start lecture", words), path.name
        for link in page.locator("a[href]").all():
            address = link.get_attribute("href").partition("#")[0]
            assert address.startswith("https://") or (path.parent / address).exists(), address
    page.goto((site / "index.html").as_uri())
    page.get_by_role("link", name="Next").first.tap()
    expect(page.locator("h1")).to_contain_text("2. The perceptron")
    assert page.locator("math").count() > 50


def test_the_first_view_is_small_and_no_control_is_dead(page, site):
    loaded = []
    page.on("request", lambda request: loaded.append(request.url.rpartition("/")[2]))
    page.goto((site / "02_perceptron.html").as_uri())
    sizes = {path.name: path.stat().st_size for path in site.rglob("*")}
    assert sum(sizes.get(name, 0) for name in set(loaded)) < 1e6

    expect(page.locator("figure[data-covered]").first).to_be_hidden()
    page.get_by_text("It always lowers the total").first.tap()
    expect(page.locator("figure[data-covered]").first).to_be_visible()
    page.get_by_role("button", name="Skip the question").tap()
    for figure in page.locator("figure").all():
        picture = figure.locator(".workbook-picture[aria-busy=false]")
        for control in figure.locator("[data-control], [data-step]").all():
            before = picture.get_attribute("data-state")
            if control.get_attribute("data-of"):
                control.tap()
            else:
                at_start = control.input_value() == "0"
                control.press("End" if at_start else "Home")
            expect(picture).not_to_have_attribute("data-state", before)
    page.get_by_role("button", name="One flipped label").tap()
    expect(page.locator(".workbook-caption", has_text="will never stop")).to_be_visible()
    expect(page.locator("main")).to_contain_text("In JupyterLab this figure also has: dragging")


def test_hints_and_questions_work(page, site):
    page.goto((site / "02_perceptron.html").as_uri())
    for opener, hidden in (("Hint 1", "Put x₀ = 1 in front"), ("It doubles", "N appears nowhere")):
        expect(page.get_by_text(hidden)).to_be_hidden()
        page.get_by_text(opener).first.tap()
        expect(page.get_by_text(hidden)).to_be_visible()


def test_it_prints(page, site):
    page.goto((site / "formulas.html").as_uri())
    assert pages_printed(page) == 2
    page.goto((site / "02_perceptron.html").as_uri())
    page.emulate_media(media="print")
    assert all(picture.is_visible() for picture in page.locator(".still img").all())
    expect(page.locator("nav").first).to_be_hidden()


def test_a_folder_with_other_files_is_refused(tmp_path, capsys):
    (tmp_path / "index.html").write_text("my home page")
    assert main(["site", "--out", str(tmp_path)]) == 1 and "other files" in capsys.readouterr().err
