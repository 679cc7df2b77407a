"""Starting the server: taking the port, warming up, and saying where to go."""

import errno
import io
import ipaddress
import socket
import threading
from collections.abc import Callable
from contextlib import suppress

import click
import segno
import uvicorn

from seasim.web import warming
from seasim.web.app import create_app
from seasim.web.devices import COMPUTER, MINUTES
from seasim.web.library import Library, games_folder
from simulator.errors import SeasimError, quoted

_SECONDS_TO_FINISH = 2
_MOST_CONNECTIONS = 256
_ANYWHERE_ELSE = ("192.0.2.1", 9)  # reserved for examples; nothing is ever sent to it


def serve(host: str, port: int, seed: int | None, say: Callable[[str], object]) -> None:
    with listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        here, elsewhere = addresses(address, port)
        app = create_app(host, seed, shared=bool(elsewhere), address=elsewhere)
        say("Warming up: loading the compiled code, and learning what players tend to hold.")
        warming.warm_up()
        threading.Thread(target=warming.warm_the_rest, daemon=True).start()
        say(f"Games are kept in {games_folder()}")
        say(f"Ready at {here} (Ctrl-C stops it)")
        if elsewhere:
            _invite(elsewhere, say)
            devices = app.state.devices
            if Library(games_folder(), owners=devices.owners(COMPUTER)).all().games:
                code = devices.new_code(COMPUTER)
                say(
                    f"For those played without --host, enter {code} there within {MINUTES} minutes."
                )
        settings = uvicorn.Config(
            app,
            log_level="warning",
            use_colors=False,  # an old Windows console would show the codes
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            limit_concurrency=_MOST_CONNECTIONS,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        uvicorn.Server(settings).run([listener])


def listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address[:2], family=family)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) in (errno.EADDRINUSE, errno.EACCES):
            raise SeasimError(
                f"port {port} is in use or reserved; choose another, or --port 0 for any"
            ) from None
        raise SeasimError(
            f"cannot listen on {quoted(host)}; give an address of this computer, or 0.0.0.0 for all"
        ) from None
    # Otherwise the body of every reply waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def addresses(address: str, port: int) -> tuple[str, str | None]:
    """The page's, on this computer and on other devices if they can reach it."""

    def url(host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{port}/"

    where = ipaddress.ip_address(address)
    if where.is_unspecified:  # the same as without --host, so that a browser keeps its cookie
        return url("127.0.0.1" if where.version == 4 else "::1"), url(_network_address())
    return url(address), None if where.is_loopback else url(address)


def _invite(address: str, say: Callable[[str], object]) -> None:
    say(f"On a phone on the same network, scan this or open {address}")
    picture = io.StringIO()
    segno.make_qr(address).terminal(picture, border=2, compact=True)
    with suppress(UnicodeEncodeError):  # an old console has no blocks
        for row in picture.getvalue().splitlines():
            say(click.style(row, fg="bright_white", bg="black"))
    say("There is no password: anyone on this network can use the page.")
    say("Each browser has its own games. To share yours, choose Games and then Devices.")


def _network_address() -> str:
    """This computer's address on its network: the one that the system would send from."""
    try:
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.connect(_ANYWHERE_ELSE)
            return str(probe.getsockname()[0])
    except OSError:
        return socket.gethostname()
