"""The routes. Each only reads a request and hands it on; they run on threads, side by side."""

import hashlib
import secrets
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Cookie, Depends, Query, Request
from fastapi.responses import Response, StreamingResponse

from seasim.web import games, hints, positions, puzzles, reviews, uploads
from seasim.web.facts import built_in, facts
from seasim.web.following import view as following
from seasim.web.library import Library, OutOfDate
from seasim.web.matches import Matches
from seasim.web.progress import progress
from seasim.web.requests import Answer, Choice, Correction, NewFollowed, NewMatch, Position
from simulator.rules import Rules

router = APIRouter(prefix="/api")
_COOKIE_SECONDS = 400 * 86_400  # the longest that browsers allow; each visit renews it

Data = dict[str, Any]
Browser = Annotated[str | None, Cookie(alias="seasim")]


def _library(request: Request, browser: Browser = None) -> Library:
    everyones: Library = request.app.state.library
    return replace(everyones, owner=browser and hashlib.sha256(browser.encode()).hexdigest())


def _matches(request: Request) -> Matches:
    matches: Matches = request.app.state.matches
    return matches


async def _body(request: Request) -> bytes:
    return await request.body()


Mine = Annotated[Library, Depends(_library)]
Practices = Annotated[Matches, Depends(_matches)]
Upload = Annotated[bytes, Depends(_body)]


def _download(text: str, name: str) -> Response:
    saved_as = {"Content-Disposition": f'attachment; filename="{name}.jsonl"'}
    return Response(text, media_type="application/jsonl", headers=saved_as)


def _stream(lines: Iterator[str]) -> Response:
    return StreamingResponse(lines, media_type="application/jsonl")


@router.get("/game")
def game(response: Response, browser: Browser = None) -> Data:
    """The page asks this first, so it is where a browser gets the cookie that owns its games."""
    name = browser or secrets.token_urlsafe(24)
    response.set_cookie("seasim", name, _COOKIE_SECONDS, httponly=True, samesite="strict")
    return facts()


# Advice


@router.post("/points")
def points(position: Position) -> Data:
    return positions.points(position)


@router.post("/advice")
def advice(position: Position) -> Data:
    return positions.advice(position)


# Practice


@router.post("/matches")
def start_match(wanted: NewMatch, library: Mine, matches: Practices) -> Data:
    opponents = [built_in(name) for name in wanted.opponents]
    return matches.seen(library, matches.start(library, opponents, Rules(wanted.expansions)))


@router.get("/matches/{name}")
def match(name: str, library: Mine, matches: Practices) -> Data:
    return matches.seen(library, name)


@router.post("/matches/{name}/moves")
def move(name: str, choice: Choice, library: Mine, matches: Practices) -> Data:
    matches.choose(library, name, choice.step, choice.option)
    return matches.seen(library, name)


@router.post("/matches/{name}/hint")
def hint(name: str, library: Mine, matches: Practices, flip: bool = False) -> Data:
    with matches.opened(library, name) as practice:
        decision, step = practice.decision(), practice.seen()["step"]
    return hints.hint(decision, practice.names, flip) | {"step": step}


@router.get("/matches/{name}/record")
def record(name: str, library: Mine) -> Response:
    if not games.is_over(saved := library[name]):
        raise OutOfDate("a record shows every card, so it waits until the match is over")
    return _download(games.exported([saved]), "seasim-match")


# Following a game


@router.post("/follow")
def start_following(wanted: NewFollowed, library: Mine) -> Data:
    return following.seen(library, following.start(library, wanted.opponents, wanted.rules()))


@router.get("/follow/{name}")
def followed(name: str, library: Mine) -> Data:
    return following.seen(library, name)


@router.post("/follow/{name}/answers")
def answer_question(name: str, choice: Choice, library: Mine) -> Data:
    with following.changing(library, name) as book:
        book.answer(choice.step, choice.option)
    return following.seen(library, name)


@router.post("/follow/{name}/edits")
def correct(name: str, correction: Correction, library: Mine) -> Data:
    with following.changing(library, name) as book:
        book.edit(correction.step, correction.edit, correction.entry)
    return following.seen(library, name)


@router.post("/follow/{name}/hint")
def followed_hint(name: str, library: Mine, flip: bool = False) -> Data:
    decision, names, step = following.decision(library, name)
    return hints.hint(decision, names, flip) | {"step": step}


# My games, and their reviews


@router.get("/games")
def list_games(library: Mine) -> Data:
    found, unreadable = library.all()
    return {"games": [games.summary(saved) for saved in found], "unreadable": unreadable}


@router.post("/games/import")
def import_games(
    upload: Upload, library: Mine, me: Annotated[str, Query(max_length=200)] = ""
) -> Data:
    return uploads.import_upload(library, upload, me.strip() or None)


@router.get("/games/export")
def export_all(library: Mine) -> Response:
    oldest_first = sorted(library.all()[0], key=lambda saved: saved.started)
    return _download(games.exported(oldest_first), "seasim-games")


@router.get("/games/{name}")
def about_game(name: str, library: Mine) -> Data:
    saved = library[name]
    return games.summary(saved) | {"seats": reviews.seats_to_review(saved)}


@router.get("/games/{name}/export")
def export(name: str, library: Mine) -> Response:
    return _download(games.exported([library[name]]), "seasim-match")


@router.delete("/games/{name}")
def delete(name: str, library: Mine) -> Data:
    library.delete(name)
    return {}


@router.post("/games/{name}/review")
def review_saved(name: str, library: Mine, seat: int | None = None) -> Response:
    return _stream(reviews.review_saved(library, name, seat))


@router.post("/games/{name}/decisions/{number}/hint")
def reviewed_hint(name: str, number: int, library: Mine, seat: int | None = None) -> Data:
    return reviews.closer_look(library[name], seat, number)


@router.get("/progress")
def my_progress(library: Mine) -> Data:
    return progress(library)


@router.post("/review")
def review(
    upload: Upload, game: Annotated[int, Query(ge=1)] = 1, seat: int | None = None
) -> Response:
    return _stream(reviews.review_upload(upload, game, seat))


# Train


@router.get("/puzzle")
def puzzle(library: Mine) -> Data:
    return puzzles.next_puzzle(library)


@router.post("/games/{name}/puzzles/{key}")
def answer_puzzle(name: str, key: str, answer: Answer, library: Mine) -> Data:
    return puzzles.answer_puzzle(library, name, key, answer.option)
