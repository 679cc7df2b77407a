"""The application: the routes and the page's files behind the guard, with errors as sentences."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from fastapi.staticfiles import StaticFiles
from pydantic import ValidationError
from starlette.exceptions import HTTPException

from seasim.reading.inputs import choose_seed
from seasim.web import game_routes, routes
from seasim.web.devices import Devices
from seasim.web.guard import Guard, refusal
from seasim.web.library import DAMAGED, Library, OutOfDate, games_folder
from seasim.web.matches import LiveMatches
from seasim.web.positions import Impossible
from simulator.errors import SeasimError, printable
from simulator.writing import reason_for


def create_app(
    host: str = "127.0.0.1",
    seed: int | None = None,
    shared: bool = False,
    address: str | None = None,
) -> FastAPI:
    """`seed` makes practice deals repeatable.

    If `shared`, other devices can open the page, at `address`, and each player sees only their own.
    """
    app = FastAPI(openapi_url=None)  # its documentation pages would load from the network
    app.state.library = Library(games_folder())
    app.state.library.remove_drafts()
    app.state.devices = Devices(games_folder())
    app.state.shared, app.state.address = shared, address
    app.state.matches = LiveMatches(None if seed is None else choose_seed(seed))
    app.include_router(routes.router)
    app.include_router(game_routes.router)
    # Windows may be set up to call scripts plain text, which browsers then refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    for kind in (SeasimError, RequestValidationError, ValidationError, HTTPException, OSError):
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(Guard, host=host)
    return app


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return refusal(error.status_code, error.detail)
    if isinstance(error, OSError):
        reason = reason_for(error).lower()
        return refusal(507, f"your games' folder cannot be used ({reason}), so nothing has changed")
    if isinstance(error, Impossible):
        return refusal(422, printable(str(error)), causes=error.causes)
    message = DAMAGED if isinstance(error, ValidationError) else str(error)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        field = next(part for part in reversed(first["loc"]) if isinstance(part, str))
        message = f"{field[:60].replace('_', ' ')}: {first['msg']}"
    return refusal(409 if isinstance(error, OutOfDate) else 422, printable(message))
