import html
import json
import urllib.error
from concurrent.futures import ThreadPoolExecutor

import pytest
from libretranslatepy import LibreTranslateAPI

RAIN = "市は１４日、川沿いの１２００世帯に避難指示を出し、安全な場所に移動するよう呼びかけています。"
LIBRE = {"q": RAIN, "source": "ja", "target": "en"}


def test_a_text_gets_the_librarys_record_with_line_numbers(client, shipped):
    text = f"大雨で避難指示\n\n{RAIN}雨が降りました。"
    record = client.post("/v1/translate", json={"text": text, "sentences": 2}).json()
    assert [segment.pop("line") for segment in record["segments"]] == [1, 3, 3]
    assert record == json.loads(json.dumps(shipped.translate(text, 2).to_dict()))


def test_a_windows_files_text_and_an_empty_text_are_accepted(client):
    assert client.post("/v1/translate", json={"text": "\ufeffAP\r\n\r\nAFP"}).json()["translation"] == "AP\n\nAFP"
    assert client.post("/v1/translate", json={"text": ""}).json() == {"source": "", "translation": "", "segments": []}


def test_concurrent_clients_each_get_their_own_answer(client):
    def ask(number):
        body = {"text": f"{7100 + number}人が避難し、学校に集まりました。", "sentences": ["auto", 1, 2][number % 3]}
        return body, client.post("/v1/translate", json=body).json()

    with ThreadPoolExecutor(16) as pool:
        for body, record in pool.map(ask, range(32)):
            [segment] = record["segments"]
            assert segment["source"] == body["text"]
            assert body["sentences"] in ("auto", segment["requested"])


def test_a_requests_glossary_tops_the_servers_and_reaches_no_other_request(start):
    client = start(glossary={"青波市": "Houseville", "月見川": "Moon Creek"})
    body = {"text": "青波市は月見川の近くにあります。"}
    own = client.post("/v1/translate", json={**body, "glossary": {"青波市": "Deskton"}}).text
    assert "Deskton" in own and "Moon Creek" in own
    assert "Houseville" in client.post("/v1/translate", json=body).text


def test_check_places_a_wrong_number_in_code_points(client):
    pair = {
        "source": "𠮷田さんの家など３５棟が流されました。",
        "target": "Floods swept away 53 houses. One was Yoshida's.",
    }
    record = client.post("/v1/check", json=pair).json()
    marked = {pair[f["side"]][f["start"] : f["end"]] for f in record["findings"] if f["kind"] == "number"}
    assert any(text.startswith("３５") for text in marked) and "53" in marked
    assert (record["flag"], record["count"], len(record["links"])) == (1, 2, 2)


def test_the_manual_lists_every_route_and_needs_no_other_server(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert set(paths) == {
        "/v1/translate",
        "/v1/check",
        "/v1/download",
        "/health",
        "/translate",
        "/detect",
        "/languages",
    }
    assert (
        "sentences"
        in paths["/v1/translate"]["post"]["requestBody"]["content"]["application/json"]["schema"]["properties"]
    )
    assert "swagger" in (page := client.get("/docs").text) and "https://" not in page


def test_libretranslates_own_client_works(start, shipped):
    url = str(start(api_key="sesame").base_url)
    libre = LibreTranslateAPI(url, "sesame")
    assert libre.translate(RAIN, "ja", "en") == shipped.translate(RAIN).text
    assert {"code": "ja", "name": "Japanese", "targets": ["en"]} in libre.languages()
    assert libre.detect(RAIN) == [{"confidence": 100, "language": "ja"}]
    with pytest.raises(urllib.error.HTTPError, match="403"):
        LibreTranslateAPI(url, "barley").translate(RAIN, "ja", "en")


@pytest.mark.parametrize(
    "request_",
    [
        {"json": LIBRE},
        {"json": {**LIBRE, "source": "ja-JP", "target": "en_US", "format": "text", "api_key": "", "alternatives": 0}},
        {"data": {**LIBRE, "format": "", "alternatives": ""}},
        {"params": LIBRE},
        {"files": {name: (None, value) for name, value in LIBRE.items()}},
        {"content": f"q={RAIN}&source=ja&target=en"},  # as curl -d sends it, not percent-encoded
    ],
)
def test_libretranslate_takes_json_forms_and_query_strings(client, shipped, request_):
    assert client.post("/translate", **request_).json() == {"translatedText": shipped.translate(RAIN).text}


def test_a_list_in_q_gives_lists(client, shipped):
    body = {"q": [RAIN, "", "AP\nAFP"], "source": "auto", "target": "en", "alternatives": 3}
    answer = client.post("/translate", json=body).json()
    assert answer["translatedText"] == [shipped.translate(RAIN).text, "", "AP\nAFP"]
    assert [found["language"] for found in answer["detectedLanguage"]] == ["ja", "en", "en"]
    assert answer["alternatives"] == [[], [], []]
    assert client.post("/translate", data=body).json() == answer


def test_html_keeps_its_markup_and_its_text_stays_text(client, shipped):
    before, after = '<p title="題 > 名"><x id="1"/>', "</p><!-- 注 --><script>a = '雨'</script><b>AT&amp;T</b>"
    body = {**LIBRE, "q": f"{before}&lt;script&gt;と\n  書きました。{after}", "format": "html"}
    english = html.escape(shipped.translate("<script>と書きました。").text, quote=False)
    assert client.post("/translate", json=body).json() == {"translatedText": before + english + after}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"q": ""}, "Invalid request: missing q parameter"),
        ({"source": None}, "Invalid request: missing source parameter"),
        ({"source": "fr"}, "fr is not supported"),
        ({"target": "de"}, "de is not supported"),
        ({"format": "pdf"}, "pdf format is not supported"),
    ],
)
def test_libretranslates_errors_have_its_wording(client, change, message):
    response = client.post("/translate", json={**LIBRE, **change})
    assert (response.status_code, response.json()) == (400, {"error": message})
