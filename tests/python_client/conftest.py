from tests.python_client.fixtures import agent_key, proxy  # noqa: F401
