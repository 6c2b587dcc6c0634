"""Install uv into FOLDER/bin with nothing but Python: `python3 scripts/get_uv.py FOLDER`."""

import hashlib
import importlib.util
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import Request, urlopen

# One release that runs on every supported Python; the hash lets it come from any mirror.
PIP_WHEEL = "pip-25.2-py3-none-any.whl"
PIP_SHA256 = "6d67a2b4e7f14d8b31b8b52648866fa717f45a1eb70e83002f4331d07e953717"


def find_pip(scratch: Path) -> list[str]:
    if importlib.util.find_spec("pip"):
        return ["-m", "pip"]
    # Debian's python3 has neither pip nor ensurepip, but pip runs straight from its wheel.
    index = os.environ.get("PIP_INDEX_URL", "https://pypi.org/simple").rstrip("/") + "/pip/"
    with urlopen(Request(index, headers={"Accept": "application/vnd.pypi.simple.v1+json"})) as page:
        link = next(file["url"] for file in json.load(page)["files"] if file["filename"] == PIP_WHEEL)
    with urlopen(urljoin(index, link)) as download:
        wheel = download.read()
    if hashlib.sha256(wheel).hexdigest() != PIP_SHA256:
        sys.exit(f"{PIP_WHEEL} does not match its checksum.")
    (scratch / PIP_WHEEL).write_bytes(wheel)
    return [str(scratch / PIP_WHEEL / "pip")]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        install = [*find_pip(Path(scratch)), "install", "--quiet", "--upgrade", "--target", sys.argv[1], "uv"]
        sys.exit(subprocess.call([sys.executable, *install]))
