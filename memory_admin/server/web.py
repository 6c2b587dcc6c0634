"""granian, serving the Django project."""

import time
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from django.conf import settings

from memory_admin import home
from memory_admin.server import database
from memory_admin.server.address import Address
from memory_admin.server.errors import ServerError
from memory_admin.server.processes import Child
from spaces.actions.keys import local_key


class WebServer(Child):
    def __init__(self, address: Address) -> None:
        self.address = address
        # Given only a module's name, granian would import from the operator's working directory first.
        package = Path(home.__file__).parent
        super().__init__(
            "web server",
            "granian",
            f"{package / 'wsgi.py'}:application",
            f"--working-dir={package.parent}",
            "--interface=wsgi",
            f"--host={address.ip}",
            f"--port={address.port}",
            f"--blocking-threads={settings.WEB_THREADS}",
            "--log-level=error",
            f"--log-config={Path(__file__).with_name('granian_logs.json')}",
            env={"MEMORY_ADMIN_HOSTS": address.allowed_hosts},
        )

    def admit_local_commands(self) -> None:
        with database.migration_lock():  # Two servers on one machine would each create the key's holder.
            home.write_client(self.address.url, local_key())

    def wait_until_ready(self) -> None:
        while not self._answers():
            if not self.is_healthy():
                raise ServerError("The web server did not start; the reason is above.")
            time.sleep(0.05)

    def _answers(self) -> bool:
        host = self.address.local_host.strip("[]")
        try:
            with closing(HTTPConnection(host, self.address.port, timeout=5)) as connection:
                connection.request("GET", "/healthz")
                status = connection.getresponse().status
        except (OSError, HTTPException):
            return False
        if status != 200:
            raise ServerError(f"The web server started, but {self.address.url}/healthz answered {status}.")
        return True
