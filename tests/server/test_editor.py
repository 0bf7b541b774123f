"""The page in headless Chromium, against the shipped model. No test depends on the model's wording."""

import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from bunsu.corpus.readers import read_corpus
from bunsu.corpus.settings import Corpus

SENTENCES = [
    "青波市で大雨",
    "市は川沿いの１２００世帯に避難指示を出し、安全な場所に移動するよう住民に呼びかけています。",
    "𠮷田さんの家など住宅３５棟が流され、警察が被害を調べています。",
    "画面には<script>window.ran = true</script>と表示されました。",
]
ARTICLE = "{}\n{}{}\n\n{}".format(*SENTENCES)
EDIT = "=😀 53 houses were swept away.\nPolice are investigating the damage. <img src=x onerror=window.ran=true>"

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def blank(browser):
    """A tab that must end without a script error, without running the user's text, and without leaving the server."""
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: "//127.0.0.1:" in request.url or faults.append(request.url))
        yield page
        assert faults == [] and page.evaluate("window.ran") is None
        expect(page.locator("main script, main img")).to_have_count(0)


@pytest.fixture
def page(blank, client):
    blank.goto(str(client.base_url))
    submit(blank, ARTICLE)
    expect(blank.locator(".japanese")).to_have_text(SENTENCES)
    return blank


def submit(page, article):
    page.get_by_label("Japanese article").fill(article)
    page.get_by_role("button", name="Translate").click()


def row(page, number):
    return page.locator(".row").nth(number - 1)


def english(page, number):
    return row(page, number).locator("textarea")


def expect_count(page, number, count):
    expect(row(page, number).locator("[aria-pressed=true] b")).to_have_text(str(count))
    expect(row(page, number)).to_have_attribute("aria-busy", "false")


