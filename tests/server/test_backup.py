import stat
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest

from memory_admin.files.backups import archive
from memory_admin.files.backups.restoring import restore
from memory_admin.server.errors import ServerError
from tests.server.fixtures import Server, log_in, wait_for

PASSWORD = "correct horse battery"
SCOPE = {"customer": "고객 1"}
LOST_JOB = 900_000


def contents(server):
    listed = [server.api("GET", f"/spaces/kept/{name}") for name in ("facts", "facts?state=excluded")]
    return [server.api("GET", "/spaces/kept"), *listed]


def checksums(server):
    tables = ["facts_fact", "facts_write", "facts_passage", "graphs_edge", "graphs_entity", "spaces_change"]
    tables.append("memory_admin_memoryidsecret")
    with server.connect() as database:
        # The worker may screen a fact at any moment.
        row = "(to_jsonb(t) - 'screened' - 'sensitive')::text"
        rows = f"SELECT md5(string_agg({row}, '' ORDER BY {row})) FROM {{}} t"
        indexes = "SELECT indexdef FROM pg_indexes WHERE schemaname = 'public' ORDER BY 1"
        constraints = (
            "SELECT conname FROM pg_constraint WHERE connamespace = 'public'::regnamespace ORDER BY 1"
        )
        return [
            database.execute(query).fetchall() for query in (*map(rows.format, tables), indexes, constraints)
        ]


@pytest.fixture(scope="module")
def backup(served, tmp_path_factory):
    served.api("POST", "/people", username="grace", password=PASSWORD, role="operator")
    served.api("POST", "/spaces", slug="kept", form="graph")
    facts = [{"content": text, "scope": SCOPE} for text in ("문자 알림을 원해요", "Has a dog\tand a \\N cat")]
    written = served.api("POST", "/spaces/kept/facts/batch", facts=facts)["items"]
    served.api("DELETE", f"/spaces/kept/facts/{written[1]['id']}")
    served.api(
        "POST", "/spaces/kept/triples", triples=[{"subject": "n:a", "relationship": "to", "object": "n:b"}]
    )
    path = tmp_path_factory.mktemp("backups") / "all.backup"
    with served.connect() as database:
        # Holding its lock makes this a job that a worker is running during the backup.
        database.execute("SELECT pg_advisory_lock(%s)", [LOST_JOB])
        database.execute(
            "INSERT INTO spaces_job (id, kind, arguments, status, attempts, done, total, result, error, created_at)"
            " VALUES (%s, 'send_webhooks', '{}', 'running', 1, 0, 0, '{}', '', now())",
            [LOST_JOB],
        )
        served.run("backup", path)
        database.execute("DELETE FROM spaces_job WHERE id = %s", [LOST_JOB])
    return path


@pytest.fixture(scope="module")
def restored(served, backup, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("restored")) as server:
        assert "erase and revoke them again" in server.run("restore", backup).stdout
        server.key = served.key
        yield server.start()


def test_only_its_owner_can_read_a_backup_and_no_draft_remains(backup):
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert list(backup.parent.iterdir()) == [backup]


def test_a_backup_that_fails_leaves_the_last_one(tmp_path):
    path = tmp_path / "all.backup"
    path.write_text("the last one")
    with pytest.raises(KeyboardInterrupt), archive.creating(path):
        raise KeyboardInterrupt
    assert [each.read_text() for each in tmp_path.iterdir()] == ["the last one"]


def test_a_new_home_gets_equal_spaces_with_working_keys_and_logins(served, restored):
    assert contents(restored) == contents(served)
    assert checksums(restored) == checksums(served)
    assert log_in(restored.url, "grace", PASSWORD).status_code == 302


def test_a_job_that_was_running_resumes(restored):
    assert wait_for(lambda: restored.api("GET", f"/jobs/{LOST_JOB}")["status"] == "done")


def test_data_is_overwritten_only_when_told_even_beside_a_running_server(served, restored, backup):
    restored.api("POST", "/spaces/kept/facts", content="Written since", scope=SCOPE)
    since = contents(restored)
    refused = restored.run("restore", backup, check=False)
    assert (refused.returncode, contents(restored)) == (1, since)
    assert "--overwrite" in refused.stderr

    restored.run("restore", backup, "--overwrite")
    assert contents(restored) == contents(served)
    assert "kept" in restored.run("spaces").stdout


def test_a_backup_from_an_older_version_is_migrated(served, restored, tmp_path):
    wait_for(lambda: restored.api("GET", f"/jobs/{LOST_JOB}")["status"] == "done")
    restored.run("migrate", "axes", "0006", "--skip-checks")
    restored.run("backup", tmp_path / "older")
    restored.run("restore", tmp_path / "older", "--overwrite")
    assert checksums(restored) == checksums(served)


def test_a_running_server_forgets_what_it_searched_before_a_restore(restored, backup):
    def best(query):
        found = restored.api("POST", "/spaces/kept/recall", query=query, scope=SCOPE, preset="similar")
        return found["items"][0]

    for text in ("Plays the oboe", "Is allergic to walnuts"):  # Both get the same ids.
        restored.run("restore", backup, "--overwrite")
        restored.api("POST", "/spaces/kept/facts", content=text, scope=SCOPE)
        assert best(text)["parts"]["meaning"] > 0.99


