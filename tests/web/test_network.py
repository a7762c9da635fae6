"""Finding a port and keeping it, against stand-ins that behave as Windows is documented to."""

import asyncio
import errno
import socket
import struct
import sys
from contextlib import closing, suppress

import httpx
import pytest

from gloam.errors import InputError
from gloam.web.network import Network
from tests.web.harness import serving


@pytest.fixture
def windows(monkeypatch):
    """Sockets that clash only on the very same address, and that are refused any port in `reserved`."""
    if sys.platform != "linux":
        pytest.skip("The stand-in is built on Linux's SO_REUSEPORT.")

    class WindowsSocket(socket.socket):
        reserved, bound = range(0), ()

        def bind(self, address):
            if address[1] in self.reserved:
                raise OSError(errno.EACCES, "Access is forbidden")
            if (address[0] or "0.0.0.0", address[1]) in [
                s.getsockname() for s in self.bound if s.fileno() >= 0
            ]:
                raise OSError(errno.EADDRINUSE, "Only one usage of each socket address is permitted")
            self.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
            super().bind(address)
            WindowsSocket.bound += (self,)

    monkeypatch.setattr(socket, "socket", WindowsSocket)
    yield WindowsSocket
    for each in WindowsSocket.bound:
        each.close()


@pytest.mark.parametrize("first_lan", [True, False])
@pytest.mark.parametrize("second_lan", [True, False])
def test_a_second_table_never_shares_the_first_ones_port(windows, first_lan, second_lan):
    first = Network(0, lan=first_lan)
    assert Network(first.port, lan=second_lan).port != first.port


def test_reserved_ports_are_passed_over_and_a_restart_finds_the_same_one(windows):
    windows.reserved, ports = range(24500, 24700), []
    for _ in range(2):
        network = Network(24562, lan=False)
        ports.append(network.port)
        network.listener.close()
    assert ports[0] == ports[1] and ports[0] not in windows.reserved


def test_with_no_port_to_be_had_it_says_why(windows):
    windows.reserved = range(65536)
    with pytest.raises(InputError, match="port 65535, or any other: Access is forbidden"):
        Network(65535, lan=False)


def test_a_client_that_resets_as_it_connects_does_not_end_the_listening(monkeypatch):
    class WindowsLoop(asyncio.SelectorEventLoop):
        """Its first accept fails, upon which it closes the listener."""

        def _accept_connection(self, protocol_factory, listener, *_):
            self._stop_serving(listener)

    monkeypatch.setattr(asyncio.events, "new_event_loop", WindowsLoop)
    with serving(None) as served:
        with suppress(ConnectionError), closing(socket.create_connection(("127.0.0.1", served.port))) as rude:
            rude.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        assert httpx.get(served.links["gm"], trust_env=False).status_code == 200
