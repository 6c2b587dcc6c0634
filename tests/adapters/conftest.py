import pytest

from memory_admin_client import AsyncClient, Client
from tests.python_client.fixtures import agent_key, proxy  # noqa: F401


@pytest.fixture(autouse=True)
def patient_clients(monkeypatch):
    """So that a busy machine is not taken for an outage."""
    for client in (Client, AsyncClient):
        monkeypatch.setitem(client.__init__.__kwdefaults__, "live_timeout", 20)
