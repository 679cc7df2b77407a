"""What every request must pass: it is meant for this server, from its own page, and affordable."""

import asyncio
import contextlib
import ipaddress
import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from seasim.importing.pages import MAX_BYTES

MAX_BODY, MAX_UPLOAD = 16_384, MAX_BYTES
AT_ONCE = {"review": 2, "import": 2, "advice": 4, "hint": 4}
"""How many of each costly request may run together, by the last word of its path. More wait."""
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; object-src 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def refusal(status: int, message: str, **more: object) -> JSONResponse:
    return JSONResponse({"error": message, **more}, status)


class Guard:
    """Middleware. `host` is what the server was told to listen on."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self.app = app
        computer = socket.gethostname().lower()
        self._names = {"localhost", host.lower(), computer, f"{computer.partition('.')[0]}.local"}
        self._turns = {work: asyncio.Semaphore(most) for work, most in AT_ONCE.items()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        work = scope["path"].rpartition("/")[2]
        try:
            self._check_sender(scope)
            body = await _read_body(receive, MAX_UPLOAD if work == "import" else MAX_BODY)
        except HTTPException as error:
            await refusal(error.status_code, error.detail)(scope, receive, send_with_headers)
            return
        unread = [{"type": "http.request", "body": body}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        async with self._turns.get(work, contextlib.nullcontext()):
            await self.app(scope, receive_again, send_with_headers)

    def _check_sender(self, scope: Scope) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        if not self._is_ours(host):
            raise HTTPException(403, "open the page by this computer's address, or as localhost")
        # Another site may link to the page, but not use what is behind it.
        foreign = headers.get("origin", f"//{host}").partition("//")[2] != host
        foreign |= headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if foreign and scope["path"].startswith("/api/"):
            raise HTTPException(403, "only seasim's own page may ask this")

    def _is_ours(self, host: str) -> bool:
        """Another site can point a name of its own at this computer, but not a bare address."""
        with contextlib.suppress(ValueError):
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or bool(ipaddress.ip_address(name))
        return False


async def _read_body(receive: Receive, limit: int) -> bytes:
    body = bytearray()
    while True:
        message = await receive()
        body += message.get("body", b"")
        if len(body) > limit:
            raise HTTPException(413, f"that is too large: the page takes up to {limit:,} bytes")
        if not message.get("more_body"):
            return bytes(body)
