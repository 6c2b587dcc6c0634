"""The manual's nginx and Caddy configurations, over HTTPS: `python -m benchmarks.deployment.proxies`."""

import httpx

from benchmarks.deployment.parts import HOST, PROXIES, Machine, Postgres, Proxy, Site
from benchmarks.faults.harness import Verdict
from spaces.limits import REQUEST_BYTES

PASSWORD = "correct horse battery"


def log_in(browser: httpx.Client, username: str, password: str) -> httpx.Response:
    token = browser.get("/login").cookies["csrftoken"]
    return browser.post(
        "/login", data={"username": username, "password": password, "csrfmiddlewaretoken": token}
    )


def outcomes(name: str, proxy: Proxy, key: str, postgres: Postgres) -> dict[str, object]:
    admin = proxy.caller(key)
    browser = proxy.client(headers={"Origin": f"https://{HOST}", "X-Forwarded-For": "198.51.100.1"})
    redirect = browser.get(f"http://{HOST}/login?next=/")
    log_in(browser, name, "wrong")
    entered = log_in(browser, "ada", PASSWORD)
    admin.post("/spaces", slug=name)
    admin.post("/agents", slug=name, spaces=[{"space": name}])
    agent_key = admin.post("/keys", name=name, role="agent", agent=name)["key"]

    def write(size: int) -> int:
        body = b'{"content": "Likes green tea"}'.ljust(size)
        return admin.http.post(
            f"/spaces/{name}/facts", content=body, headers={"Content-Type": "application/json"}
        ).status_code

    tools = proxy.client().post(
        "/mcp",
        json={"jsonrpc": "2.0", "id": 1, "method": "ping"},
        headers={"Authorization": f"Bearer {agent_key}", "Accept": "application/json, text/event-stream"},
    )
    throttled = postgres.query(f"SELECT host(ip_address) FROM axes_accessattempt WHERE username = '{name}'")
    return {
        "HTTP leads to HTTPS": redirect.headers.get("Location") == f"https://{HOST}/login?next=/",
        "a person logs in": entered.status_code == 302 and browser.get("/").status_code == 200,
        "cookies are secure": all(cookie.secure for cookie in browser.cookies.jar),
        "HSTS is sent": "Strict-Transport-Security" in entered.headers,
        "the client's address is the true one": throttled == [("127.0.0.2",)],
        "the largest request passes": write(REQUEST_BYTES) == 200,
        "an export streams": "green tea" in admin.http.get(f"/spaces/{name}/export").text,
        "MCP answers": tools.is_success,
        "static files are served": browser.get("/static/console.css").is_success,
    }


def main() -> None:
    verdict = Verdict()
    with Site() as site:
        postgres = Postgres(site)
        web = Machine(site, "web", postgres.url).ready()
        admin = web.caller("admin")
        admin.post("/people", username="ada", password=PASSWORD, role="admin")
        for name, start in PROXIES.items():
            for claim, holds in outcomes(name, start(site, web), admin.key, postgres).items():
                print(f"{name}: {claim}: {'yes' if holds else 'NO'}")
                verdict.expect(holds, f"{name}: not so that {claim}")
    verdict.exit()


if __name__ == "__main__":
    main()
