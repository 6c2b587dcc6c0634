import pytest
from playwright.sync_api import expect


@pytest.fixture
def stranger(browser, live_server, transactional_db, provider):
    """A browser that has not logged in. It loads nothing from beyond the console and the provider."""
    context, problems = browser.new_context(base_url=live_server.url), []
    context.route(
        lambda url: not url.startswith((live_server.url, provider.url)), lambda route: route.abort()
    )
    page = context.new_page()
    page.on("console", lambda line: "Content Security Policy" in line.text and problems.append(line.text))
    yield page
    context.close()
    assert problems == []


def continue_as(page, subject):
    page.get_by_role("link", name="Continue with SSO").click()
    page.get_by_placeholder("sub").fill(subject)
    page.get_by_role("button", name="Authorize").click()


def test_a_viewer_logs_in_through_the_provider_and_lands_where_they_asked(stranger, provider, settings, api):
    settings.PASSWORD_LOGIN = False
    api.write("Prefers e-mail")
    provider.has("vera", groups=["auditors"])
    stranger.goto("/spaces/support/facts")
    expect(stranger.get_by_label("Password")).to_have_count(0)
    continue_as(stranger, "vera")
    expect(stranger.get_by_text("Prefers e-mail")).to_be_visible()
    expect(stranger.get_by_role("link", name="Add a fact")).to_have_count(0)


def test_someone_unknown_is_refused_until_an_admin_invites_them(stranger, visit, admin, space):
    stranger.goto("/login")
    continue_as(stranger, "newcomer")
    expect(stranger.get_by_role("alert")).to_contain_text("no access")
    page = visit(admin, "/people/new")
    page.get_by_label("Username").fill("ana")
    page.get_by_role("button", name="Invite").click()
    stranger.goto(page.locator("#secret").inner_text())
    continue_as(stranger, "newcomer")
    expect(stranger.locator(".account")).to_contain_text("ana")
