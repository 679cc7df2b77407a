"""Starting the server: taking the port, warming up, and saying where to go."""

import errno
import ipaddress
import socket
import threading
from collections.abc import Callable

import uvicorn

from seasim.web import warming
from seasim.web.app import create_app
from seasim.web.library import games_folder
from simulator.errors import SeasimError, quoted

_SECONDS_TO_FINISH = 2
_MOST_CONNECTIONS = 256
_ANYWHERE_ELSE = ("192.0.2.1", 9)  # reserved for examples; nothing is ever sent to it


def serve(host: str, port: int, seed: int | None, say: Callable[[str], object]) -> None:
    with listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        app = create_app(host, seed, shared=not ipaddress.ip_address(address).is_loopback)
        say("Warming up: loading the compiled code, and learning what players tend to hold.")
        warming.warm_up()
        threading.Thread(target=warming.warm_the_rest, daemon=True).start()
        say(f"Games are kept in {games_folder()}")
        for line in directions(address, port):
            say(line)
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


def directions(address: str, port: int) -> list[str]:
    def url(host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{port}/"

    where = ipaddress.ip_address(address)
    here = "localhost" if where.is_unspecified else address
    lines = [f"Ready at {url(here)} (Ctrl-C stops it)"]
    if where.is_unspecified:
        lines.append(f"On a phone on the same network: {url(_network_address())}")
    if not where.is_loopback:
        lines.append("There is no password: anyone on this network can use the page.")
        lines.append("Each browser sees only the games that it began.")
    return lines


def _network_address() -> str:
    """This computer's address on its network: the one that the system would send from."""
    try:
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.connect(_ANYWHERE_ELSE)
            return str(probe.getsockname()[0])
    except OSError:
        return socket.gethostname()