def test_what_was_erased_or_revoked_since_the_backup_stays_gone(restored, backup, tmp_path):
    def customers():
        return {each["id"] for each in restored.api("GET", "/customers")["items"]}

    def write(content, **scope):
        return restored.api("POST", "/spaces/kept/facts", content=content, scope=scope)

    restored.run("restore", backup, "--overwrite")
    for customer in ("returned", "leaving"):
        write("Keeps bees", customer=customer)
    restored.api("POST", "/customers/returned/erase")
    fact, _scoped, _kept = (
        write("Grows ferns"),
        write("Grows moss", user="u", app="a"),
        write("Is back", customer="returned"),
    )
    key = restored.api("POST", "/keys", name="leaked", role="admin")
    restored.run("backup", tmp_path / "before")
    restored.api("POST", "/customers/leaving/erase", reference="DSAR-12")
    restored.api("POST", f"/spaces/kept/facts/{fact['id']}/erase")
    restored.api("POST", "/spaces/kept/erase", scope={"user": "u"})
    restored.api("DELETE", f"/keys/{key['id']}")
    restored.api("PATCH", "/people/grace", active=False)
    expected = (contents(restored), customers())
    for _again in range(2):
        said = restored.run("restore", tmp_path / "before", "--overwrite").stdout
        assert "facts: 1, scopes: 1, customers: 1, keys: 1, people: 1" in said
        assert (contents(restored), customers()) == expected
    assert [
        each["revoked_at"] is None
        for each in restored.api("GET", "/keys")["items"]
        if each["id"] == key["id"]
    ] == [False]
    assert log_in(restored.url, "grace", PASSWORD).status_code == 200
    assert [each["reference"] for each in restored.api("GET", "/erasures?customer=leaving")["items"]] == [
        "DSAR-12"
    ]


def test_a_customer_who_opted_out_since_the_backup_is_still_not_remembered(restored, tmp_path):
    restored.api("POST", "/spaces/kept/facts", content="Keeps bees", scope={"customer": "private"})
    restored.run("backup", tmp_path / "before")
    restored.api("PATCH", "/customers/private", memory_enabled=False)
    assert "opt-outs: 1" in restored.run("restore", tmp_path / "before", "--overwrite").stdout
    assert restored.api("GET", "/customers/private")["memory_enabled"] is False


def test_a_request_to_forget_made_since_the_backup_is_heeded_again(restored, tmp_path):
    for content in ("I have diabetes.", "I play the cello."):
        restored.api("POST", "/spaces/kept/facts", content=content, scope={"customer": "asks"})
    restored.api("POST", "/agents", slug="forgetter", spaces=[{"space": "kept", "auto_remember": True}])
    restored.run("backup", tmp_path / "earlier")
    restored.api("POST", "/conversations", id="asking", agent="forgetter", customer="asks", channel="chat")
    said = [{"role": "customer", "text": "Please forget that I have diabetes."}]
    job = restored.api("POST", "/conversations/asking/end", messages=said)["job"]
    wait_for(lambda: restored.api("GET", f"/jobs/{job}")["status"] == "done")
    assert "requests to forget: 1" in restored.run("restore", tmp_path / "earlier", "--overwrite").stdout
    memories = restored.api("GET", "/customers/asks/memories")["items"]
    assert [each["content"] for each in memories] == ["I play the cello."]


def test_a_restore_waits_for_a_running_job(restored, backup):
    with restored.connect() as database, ThreadPoolExecutor() as threads:
        database.execute("SELECT pg_advisory_lock(%s)", [LOST_JOB])
        database.execute("UPDATE spaces_job SET status = 'running' WHERE id = %s", [LOST_JOB])
        restoring = threads.submit(restored.run, "restore", backup, "--overwrite")
        with pytest.raises(TimeoutError):
            restoring.result(timeout=10)
        database.execute("SELECT pg_advisory_unlock(%s)", [LOST_JOB])
        assert "Restored the backup" in restoring.result().stdout


def cut_short(data):
    return data[: len(data) // 2]


def one_byte_changed(data):
    place = data.index(b"tables/facts_passage") + 200
    return data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :]


@pytest.mark.parametrize("damage", [cut_short, one_byte_changed, lambda data: b"", lambda data: b"text"])
def test_a_damaged_file_is_refused_before_any_database_is_touched(backup, damage, tmp_path):
    (tmp_path / "damaged").write_bytes(damage(backup.read_bytes()))
    with pytest.raises(ServerError, match="is damaged"):
        restore(tmp_path / "damaged", overwrite=True)


def test_a_backup_from_a_newer_version_is_refused(tmp_path):
    manifest = archive.Manifest(created_at="2030-01-01", migrations=[("facts", "9999_later")], tables=[])
    with ZipFile(tmp_path / "newer", "w") as file:
        file.writestr(archive.MANIFEST, manifest.model_dump_json())
    with pytest.raises(ServerError, match="newer Memory Admin"):
        restore(tmp_path / "newer", overwrite=True)
