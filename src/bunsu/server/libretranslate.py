"""LibreTranslate's API, so that its clients and CAT plug-ins work unchanged."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from fastapi import FastAPI, Request
from pydantic import BaseModel, Field

from bunsu.errors import InputError
from bunsu.server.bodies import ERRORS, Body, Count, Text, documented, read, require_length
from bunsu.server.limits import MAX_ITEMS
from bunsu.server.service import Service
from bunsu.text.facts import has_japanese

# Markup is copied as it was written. An HTML parser would rewrite the inline codes that CAT tools send.
_MARKUP = re.compile(
    r"""( <!--.*?(?:-->|\Z)
        | <script\b.*?(?:</script>|\Z)
        | <style\b.*?(?:</style>|\Z)
        | <[/!?]?[a-z](?:"[^"<]*+"|'[^'<]*+'|[^<>])*+> )""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)


class DetectBody(Body):
    q: Text | Annotated[list[Text], Field(max_length=MAX_ITEMS)] = Field(examples=["雨が降り、川があふれました。"])

    @property
    def texts(self) -> list[str]:
        return [self.q] if isinstance(self.q, str) else self.q


class TranslateBody(DetectBody):
    source: Text = Field(description="`ja` or `auto`", examples=["ja"])
    target: Text = Field(description="`en`", examples=["en"])
    format: Text = Field("text", description="`text` or `html`")
    alternatives: int = Field(0, description="Accepted; the list of alternatives is always empty")
    sentences: Count = "auto"


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    targets: list[str]


@dataclass(frozen=True)
class Detection:
    confidence: float
    language: Literal["ja", "en"]


class Translated(BaseModel):
    """Each field is a list if `q` was."""

    translatedText: str | list[str]
    detectedLanguage: Detection | list[Detection] | None = None
    alternatives: list[str] | list[list[str]] | None = None


def add_routes(app: FastAPI, service: Service) -> None:
    @app.post(
        "/translate",
        tags=["LibreTranslate"],
        responses=ERRORS,
        openapi_extra=documented(TranslateBody, forms=True),
        response_model_exclude_none=True,
    )
    async def translate(request: Request) -> Translated:
        """Translates a text or a list of texts from Japanese into English."""
        body = await read(request, TranslateBody, forms=True)
        _require_supported(body)
        require_length(*body.texts)
        is_html = body.format == "html"
        texts = [text for page in body.texts for text in _html_texts(page)] if is_html else body.texts
        english = ["\n".join(line.text for line in lines) for lines in await service.translate(texts, body.sentences)]
        if is_html:
            remaining = iter(english)
            english = [_html_with(page, remaining) for page in body.texts]
        columns: dict[str, Any] = {
            "translatedText": english,
            "detectedLanguage": list(map(_detect, body.texts)) if body.source == "auto" else None,
            "alternatives": [[] for _ in english] if body.alternatives > 0 else None,
        }
        is_list = isinstance(body.q, list)
        return Translated(**{name: cells if is_list else cells[0] for name, cells in columns.items() if cells})

    @app.post("/detect", tags=["LibreTranslate"], responses=ERRORS, openapi_extra=documented(DetectBody, forms=True))
    async def detect(request: Request) -> list[Detection]:
        """Tells Japanese script from any other, which is called English with a confidence of 0."""
        return [_detect("".join((await read(request, DetectBody, forms=True)).texts))]

    @app.get("/languages", tags=["LibreTranslate"])
    async def languages() -> list[Language]:
        """The one direction: Japanese into English."""
        return [Language("en", "English", []), Language("ja", "Japanese", ["en"])]


def _require_supported(body: TranslateBody) -> None:
    for name, value in (("q", body.q), ("source", body.source), ("target", body.target)):
        if not value:
            raise InputError(f"Invalid request: missing {name} parameter")
    for code, known in ((body.source, ("ja", "auto")), (body.target, ("en",))):
        if re.split("[-_]", code.lower())[0] not in known:  # CAT tools send ja-JP and en-US
            raise InputError(f"{code[:40]} is not supported")
    if body.format and body.format not in ("text", "html"):
        raise InputError(f"{body.format[:40]} format is not supported")


def _detect(text: str) -> Detection:
    return Detection(100.0, "ja") if has_japanese(text) else Detection(0.0, "en")


def _unescaped(text: str) -> str:
    try:
        return html.unescape(text)
    except ValueError:  # a number with more digits than Python converts
        raise InputError("Invalid request: q: a character reference is too long") from None


def _html_texts(page: str) -> list[str]:
    """The Japanese between the tags. A line break there only wraps the markup, so does not end a sentence."""
    texts = (_unescaped(text) for text in _MARKUP.split(page)[::2])
    return ["".join(line.strip() for line in text.split("\n")) for text in texts if has_japanese(text)]


def _html_with(page: str, english: Iterator[str]) -> str:
    """The page with a translation in place of each of its `_html_texts`."""
    parts = _MARKUP.split(page)
    places = [place for place in range(0, len(parts), 2) if has_japanese(_unescaped(parts[place]))]
    for place in places:
        # Japanese has no space where a tag interrupts it, but English needs one.
        parts[place] = html.escape(next(english), quote=False) + " " * (place != places[-1])
    return "".join(parts)
