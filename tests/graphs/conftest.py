import pytest

from tests.client import Api


class Graph(Api):
    def add(self, *triples, scope=None, **fields):
        """Each triple is "subject relationship object"; a plus sign in an id stands for a space."""
        names = ("subject", "relationship", "object")
        rows = [
            dict(zip(names, (part.replace("+", " ") for part in each.split()), strict=True), **fields)
            for each in triples
        ]
        return self.post("triples", {"triples": rows, "scope": scope})

    def declare(self, entity, scope=None, **fields):
        return self.post("entities", {"entities": [{"entity": entity, **fields}], "scope": scope})

    def walk(self, start, *path, **body):
        return {
            item["entity"] for item in self.post("traverse", {"start": start, "path": path, **body})["items"]
        }

    def merge(self, into, *entities, status=None, **body):
        return self.post("entities/merge", {"into": into, "entities": entities, **body}, status)

    def unmerge(self, *entities):
        return self.post("entities/unmerge", {"entities": entities})

    def nodes(self):
        return {node["entity"] for node in self.post("graph", {})["nodes"]}

    def edges(self):
        return {
            "{subject} {relationship} {object}".format_map(edge) for edge in self.post("graph", {})["edges"]
        }


@pytest.fixture
def graph(api):
    api.configure(form="graph")
    return Graph(api.key)


@pytest.fixture
def walker(agent):
    return Graph(agent.key)
