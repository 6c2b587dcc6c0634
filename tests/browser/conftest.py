import os
import shutil

import pytest
from django.test import Client
from playwright.sync_api import sync_playwright

from tests.conftest import log_in


@pytest.fixture(scope="package")
def browser():
    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv(
            "DJANGO_ALLOW_ASYNC_UNSAFE", "1"
        )  # Playwright's sync API runs an event loop in this thread.
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser, live_server, transactional_db):
    """Opens a page as a person. A script error, a CSP breach or a request to another host fails the test."""
    contexts, problems = [], []

    def open_page(actor, path="/", **options):
        context = browser.new_context(
            base_url=live_server.url, viewport={"width": 1360, "height": 860}, **options
        )
        contexts.append(context)
        context.set_default_timeout(15_000)
        session = log_in(Client(), actor).cookies["sessionid"].value
        context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        page = context.new_page()
        page.on("pageerror", problems.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and problems.append(line.text))
        page.on(
            "request",
            lambda each: each.url.startswith((live_server.url, "data:")) or problems.append(each.url),
        )
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []
