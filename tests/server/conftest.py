from tests.server.fixtures import served  # noqa: F401
