import json

from django.db import connection
from django.test import Client

from facts.actions.usage import count_pending
from memory_admin.server import worker
from spaces.jobs import deliver_due
from spaces.models import Job

UUID = "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"  # One may hold "c-1" by chance.


def work():
    """Do what the workers would: run every waiting job."""
    deliver_due()
    while job := Job.objects.filter(status=Job.Status.QUEUED, postponed_until=None).order_by("id").first():
        worker.run(job.pk)


class Api:
    """Calls the API with one key. A path without a leading slash is inside the space "support"."""

    def __init__(self, key, space="support"):
        self.key, self.space = key, space
        self.client = Client(headers={"Authorization": f"Bearer {key}"})

    def send(self, method, path, body=None, **query):
        count_pending()  # As a worker does every second.
        path = path if path.startswith("/") else f"/spaces/{self.space}/{path}".rstrip("/")
        query = {
            name: json.dumps(value) if isinstance(value, dict) else value for name, value in query.items()
        }
        data = "" if body is None else json.dumps(body)
        return self.client.generic(method, f"/api/v1{path}", data, "application/json", query_params=query)

    def call(self, method, path, body=None, status=None, **query):
        response = self.send(method, path, body, **query)
        assert response.status_code in ([status] if status else [200, 202]), response.content
        return response.json()

    def get(self, path, **query):
        return self.call("GET", path, **query)

    def post(self, path, body=None, status=None, **query):
        return self.call("POST", path, body, status, **query)

    def all(self, path, **query):
        page = self.get(path, **query)
        return page["items"] + (self.all(path, **query | {"cursor": page["next"]}) if page["next"] else [])

    def write(self, content, **fields):
        return self.post("facts", {"content": content, **fields})

    def write_all(self, contents, **fields):
        return self.post("facts/batch", {"facts": [{"content": each, **fields} for each in contents]})[
            "items"
        ]

    def recall(self, query="", **fields):
        return [fact["content"] for fact in self.post("recall", {"query": query, **fields})["items"]]

    def contents(self, **query):
        return [fact["content"] for fact in self.all("facts", limit=200, **query)]

    def fact(self, fact):
        return self.get(f"facts/{fact['id']}")

    def exclude(self, fact, **query):
        return self.call("DELETE", f"facts/{fact['id']}", **query)

    def replace(self, fact, content, status=None, **fields):
        return self.call("PUT", f"facts/{fact['id']}", {"content": content, **fields}, status)

    def undo(self, change, status=None):
        return self.post(f"/events/{change['event']}/undo", status=status)

    def configure(self, status=None, **settings):
        return self.call("PATCH", "", settings, status)

    def finish(self, started):
        """Run the job, and return its result."""
        work()
        job = self.get(f"/jobs/{started['job']}")
        assert job["status"] == "done", job["error"]
        return job["result"]

    def consolidate(self, **options):
        return self.finish(self.post("consolidate", options))

    def reviews(self):
        return [(item["reason"], *item["contents"]) for item in self.all("review")]


def tables_holding(text):
    """Searches every table there is, so one added later is covered too."""
    with connection.cursor() as cursor:
        found = set()
        # A session is encoded, so it holds no text as such, but any few characters by chance.
        for table in set(connection.introspection.table_names()) - {"django_session"}:
            cursor.execute(
                f"""SELECT 1 FROM "{table}" t WHERE strpos(lower(regexp_replace(t::text, %s, '', 'g')), lower(%s)) > 0 LIMIT 1""",
                [UUID, text],
            )
            found.update(table for _ in cursor)
    return found
