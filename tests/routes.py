"""Every route, who may use it, and a request that succeeds for them. `{name}` is a row of the cast."""

ADMIN = {"admin"}
CURATORS = {"admin", "operator"}
STAFF = {"admin", "operator", "support"}
WRITERS = {"admin", "operator", "agent"}
GRANTED = {"admin", "operator", "support", "agent"}
ANY_STAFF = STAFF | {"outsider"}
ANY_KEY = GRANTED | {"outsider"}
PUBLIC = ANY_KEY | {"anonymous"}

SCOPE = {"customer": "c-1", "agent": "helper"}
FACT = {"content": "Likes tea", "scope": SCOPE}
NAMED = '?scope={{"customer":"c-1","agent":"helper"}}'

API = [
    ("GET", "/spaces", ANY_KEY, None),
    ("POST", "/spaces", ADMIN, {"slug": "new"}),
    ("GET", "/spaces/{slug}", WRITERS, None),
    ("PATCH", "/spaces/{slug}", ADMIN, {"decay_days": 30}),
    ("DELETE", "/spaces/{slug}?confirm=support", ADMIN, None),
    ("GET", "/spaces/{slug}/access", ADMIN, None),
    ("PUT", "/spaces/{slug}/access/{actor_id}", ADMIN, {}),
    ("DELETE", "/spaces/{slug}/access/{actor_id}", ADMIN, None),
    ("POST", "/spaces/{slug}/facts", WRITERS, FACT),
    ("GET", "/spaces/{slug}/facts", WRITERS, None),
    ("POST", "/spaces/{slug}/facts/batch", WRITERS, {"facts": [FACT]}),
    ("GET", "/spaces/{slug}/facts/{fact_id}" + NAMED, WRITERS, None),
    ("PUT", "/spaces/{slug}/facts/{fact_id}", WRITERS, FACT),
    ("DELETE", "/spaces/{slug}/facts/{fact_id}" + NAMED, WRITERS, None),
    ("POST", "/spaces/{slug}/facts/{excluded_id}/restore", CURATORS, None),
    ("GET", "/spaces/{slug}/facts/{fact_id}/history", CURATORS, None),
    ("POST", "/spaces/{slug}/expire", WRITERS, {"scope": SCOPE}),
    ("POST", "/spaces/{slug}/exclude", CURATORS, {"scope": SCOPE}),
    ("POST", "/spaces/{slug}/restore", CURATORS, {"state": "excluded"}),
    ("POST", "/spaces/{slug}/import", WRITERS, {"rows": [{"line": 1, "fact": FACT}]}),
    ("POST", "/spaces/{slug}/recall", WRITERS, {"query": "tea", "scope": SCOPE}),
    ("POST", "/spaces/{slug}/facts/{fact_id}/useful" + NAMED, WRITERS, None),
    ("POST", "/spaces/{slug}/preview", ADMIN, {"settings": {"decay_days": 3}}),
    ("GET", "/presets", ANY_KEY, None),
    ("PUT", "/presets/{name}", ADMIN, {"top_k": 3}),
    ("DELETE", "/presets/{name}", ADMIN, None),
    ("GET", "/spaces/{slug}/events", CURATORS, None),
    ("GET", "/events", ADMIN, None),
    ("GET", "/events/{event_id}", CURATORS, None),
    ("POST", "/events/{event_id}/undo", CURATORS, None),
    ("GET", "/jobs/{job_id}", CURATORS, None),
    ("GET", "/people", ADMIN, None),
    ("POST", "/people", ADMIN, {"username": "new", "password": "a long new password", "role": "support"}),
    ("PATCH", "/people/{username}", ADMIN, {"active": False}),
    ("GET", "/keys", ADMIN, None),
    ("POST", "/keys", ADMIN, {"name": "new", "role": "operator"}),
    ("DELETE", "/keys/{key_id}", ADMIN, None),
]

PAGES = [
    ("GET", "/", ANY_STAFF, None),
    ("GET", "/healthz", PUBLIC, None),
    ("GET", "/login", PUBLIC, None),
    ("POST", "/logout", PUBLIC, {}),
    ("GET", "/setup/{token}", set(), None),
    ("GET", "/password", ANY_STAFF, None),
    ("GET", "/people", ADMIN, None),
    ("POST", "/people/new", ADMIN, {"username": "new", "password": "a long new password", "role": "support"}),
    ("POST", "/people/{username}/edit", ADMIN, {"role": "admin"}),
    ("GET", "/keys", ADMIN, None),
    ("POST", "/keys/new", ADMIN, {"name": "new", "role": "admin"}),
    ("POST", "/keys/{key_id}/revoke", ADMIN, {}),
    ("POST", "/spaces/new", ADMIN, {"name": "New", "form": "vector"}),
    ("GET", "/spaces/{slug}/log", CURATORS, None),
    ("POST", "/spaces/{slug}/delete", ADMIN, {"confirm": "support"}),
    ("POST", "/spaces/{slug}/access", ADMIN, {"actor": "{actor_id}"}),
    ("POST", "/spaces/{slug}/access/{actor_id}/remove", ADMIN, {}),
    ("POST", "/events/{event_id}/undo", CURATORS, {}),
    ("GET", "/spaces/{slug}/facts?fact={fact_id}", CURATORS, None),
    ("POST", "/spaces/{slug}/facts/bulk", CURATORS, {"action": "exclude", "everything": "on"}),
    ("POST", "/spaces/{slug}/facts/{fact_id}/exclude", CURATORS, {}),
    ("POST", "/spaces/{slug}/facts/{excluded_id}/restore", CURATORS, {}),
    ("POST", "/spaces/{slug}/facts/{fact_id}/replace", CURATORS, {"content": "Likes coffee"}),
    ("GET", "/spaces/{slug}/settings", ADMIN, None),
    ("POST", "/spaces/{slug}/settings/preview", ADMIN, {}),
    ("GET", "/spaces/{slug}/recall?query=tea", CURATORS, None),
    ("GET", "/presets", ADMIN, None),
    ("POST", "/presets/new", ADMIN, {"name": "new"}),
    ("GET", "/presets/{name}/edit", ADMIN, None),
    ("POST", "/presets/{name}/delete", ADMIN, {}),
    ("GET", "/jobs/{job_id}", CURATORS, None),
]
