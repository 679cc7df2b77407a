"""What a request brings with it: the browser, and the games that it may see."""

import hashlib
import secrets
from dataclasses import replace
from typing import Annotated

from fastapi import Cookie, Depends, Request, Response

from seasim.web.library import Library

_COOKIE_SECONDS = 400 * 86_400  # the longest that browsers allow; each visit renews it

Secret = Annotated[str | None, Cookie(alias="seasim")]


def give_cookie(response: Response, secret: str | None) -> str:
    """Renews the browser's, or makes one. Returns the browser's name."""
    secret = secret or secrets.token_urlsafe(24)
    response.set_cookie("seasim", secret, _COOKIE_SECONDS, httponly=True, samesite="strict")
    return _name(secret)


def _name(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def _library(request: Request, secret: Secret = None) -> Library:
    state, browser = request.app.state, _name(secret) if secret else None
    owners = state.devices.owners(browser) if state.shared else None
    everyones: Library = state.library
    return replace(everyones, owner=browser, owners=owners)


Mine = Annotated[Library, Depends(_library)]
