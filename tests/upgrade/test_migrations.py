import hashlib
import json
from pathlib import Path

import pytest

RELEASED = json.loads(Path(__file__).with_name("format1").joinpath("migrations.json").read_text())


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_migration_is_unchanged(name, pytestconfig):
    found = hashlib.sha256((pytestconfig.rootpath / name).read_bytes()).hexdigest()
    assert found == RELEASED[name], "Installations have already run it. Add a new migration instead."
