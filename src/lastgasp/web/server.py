"""Listening on a port, and stopping cleanly."""

import socket
from ipaddress import ip_address
from types import FrameType

import ifaddr
import uvicorn

from lastgasp.errors import LastGaspError
from lastgasp.web.app import create_app
from lastgasp.web.room import Room

USUAL_PORTS = range(8420, 8430)


class PortTaken(LastGaspError):
    pass


def listen(port: int | None, lan: bool) -> socket.socket:
    """Without a port, the first usual one that is free: the same each evening, so that links last."""
    for candidate in USUAL_PORTS if port is None else [port]:
        try:
            listener = socket.create_server(("127.0.0.1", candidate))
            if lan:
                # Only now, because macOS and Windows would let it share a port that is taken on loopback.
                listener.close()
                listener = socket.create_server(("0.0.0.0", candidate))
        except OSError as error:
            trouble = error
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    reason = "is not allowed" if isinstance(trouble, PermissionError) else "is already in use"
    raise PortTaken(f"Port {candidate} {reason}. If Last Gasp is running, use that one; or choose another with --port.")


def lan_addresses() -> list[str]:
    """This machine's addresses, a home network's first."""
    found = [ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [str(address) for address in found if not address.is_loopback and not address.is_link_local]
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), not address.startswith("10.")))


class Server(uvicorn.Server):
    def __init__(self, room: Room) -> None:
        # No access log: addresses carry tokens.
        config = uvicorn.Config(
            create_app(room), log_level="warning", access_log=False, ws="none", timeout_graceful_shutdown=3
        )
        super().__init__(config)
        self.room = room

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # Streams never end by themselves, and the server waits for them.
        self.room.closing = True
        self.room.wake()
        super().handle_exit(sig, frame)
