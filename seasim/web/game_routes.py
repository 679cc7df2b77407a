"""The routes of my games: the list, reviews, puzzles, and the devices that share them."""

from datetime import datetime
from typing import Annotated, Any
from urllib.parse import quote

import segno
from fastapi import APIRouter, Body, Depends, Query, Request
from fastapi.responses import Response, StreamingResponse

from seasim.web import games, puzzles, reviews, uploads
from seasim.web.devices import MINUTES
from seasim.web.library import Library
from seasim.web.progress import progress
from seasim.web.sessions import Mine, give_cookie
from simulator.errors import SeasimError

router = APIRouter(prefix="/api")

Data = dict[str, Any]
Text = Annotated[str, Body(embed=True, max_length=250)]


async def _body(request: Request) -> bytes:
    return await request.body()


def _download(content: str | bytes, name: str) -> Response:
    saved_as = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    return Response(content, media_type="application/octet-stream", headers=saved_as)


@router.get("/games")
def list_games(library: Mine) -> Data:
    library.remove_drafts()
    found, damaged = games.listing(library)
    return {
        "games": [games.summary(saved, number) for number, saved in enumerate(found, 1)][::-1],
        "damaged": [games.about_damaged(library, name) for name in damaged],
    }


@router.post("/games/import")
def import_games(
    upload: Annotated[bytes, Depends(_body)],
    library: Mine,
    me: Annotated[str, Query(max_length=200)] = "",
) -> Data:
    return uploads.import_upload(library, upload, me.strip() or None)


@router.get("/games/export")
def export_all(library: Mine) -> Response:
    name = f"seasim-games-{datetime.now():%Y-%m-%d-%H%M%S}.jsonl"
    return _download(games.exported(games.listing(library).games), name)


@router.get("/games/{name}")
def about_game(name: str, library: Mine) -> Data:
    saved, number = library[name], games.numbers(games.listing(library).games).get(name)
    return games.summary(saved, number) | {"seats": reviews.seats_to_review(saved)}


@router.get("/games/{name}/export")
def export(name: str, library: Mine) -> Response:
    saved = library[name]
    return _download(games.exported([saved]), games.file_name(saved))


@router.get("/games/{name}/file")
def damaged_file(name: str, library: Mine) -> Response:
    data = library.file(name)
    if name not in games.listing(library).damaged:  # it might show an opponent's hand
        raise SeasimError("that game is not damaged; export it instead")
    return _download(data, library.path(name).name)


@router.delete("/games/{name}")
def delete(name: str, library: Mine) -> Data:
    library.delete(name)
    return {}


@router.post("/games/{name}/replace")
def replace(name: str, correction: Text, library: Mine) -> Data:
    uploads.replace(library, name, correction)
    return {}


@router.post("/games/{name}/seat")
def take_seat(name: str, seat: Annotated[int, Body(embed=True)], library: Mine) -> Data:
    reviews.take_seat(library, name, seat)
    return about_game(name, library)


@router.post("/games/{name}/review")
def review(name: str, library: Mine, seat: int | None = None) -> Response:
    lines = reviews.review_saved(library, name, seat)
    return StreamingResponse(lines, media_type="application/jsonl")


@router.post("/games/{name}/decisions/{number}/hint")
def reviewed_hint(name: str, number: int, library: Mine, seat: int | None = None) -> Data:
    return reviews.closer_look(library[name], seat, number)


@router.get("/progress")
def my_progress(library: Mine) -> Data:
    return progress(library)


# Train


@router.get("/puzzle")
def puzzle(
    library: Mine,
    game: str | None = None,
    habit: str | None = None,
    passed: Annotated[list[str] | None, Query()] = None,
    early: bool = False,
) -> Data:
    return puzzles.next_puzzle(library, game, habit, passed or (), early)


@router.post("/games/{name}/puzzles/{key}")
def answer_puzzle(name: str, key: str, option: Text, library: Mine) -> Data:
    return puzzles.answer_puzzle(library, name, key, option)


# Devices


def _browser(request: Request, library: Library) -> str:
    if not request.app.state.shared:
        raise SeasimError("only this computer can reach the page, so there is nothing to link")
    if library.owner is None:
        raise SeasimError("a device is known by a cookie; allow cookies and reload the page")
    return library.owner


@router.get("/devices")
def devices(request: Request, library: Mine) -> Data:
    return {"shared": request.app.state.shared, "linked": len(library.owners or ()) > 1}


@router.post("/devices/code")
def new_code(request: Request, library: Mine) -> Data:
    code = request.app.state.devices.new_code(_browser(request, library))
    address = request.app.state.address or str(request.base_url)
    dots = segno.make_qr(f"{address}#games?link={code}").matrix
    return {"code": code, "minutes": MINUTES, "address": address, "qr": [list(r) for r in dots]}


@router.post("/devices/link")
def link(request: Request, code: Text, library: Mine) -> Data:
    sender = request.client.host if request.client else ""
    request.app.state.devices.link(_browser(request, library), code, sender)
    return {}


@router.post("/devices/unlink")
def unlink(response: Response) -> Data:
    """The browser becomes a new one. Its games stay with the others."""
    give_cookie(response, None)
    return {}
