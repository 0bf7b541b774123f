"""A request's body as a validated record, once its API key is accepted."""

import codecs
import secrets
from typing import Annotated, Any, Literal, TypeVar
from urllib.parse import parse_qsl

from fastapi import HTTPException, Request
from pydantic import BaseModel, Field, ValidationError
from pydantic_core import from_json
from starlette.datastructures import MultiDict

from bunsu.errors import InputError
from bunsu.server.limits import MAX_ITEMS, MAX_TEXT

# A constraint also makes pydantic refuse text that is not valid Unicode.
Text = Annotated[str, Field(min_length=0)]
Count = Annotated[
    Literal["auto"] | int,
    Field(description="English sentences for each Japanese one: `auto`, or from 1 to the model's `max_count`"),
]


class Body(BaseModel):
    api_key: str | None = Field(None, description="In place of the `Authorization: Bearer` header")


class Error(BaseModel):
    error: str


_Body = TypeVar("_Body", bound=Body)

ERRORS: dict[int | str, dict[str, Any]] = {
    400: {"model": Error, "description": "The request cannot be used"},
    403: {"model": Error, "description": "The API key is missing or wrong, or the Host or Origin is foreign"},
    413: {"model": Error, "description": "The body or its text is too long"},
    429: {"model": Error, "description": "The queue is full"},
}


def documented(model: type[Body], *, forms: bool = False) -> dict[str, Any]:
    """A route's `openapi_extra`. FastAPI's own parsing takes JSON or a form, not both, and precedes any key check."""
    kinds = ["application/json", *["application/x-www-form-urlencoded", "multipart/form-data"] * forms]
    content = {kind: {"schema": model.model_json_schema()} for kind in kinds}
    return {"requestBody": {"required": True, "content": content}}


async def read(request: Request, model: type[_Body], *, forms: bool = False) -> _Body:
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    fields = await _form(request, kind) if forms and not kind.endswith("json") else _json(await request.body())
    _require_key(request, fields.get("api_key"))
    try:
        return model.model_validate({name: value for name, value in fields.items() if value is not None})
    except ValidationError as error:
        raise InputError(f"Invalid request: {_problem(error)}") from None


def require_length(*texts: str) -> None:
    if (length := sum(map(len, texts))) > MAX_TEXT:
        raise HTTPException(413, f"the text has {length:,} characters; the limit is {MAX_TEXT:,}")


def _json(body: bytes) -> dict[str, Any]:
    try:
        fields = from_json(body.removeprefix(codecs.BOM_UTF8), cache_strings=False)
    except ValueError as error:
        raise InputError(f"Invalid request: the body is not JSON in UTF-8 ({error})") from None
    if not isinstance(fields, dict):
        raise InputError("Invalid request: the body must be a JSON object")
    return fields


async def _form(request: Request, kind: str) -> dict[str, Any]:
    """The fields of the body and of the query string. Blank options are not given, and a repeated `q` is a list."""
    try:
        items: list[tuple[str, Any]] = [*_url_encoded(request.scope["query_string"])]
        if kind == "multipart/form-data":
            items += (await request.form(max_files=0, max_fields=MAX_ITEMS)).multi_items()
        else:  # Starlette would read what `curl -d q=日本語` sends as Latin-1
            items += _url_encoded(await request.body())
    except ValueError:
        raise InputError(f"Invalid request: not a form in UTF-8 of at most {MAX_ITEMS:,} fields") from None
    fields = MultiDict([(name, value) for name, value in items if value or name == "q"])
    return {**fields, "q": texts} if len(texts := fields.getlist("q")) > 1 else dict(fields)


def _url_encoded(data: bytes) -> list[tuple[str, str]]:
    return parse_qsl(data.decode(), keep_blank_values=True, errors="strict", max_num_fields=MAX_ITEMS)


def _require_key(request: Request, in_body: object) -> None:
    if (key := request.app.state.api_key) is None:
        return
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    given = token.strip() if scheme.lower() == "bearer" else in_body
    if not (isinstance(given, str) and given.isascii() and secrets.compare_digest(given, key)):
        raise HTTPException(403, "Invalid API key" if given else "This server needs an API key")


def _problem(error: ValidationError) -> str:
    problems = error.errors(include_input=False, include_url=False)
    name = str(next(iter(problems[0]["loc"]), "body"))
    if problems[0]["type"] == "missing" and len(problems[0]["loc"]) == 1:
        return f"missing {name} parameter"
    if problems[0]["type"] == "extra_forbidden":
        return f"unknown parameter {name[:40]!r}"
    messages = dict.fromkeys(problem["msg"] for problem in problems if problem["loc"][:1] == problems[0]["loc"][:1])
    return f"{name}: {'; or '.join(messages)}"
