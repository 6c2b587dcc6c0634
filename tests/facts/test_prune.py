C1 = {"customer": "c-1"}


def test_an_excluded_fact_is_kept_but_never_recalled(api):
    fact = api.write("Is a VIP")
    assert api.exclude(fact)["state"] == "excluded"
    assert api.recall("VIP") == []
    assert api.contents(state="excluded") == ["Is a VIP"]
    api.post(f"facts/{fact['id']}/restore")
    assert api.recall("VIP") == ["Is a VIP"]


def test_pruning_sticks(api):
    api.exclude(api.write("Is a VIP"))
    assert api.write("Is a VIP")["outcome"] == "suppressed"
    assert api.post("import", {"rows": [{"line": 1, "fact": {"content": "Is a VIP"}}]})["outcomes"] == {
        "suppressed": 1
    }
    assert api.contents() == []


def test_replace_keeps_the_id_and_the_old_text(api):
    fact = api.write("Drives a van", importance=0.9)
    replaced = api.replace(fact, "Keeps bees")
    assert (replaced["id"], replaced["importance"]) == (fact["id"], 0.9)
    assert api.recall("bees") == ["Keeps bees"]
    assert [each["content"] for each in api.all(f"facts/{fact['id']}/history")] == [
        "Keeps bees",
        "Drives a van",
    ]


def test_replacing_a_stale_version_is_refused(api):
    fact = api.write("Drives a van")
    api.replace(fact, "Drives a bus", replaces=fact["version"])
    api.replace(fact, "Drives a tram", replaces=fact["version"], status=409)
    assert api.contents() == ["Drives a bus"]


def test_expiry_needs_a_condition_and_meets_all_that_it_has(api):
    api.write("Old coupon", scope=C1, metadata={"promo": "spring"}, observed_at="2025-01-01T00:00Z")
    api.write("New coupon", scope=C1, metadata={"promo": "spring"})
    api.write("Old address", scope=C1, observed_at="2025-01-01T00:00Z")
    api.post("expire", {"scope": {}}, status=422)
    conditions = {"scope": C1, "metadata": {"promo": "spring"}, "before": "2025-06-01T00:00Z"}
    assert api.post("expire", conditions | {"dry_run": True}) == {"count": 1, "event": None}
    assert len(api.contents()) == 3
    api.post("expire", conditions)
    assert api.contents(state="expired") == ["Old coupon"]


def test_an_agents_expiry_spares_shared_facts_and_other_customers(api, agent):
    api.write("Opens at nine")
    api.write("Likes tea", scope=C1)
    api.write("Has a dog", scope={"customer": "c-2"})
    agent.post("expire", {"kind": "fact"}, status=403)
    assert agent.post("expire", {"scope": C1})["count"] == 1
    assert api.contents() == ["Opens at nine", "Has a dog"]


def test_the_console_excludes_all_that_match_across_pages(api, console):
    api.write_all([f"Junk line {number}" for number in range(60)] + ["Has a dog"])
    console.post("/spaces/support/facts/bulk?q=junk&match=text", {"action": "exclude", "everything": "on"})
    assert api.contents() == ["Has a dog"]


def test_the_console_excludes_nothing_when_nothing_is_ticked(api, console):
    api.write("Has a dog")
    console.post("/spaces/support/facts/bulk", {"action": "exclude"})
    assert api.contents() == ["Has a dog"]


def test_an_import_is_one_event_and_a_second_one_changes_nothing(api):
    rows = [{"line": 1, "fact": {"content": "Likes tea"}}, {"line": 2, "fact": {"content": ""}}]
    first = api.post("import", {"rows": rows})
    assert first["rejected"] == [{"line": 2, "cause": "content: must not be blank"}]
    api.post("import", {"rows": [{"line": 3, "fact": {"content": "Has a dog"}}], "event": first["event"]})
    assert api.post("import", {"rows": rows})["outcomes"] == {"seen": 1}
    assert [fact["times_written"] for fact in api.all("facts")] == [1, 1]
    api.undo(first)
    assert api.contents(state="all") == []
    assert api.post("import", {"rows": rows})["outcomes"] == {"created": 1}
