"""Where the table listens: on loopback, until the GM lets phones in."""

import errno
import ipaddress
import logging
import os
import socket
from contextlib import suppress

import uvicorn

from gloam.errors import InputError

USUAL_PORT = 4562
_PORTS_TRIED = 20
_LOOPBACK = "127.0.0.1"

log = logging.getLogger(__name__)


def lan_address() -> str:
    """This machine as phones reach it. GLOAM_ADDRESS says so where the guess is wrong, as behind a VPN."""
    if stated := os.environ.get("GLOAM_ADDRESS"):
        return stated.casefold()
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # This sends nothing. It only asks the routing table.
        return str(probe.getsockname()[0])
    return f"{socket.gethostname().partition('.')[0].casefold()}.local"


def _as_address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    address = _as_address(host)
    return address.is_loopback if address else host == "localhost"


def _bind(port: int, *, lan: bool) -> socket.socket:
    listener = socket.create_server(("" if lan else _LOOPBACK, port))
    # Accepted sockets inherit this. Without it, a small message waits 40 ms for the last one's receipt.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Network:
    def __init__(self, port: int | None, *, lan: bool) -> None:
        """Takes the port asked for, or the next free one."""
        first = USUAL_PORT if port is None else port
        if not 0 <= first <= 65535:
            raise InputError(f"A port is a number from 0 to 65535, not {first}.")
        self.lan, self.address = lan, lan_address() if lan else _LOOPBACK
        self.server: uvicorn.Server
        for candidate in (*range(first, min(first + _PORTS_TRIED, 65536)), 0):
            try:
                self.listener = _bind(candidate, lan=lan)
                break
            except OSError as error:
                if error.errno != errno.EADDRINUSE or not candidate:
                    raise InputError(
                        f"Cannot listen on port {candidate}: {os.strerror(error.errno or 0)}. Choose another."
                    ) from None
        self.port: int = self.listener.getsockname()[1]
        if first not in (0, self.port):
            log.warning("Port %d is in use, so the table is on port %d.", first, self.port)

    def origin(self, *, local: bool) -> str:
        return f"http://{_LOOPBACK if local else self.address}:{self.port}"

    def answers_to(self, host: str) -> bool:
        """A stranger's page can point a name of its own at this machine, but never a bare address."""
        if not self.lan:
            return is_loopback(host)
        own = socket.gethostname().casefold()
        names = ("localhost", self.address, own, f"{own.partition('.')[0]}.local")
        return host in names or _as_address(host) is not None

    async def let_in(self, lan: bool) -> None:
        """Listen on every address or on loopback alone, at the same port. Open connections carry on."""
        if lan == self.lan:
            return
        for listening in self.server.servers:
            listening.close()
        try:
            self.listener = _bind(self.port, lan=lan)
            self.lan, self.address = lan, lan_address() if lan else _LOOPBACK
        except OSError:
            self.listener = _bind(self.port, lan=self.lan)
            raise InputError(
                f"Another program has port {self.port} on the network. Start again with: gloam serve --lan"
            ) from None
        finally:
            await self.server.startup([self.listener])
