"""The routes. Each only reads a request and hands it on; they run on threads, side by side."""

import json
import mimetypes
from pathlib import Path
from typing import Annotated, Any

from fastapi import Depends, FastAPI, Query, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response, StreamingResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from seasim.inputs import choose_seed
from seasim.web import hints, positions
from seasim.web.facts import built_in, facts
from seasim.web.guard import Guard, refusal
from seasim.web.matches import Matches
from seasim.web.practice import OutOfDate
from seasim.web.requests import Choice, NewMatch, Position
from seasim.web.reviews import start_review
from simulator.errors import SeasimError, printable
from simulator.rules import Rules

Data = dict[str, Any]


def create_app(host: str = "127.0.0.1", seed: int | None = None) -> FastAPI:
    """`seed` makes the practice deals repeatable."""
    app = FastAPI(openapi_url=None)  # its documentation pages would load from the network
    matches = Matches(None if seed is None else choose_seed(seed))

    app.get("/api/game")(facts)

    @app.post("/api/points")
    def points(position: Position) -> Data:
        return positions.points(position)

    @app.post("/api/advice")
    def advice(position: Position) -> Data:
        return positions.advice(position)

    @app.post("/api/matches")
    def start_match(wanted: NewMatch) -> Data:
        opponents = [built_in(name) for name in wanted.opponents]
        return match(matches.start(opponents, Rules(wanted.expansions), wanted.replaces))

    @app.get("/api/matches/{name}")
    def match(name: str) -> Data:
        return {"id": name, **matches[name].seen()}

    @app.post("/api/matches/{name}/moves")
    def move(name: str, choice: Choice) -> Data:
        matches[name].choose(choice.step, choice.option)
        return match(name)

    @app.post("/api/matches/{name}/hint")
    def hint(name: str) -> Data:
        return hints.hint(*matches[name].position())

    @app.get("/api/matches/{name}/record")
    def record(name: str) -> Response:
        saved_as = {"Content-Disposition": 'attachment; filename="seasim-match.jsonl"'}
        line = f"{json.dumps(matches[name].record())}\n"
        return Response(line, media_type="application/jsonl", headers=saved_as)

    @app.post("/api/review")
    def review(
        file: Annotated[bytes, Depends(_body)],
        game: Annotated[int, Query(ge=1)] = 1,
        seat: int | None = None,
    ) -> Response:
        return StreamingResponse(start_review(file, game, seat), media_type="application/jsonl")

    # Windows may be set up to call scripts plain text, which browsers then refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    for kind in (SeasimError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(Guard, host=host)
    return app


async def _body(request: Request) -> bytes:
    return await request.body()


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return refusal(error.status_code, error.detail)
    if isinstance(error, positions.Impossible):
        return refusal(422, printable(str(error)), causes=error.causes)
    message = str(error)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        field = next(part for part in reversed(first["loc"]) if isinstance(part, str))
        message = f"{field[:60].replace('_', ' ')}: {first['msg']}"
    return refusal(409 if isinstance(error, OutOfDate) else 422, printable(message))
