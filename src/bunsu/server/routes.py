"""Bunsu's own API, which the editor uses too."""

from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import FastAPI, Request, Response
from pydantic import ConfigDict, Field, StringConstraints

from bunsu.errors import InputError
from bunsu.server.bodies import ERRORS, Body, Count, Text, documented, read, require_length
from bunsu.server.downloads import FORMATS
from bunsu.server.limits import MAX_ITEMS, MAX_TERM, MAX_TERMS
from bunsu.server.service import CheckRecord, Service
from bunsu.translation import Segment

_Term = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TERM, pattern=r"^\P{Cc}*$")
]


class TranslateBody(Body):
    model_config = ConfigDict(extra="forbid", strict=True)

    text: Text = Field(description="Japanese. Line breaks are kept", examples=["雨が降り、川があふれました。"])
    sentences: Count = "auto"
    split: bool = Field(True, description="False takes each line whole")
    max_words: int | None = Field(None, ge=1, examples=[25], description="Raises a count until each sentence fits")
    glossary: dict[_Term, _Term] = Field({}, max_length=MAX_TERMS, description="Japanese terms to English")
    links: bool = Field(False, description="Adds where in the Japanese each English sentence came from")


class CheckBody(Body):
    model_config = ConfigDict(extra="forbid")

    source: Text = Field(examples=["住宅３棟が流されました。"])
    target: Text = Field(examples=["Two houses were swept away."])


class DownloadBody(Body):
    model_config = ConfigDict(extra="forbid")

    format: Literal["tsv", "tmx"]
    pairs: list[tuple[Text, Text]] = Field(max_length=MAX_ITEMS, description="Japanese and English")


@dataclass(frozen=True)
class PlacedSegment(Segment):
    """One Japanese sentence, its English, and the line of the text that it stands on. Offsets count code points."""

    line: int = 1


@dataclass(frozen=True)
class TranslateRecord:
    source: str
    translation: str
    segments: list[PlacedSegment]


@dataclass(frozen=True)
class Health:
    status: Literal["ok"]
    version: str
    max_count: int
    queued: int


def add_routes(app: FastAPI, service: Service) -> None:
    @app.post("/v1/translate", tags=["Bunsu"], responses=ERRORS, openapi_extra=documented(TranslateBody))
    async def translate(request: Request) -> TranslateRecord:
        """Translates a text, and gives each sentence's count, probabilities and findings."""
        body = await read(request, TranslateBody)
        require_length(body.text)
        if body.max_words and body.sentences != "auto":
            raise InputError("Invalid request: sentences and max_words each choose the count; give only one")
        [lines] = await service.translate(
            [body.text],
            body.sentences,
            split=body.split,
            max_words=body.max_words,
            links=body.links,
            glossary=body.glossary,
        )
        segments = [
            PlacedSegment(**vars(segment), line=number)
            for number, line in enumerate(lines, 1)
            for segment in line.segments
        ]
        return TranslateRecord(body.text, "\n".join(line.text for line in lines), segments)

    @app.post("/v1/check", tags=["Bunsu"], responses=ERRORS, openapi_extra=documented(CheckBody))
    async def check(request: Request) -> CheckRecord:
        """Runs the checklist over a Japanese text and any English translation of it."""
        body = await read(request, CheckBody)
        require_length(body.source, body.target)
        return await service.check(body.source, body.target)

    @app.post(
        "/v1/download",
        tags=["Bunsu"],
        responses=ERRORS,
        openapi_extra=documented(DownloadBody),
        response_class=Response,
    )
    async def download(request: Request) -> Response:
        """Writes pairs as a TSV or TMX file that `bunsu prepare` reads."""
        body = await read(request, DownloadBody)
        media_type, write = FORMATS[body.format]
        headers = {"Content-Disposition": f'attachment; filename="pairs.{body.format}"'}
        return Response(write(body.pairs), headers=headers, media_type=media_type)

    @app.get("/health", tags=["Bunsu"])
    async def health() -> Health:
        """The server is up. `queued` counts the requests that it has not yet answered."""
        return Health("ok", app.version, service.translator.max_count, service.batcher.open_requests)
