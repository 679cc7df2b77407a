"""The routes. Each only reads a request and hands it on; they run on threads, side by side."""

from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from fastapi.responses import Response

from seasim.web import hints, positions
from seasim.web.devices import COMPUTER
from seasim.web.facts import built_in, facts
from seasim.web.following import view as following
from seasim.web.matches import LiveMatches
from seasim.web.requests import AdviceRequest, Correction, NewFollowed, NewMatch, Tap
from seasim.web.sessions import Mine, Secret, give_cookie
from simulator.rules import Rules

router = APIRouter(prefix="/api")

Data = dict[str, Any]


def _matches(request: Request) -> LiveMatches:
    matches: LiveMatches = request.app.state.matches
    return matches


Practices = Annotated[LiveMatches, Depends(_matches)]


@router.get("/game")
def game(request: Request, response: Response, secret: Secret = None) -> Data:
    """The page asks this first, so it is where a browser gets the cookie that owns its games."""
    browser = give_cookie(response, secret)
    if not request.app.state.shared:
        with suppress(OSError):  # advice needs no folder
            request.app.state.devices.join(browser, COMPUTER)
    return facts()


# Advice


@router.post("/points")
def points(position: AdviceRequest) -> Data:
    return positions.points(position)


@router.post("/advice")
def advice(position: AdviceRequest) -> Data:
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
def move(name: str, choice: Tap, library: Mine, matches: Practices) -> Data:
    matches.choose(library, name, choice.step, choice.option)
    return matches.seen(library, name)


@router.post("/matches/{name}/hint")
def hint(name: str, library: Mine, matches: Practices, flip: bool = False) -> Data:
    with matches.opened(library, name) as practice:
        decision, step = practice.decision(), practice.seen()["step"]
    return hints.hint(decision, practice.names, flip) | {"step": step}


# Following a game


@router.post("/follow")
def start_following(wanted: NewFollowed, library: Mine) -> Data:
    return following.start(library, wanted.opponents, wanted.rules())


@router.get("/follow/{name}")
def followed(name: str, library: Mine) -> Data:
    return following.seen(library, name)


@router.post("/follow/{name}/answers")
def answer_question(name: str, choice: Tap, library: Mine) -> Data:
    return following.answer(library, name, choice.step, choice.option)


@router.post("/follow/{name}/edits")
def correct(name: str, correction: Correction, library: Mine) -> Data:
    return following.edit(library, name, correction.step, correction.edit, correction.entry)


@router.post("/follow/{name}/hint")
def followed_hint(name: str, library: Mine, flip: bool = False, kept: str | None = None) -> Data:
    return following.hint(library, name, flip, kept)
