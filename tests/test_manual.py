"""The manual's examples run, its links lead somewhere, and it covers every setting, limit and command."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from facts.api.settings import SpaceChange
from memory_admin.cli import main
from runs.inputs import AgentSettings
from spaces import limits

ROOT = Path(__file__).parent.parent
PAGES = [
    ROOT / "README.md",
    ROOT / "README.ko.md",
    ROOT / "CONTRIBUTING.md",
    *sorted((ROOT / "docs").glob("*.md")),
]
MANUAL = "\n".join(page.read_text() for page in PAGES)


def examples(page):
    """Blocks marked `sh` or `python`, but for those that start a server or the tests themselves."""
    blocks = re.findall(r"```(sh|python)\n(.*?)```", page.read_text(), re.DOTALL)
    return [
        block
        for block in blocks
        if not re.search(r"^make |docker |memory-admin (serve|web|worker|restore)", block[1], re.MULTILINE)
    ]


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_a_pages_examples_run(page, served, tmp_path):
    if any(space["slug"] == "support" for space in served.api("GET", "/spaces")["items"]):
        served.api("DELETE", "/spaces/support?confirm=support")
    if "create-space support" not in page.read_text():
        served.api("POST", "/spaces", slug="support")
    agents = {agent["slug"] for agent in served.api("GET", "/agents")["items"]}
    for slug in {"helper", "demo-agent"} - agents:
        served.api("POST", "/agents", slug=slug)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    env = served.env | {
        "PATH": path,
        "URL": served.url,
        "KEY": served.key,
        "MEMORY_ADMIN_URL": served.url,
        "MEMORY_ADMIN_KEY": served.key,
        "MEM0_TELEMETRY": "False",
        "MEM0_DIR": str(tmp_path),
    }
    for language, code in examples(page):
        command = (
            ["bash", "-euo", "pipefail", "-c", code] if language == "sh" else [sys.executable, "-c", code]
        )
        result = subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, text=True, timeout=120)
        assert result.returncode == 0, result.stderr
        assert "Nothing was recalled" not in result.stderr
        assert "is not remembered" not in result.stderr
        assert '"detail"' not in result.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


def test_every_setting_command_and_variable_is_documented():
    sources = "".join(
        file.read_text() for package in ("memory_admin", "facts") for file in (ROOT / package).rglob("*.py")
    )
    names = [f"`{name}" for name in (*SpaceChange.model_fields, *AgentSettings.model_fields)]
    names += set(re.findall(r"MEMORY_ADMIN_[A-Z_]+", sources))
    assert [name for name in names if name not in MANUAL] == []
    assert [name for name in main.commands if not re.search(f"`(memory-admin )?{name}[ `]", MANUAL)] == []


def test_every_limit_is_documented():
    stated = {name: value for name, value in vars(limits).items() if name.isupper()}
    stated |= {
        "TTL_SECONDS": limits.TTL_SECONDS // (365 * 86_400),
        "REQUEST_BYTES": limits.REQUEST_BYTES >> 20,
    }
    table = (ROOT / "docs/settings.md").read_text().partition("## Limits")[2]
    assert [name for name, value in stated.items() if f" {value:,} " not in table] == []