def test_paste_change_a_count_edit_recheck_reload_and_download(page, shipped, tmp_path):
    expect(page.locator(".opens-paragraph .number")).to_have_text(["1", "2", "4"])
    english(page, 3).fill(EDIT)
    expect(row(page, 3).locator(".notes.target")).to_contain_text("Check the number")
    assert any(text.startswith("53") for text in row(page, 3).locator(".marks .found").all_text_contents())
    assert "３５" in "".join(row(page, 3).locator(".japanese .found").all_text_contents())

    for count in (1, 3):
        row(page, 2).get_by_role("button", name=f"{count} sentence").click()
        expect_count(page, 2, count)
        # The estimated count's English came in the whole article's batch, where a near tie may fall otherwise.
        alone, in_batch = shipped.translate(SENTENCES[1], count).text, shipped.translate(ARTICLE).segments[1]
        expected = in_batch.translation if in_batch.requested == count else alone
        assert english(page, 2).input_value().replace("\n", " ") == expected
    texts = [english(page, number).input_value() for number in (1, 2, 3, 4)]
    assert texts[2] == EDIT

    page.reload()
    expect_count(page, 2, 3)
    assert [english(page, number).input_value() for number in (1, 2, 3, 4)] == texts
    expect(row(page, 3).locator(".notes.target")).to_contain_text("Check the number")

    texts = [" ".join(text.split()) for text in texts]
    page.get_by_role("button", name="Copy script").click()
    expect(page.get_by_role("status")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "{}\n\n{} {}\n\n{}".format(*texts)

    for layout, columns in (("TSV", {"source": "Japanese", "target": "English"}), ("TMX", {})):
        page.get_by_role("button", name="Download").click()
        with page.expect_download() as download:
            page.get_by_role("button", name=layout).click()
        download.value.save_as(path := tmp_path / download.value.suggested_filename)
        pairs = [(pair.source, pair.target) for pair in read_corpus(Corpus(file=path, **columns))]
        assert pairs == list(zip(SENTENCES, texts, strict=True))


def test_an_edit_outlives_counts_settings_and_a_changed_article(page):
    page.keyboard.type("jj1")
    expect_count(page, 3, 1)
    page.keyboard.press("Enter")
    page.keyboard.press("ControlOrMeta+A")
    page.keyboard.type("My 2 words.")
    page.keyboard.press("Escape")
    page.keyboard.press("2")
    expect(english(page, 3)).not_to_have_value("My 2 words.")
    page.keyboard.press("1")
    expect(english(page, 3)).to_have_value("My 2 words.")

    page.keyboard.press("g")
    page.get_by_label("Japanese term").fill("青波市")
    page.get_by_label("Its English").first.fill("Deskton")
    page.get_by_role("button", name="Done").click()
    expect(english(page, 1)).to_have_value(re.compile("Deskton"))
    page.get_by_label("Max words per sentence").fill("2")
    page.keyboard.press("Enter")
    expect(row(page, 3)).to_contain_text("Sentence 1 has 3 words; your limit is 2")

    page.get_by_role("button", name="Article").click()
    submit(page, SENTENCES[2])
    expect(page.locator(".japanese")).to_have_text([SENTENCES[2]])
    expect(english(page, 1)).to_have_value("My 2 words.")
    expect(page.locator("#totals")).to_have_text("3 words · 1 sentence · 0:01 on air")

    page.keyboard.press("a")
    submit(page, "別の記事です。")
    expect(page.get_by_role("status")).to_contain_text("1 edited row")
    page.keyboard.press("a")
    page.get_by_role("button", name="Back to the previous article").click()
    expect(english(page, 1)).to_have_value("My 2 words.")


def test_typing_wins_over_a_count_that_arrives_late(page):
    page.keyboard.press("1")
    expect_count(page, 1, 1)
    held = []
    page.route("**/v1/translate", lambda route: held.append(route))
    row(page, 1).get_by_role("button", name="3 sentences").click()
    english(page, 1).fill("Typed meanwhile")
    while not held:
        page.wait_for_timeout(10)
    with page.expect_request_finished(lambda request: request.url.endswith("translate")):
        held[0].continue_()
    expect(row(page, 1)).not_to_have_class(re.compile("unchecked"))
    expect_count(page, 1, 1)
    expect(english(page, 1)).to_have_value("Typed meanwhile")


def test_hovering_lights_the_japanese_and_a_phone_needs_no_sideways_scroll(page):
    english(page, 3).fill("35 houses were swept away.\nPolice are investigating the damage.")
    second = row(page, 3).locator('.marks [data-sentence="1"]').first
    second.hover(force=True)  # it lies under the text area
    lit = "".join(row(page, 3).locator(".japanese .lit").all_text_contents())
    assert "警察" in lit and "住宅" not in lit
    page.set_viewport_size({"width": 340, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_a_lost_server_is_reported_and_the_edit_is_checked_after_a_reload(page):
    page.route("**/v1/check", lambda route: route.abort())
    english(page, 3).fill("53 houses.")
    expect(page.get_by_role("status")).to_contain_text("The server does not answer")
    page.unroute("**/v1/check")
    page.reload()
    expect(row(page, 3).locator(".notes.target")).to_contain_text("53")


def test_the_page_asks_for_the_key(blank, start):
    blank.goto(str(start(api_key="sesame").base_url))
    submit(blank, SENTENCES[0])
    for title, key in (("API key", "barley"), ("That key was refused", "sesame")):
        blank.get_by_role("dialog", name=title).locator("input").fill(key)
        blank.keyboard.press("Enter")
    expect(blank.locator(".japanese")).to_have_text(SENTENCES[:1])


def test_an_edit_can_be_set_aside_and_downloaded_alone_and_another_tab_does_not_replace_it(page):
    machine = english(page, 2).input_value()
    english(page, 2).fill("Mine.")
    page.get_by_role("button", name="Show the model’s version").click()
    expect(english(page, 2)).to_have_value(machine)
    page.get_by_role("button", name="Bring back my edit").click()
    page.reload()

    other = page.context.new_page()
    other.goto(page.url)
    expect(english(other, 2)).to_have_value("Mine.")
    english(other, 2).fill("Theirs.")
    other.reload()
    page.reload()

    page.get_by_role("button", name="Download").click()
    page.get_by_label("Only the rows").check()
    with page.expect_download() as download:
        page.get_by_role("button", name="TSV").click()
    assert download.value.path().read_text("utf-8-sig") == f"Japanese\tEnglish\n{SENTENCES[1]}\tMine.\n"
