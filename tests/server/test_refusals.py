import copy
import json
import threading
import time
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bunsu.server.limits import MAX_BODY, MAX_TEXT

TEXT = {"text": "雨が降りました。"}
GOOD_BODIES = {
    "/v1/translate": {**TEXT, "sentences": "auto", "split": True, "max_words": None, "glossary": {}, "links": True},
    "/v1/check": {"source": "雨が降りました。", "target": "It rained. It did."},
    "/v1/download": {"format": "tmx", "pairs": [["雨", "Rain"]]},
    "/translate": {"q": "雨", "source": "ja", "target": "en", "format": "html", "alternatives": 1, "sentences": 1},
    "/detect": {"q": "雨", "api_key": None},
}


def assert_refused(response, status, naming=""):
    assert response.status_code == status
    assert list(response.json()) == ["error"] and naming in response.json()["error"]


@pytest.mark.parametrize(
    ("body", "naming"),
    [
        ({}, "missing text"),
        ({"text": 5}, "text"),
        ({**TEXT, "sentences": 0}, "1 to"),
        ({**TEXT, "sentences": 99}, "1 to"),
        ({**TEXT, "sentences": True}, "sentences"),
        ({**TEXT, "sentences": "two"}, "sentences"),
        ({**TEXT, "sentence": 2}, "unknown parameter 'sentence'"),
        ({**TEXT, "sentences": 2, "max_words": 9}, "only one"),
        ({**TEXT, "glossary": {"雨": "two\nlines"}}, "glossary"),
    ],
)
def test_a_bad_parameter_is_named(client, body, naming):
    assert_refused(client.post("/v1/translate", json=body), 400, naming)


@pytest.mark.parametrize("path", GOOD_BODIES)
def test_broken_bodies_get_400(client, path):
    bodies = [
        b"",
        b"{",
        b"[]",
        b"\xff\xfe\0",
        b"[" * 50_000,
        b'{"q": "\\ud800", "text": "\\ud800"}',
        b"q=%89J",
        b"--x\r\n:",
    ]
    for kind in ("application/json", "text/plain", "multipart/form-data", "multipart/form-data; boundary=x"):
        for body in bodies:
            assert_refused(client.post(path, content=body, headers={"Content-Type": kind}), 400)


odd_text = st.text(st.sampled_from("雨は。「」<>&\n\r\0\ue000\ud800\u2028 a1😀") | st.characters(), max_size=12)
odd_values = odd_text | st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | odd_text,
    lambda values: st.lists(values, max_size=3) | st.dictionaries(odd_text, values, max_size=3),
    max_leaves=4,
)
fields = [(path, name) for path, body in GOOD_BODIES.items() for name in body]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.sampled_from(fields), odd_values)
def test_no_value_of_any_field_gives_500(client, field, value):
    path, name = field
    body = json.dumps({**GOOD_BODIES[path], name: value})
    assert client.post(path, content=body, headers={"Content-Type": "application/json"}).status_code in (200, 400)


@pytest.mark.parametrize("text", [f"&#{'9' * 5000};", [""] * 10_001], ids=["reference", "list"])
def test_an_endless_character_reference_or_list_gets_400(client, text):
    assert_refused(client.post("/translate", json={**GOOD_BODIES["/translate"], "q": text}), 400, "q")


def test_a_long_body_or_text_gets_413(client):
    assert_refused(client.post("/v1/translate", content=b" " * (MAX_BODY + 1)), 413, "1,048,576")
    assert_refused(client.post("/v1/translate", content=iter([b" " * MAX_BODY, b" "])), 413)
    assert_refused(client.post("/v1/translate", json={"text": "雨" * (MAX_TEXT + 1)}), 413, "100,000")


def test_a_client_that_sends_all_before_it_reads_still_gets_the_413(client):
    with pytest.raises(urllib.error.HTTPError, match="413"):
        urllib.request.urlopen(str(client.base_url.join("/translate")), b" " * 20 * MAX_BODY)


def stand_in(shipped, before):
    """A translator that calls `before` on every batch."""

    def translate_chunk(chunk, *args, **kwargs):
        before([line for line, _ in chunk])
        return shipped.translate_chunk(chunk, *args, **kwargs)

    other = copy.copy(shipped)
    other.translate_chunk = translate_chunk
    return other


def test_a_full_queue_gets_429_at_once(start, shipped):
    released = threading.Event()
    client = start(stand_in(shipped, lambda lines: TEXT["text"] in lines and released.wait(30)), max_queue=3)
    with ThreadPoolExecutor(3) as pool:
        held = [pool.submit(client.post, "/v1/translate", json=TEXT) for _ in range(3)]
        while client.get("/health").json()["queued"] < 3:
            time.sleep(0.01)
        refused = client.post("/v1/translate", json=TEXT)
        released.set()
    assert_refused(refused, 429)
    assert refused.headers["Retry-After"] == "1"
    assert [future.result().status_code for future in held] == [200] * 3


def test_a_failure_is_logged_without_the_article(start, shipped, caplog, capfd):
    def fail(lines):
        if "embargoed" in lines[0]:
            raise KeyError(lines[0])

    client = start(stand_in(shipped, fail))
    assert_refused(client.post("/translate", params={"q": "embargoed", "source": "ja", "target": "en"}), 500)
    assert client.post("/v1/translate", json=TEXT).status_code == 200
    log = caplog.text + "".join(capfd.readouterr())
    assert "KeyError" in log and "embargoed" not in log


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "news.example"},
        {"Host": "localhost.news.example"},
        {"Host": "127.0.0.1.news.example"},
        {"Origin": "https://news.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused_on_loopback(client, headers):
    assert_refused(client.post("/v1/translate", json=TEXT, headers=headers), 403)
    assert_refused(client.get("/", headers=headers), 403)


@pytest.mark.parametrize("host", ["localhost:9000", "[::1]:8000", "127.0.0.1"])
def test_any_loopback_name_is_accepted(client, host):
    assert client.get("/health", headers={"Host": host, "Origin": f"http://{host}"}).status_code == 200


def test_with_a_key_every_post_needs_it(start):
    client = start(api_key="sesame", loopback=False)
    for path, body in GOOD_BODIES.items():
        for key in (None, "", "barley", "胡麻", 5):
            assert_refused(client.post(path, json={**body, "api_key": key}), 403, "API key")
        assert client.post(path, json={**body, "api_key": "sesame"}).status_code == 200
        headers = {"Authorization": "Bearer sesame", "Host": "desk.example"}
        assert client.post(path, json=body, headers=headers).status_code == 200
