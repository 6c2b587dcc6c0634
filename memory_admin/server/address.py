"""Where the web server listens."""

import errno
import ipaddress
import os
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from memory_admin.server.errors import ServerError

RELEASE_SECONDS = 1.5


@dataclass(frozen=True)
class Address:
    ip: ipaddress.IPv4Address | ipaddress.IPv6Address
    port: int

    @classmethod
    def resolve(cls, host: str, port: int) -> "Address":
        if not 0 < port < 2**16:
            raise ServerError("--port must be between 1 and 65535.")
        try:
            # Sorting puts IPv4 first.
            found = sorted(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        except (OSError, UnicodeError) as error:
            raise ServerError(f"--host {host} is not an address: {error}.") from error
        return cls(ipaddress.ip_address(found[0][4][0]), port)

    @property
    def local_host(self) -> str:
        """How this machine reaches the server, as a URL spells it."""
        if self.ip.version == 6:
            return "[::1]" if self.ip.is_unspecified else f"[{self.ip}]"
        return "127.0.0.1" if self.ip.is_unspecified else str(self.ip)

    @property
    def url(self) -> str:
        return f"http://{self.local_host}:{self.port}"

    @property
    def allowed_hosts(self) -> str:
        """The web process's MEMORY_ADMIN_HOSTS. Other machines may know this one by any name."""
        chosen = os.environ.get("MEMORY_ADMIN_HOSTS") or ("" if self.ip.is_loopback else "*")
        return f"{chosen},{self.local_host}"

    @contextmanager
    def reserved(self) -> Iterator[None]:
        """granian sets SO_REUSEPORT, so without this two servers would silently share a port's requests."""
        with socket.socket(socket.AF_INET6 if self.ip.version == 6 else socket.AF_INET) as holder:
            holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
            self._bind(holder)
            if sys.platform == "linux":
                # From here on granian can bind beside the holder, and another server's holder cannot.
                holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, False)
                holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, True)
            else:
                holder.close()
            yield

    def _bind(self, holder: socket.socket) -> None:
        # A server that has just been killed takes a moment to let go.
        deadline = time.monotonic() + RELEASE_SECONDS
        while True:
            try:
                return holder.bind((str(self.ip), self.port))
            except OSError as error:
                if error.errno != errno.EADDRINUSE or time.monotonic() > deadline:
                    raise ServerError(
                        f"Cannot listen on {self.ip} port {self.port}: {error.strerror}. "
                        "Choose another with --host or --port."
                    ) from error
            time.sleep(0.05)
