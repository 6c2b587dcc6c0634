from typing import Any

from ninja import Field, Router, Schema

from facts import llm
from facts.actions.endpoints import ChatChange, EmbeddingChange, configure_endpoint
from facts.embedding import remote
from facts.queries.endpoints import describe
from runs.actions import sampling
from spaces.api.base import ApiRequest

router = Router(tags=["Models"])


class EndpointOut(Schema):
    url: str
    model: str
    has_key: bool
    key_unreadable: bool = Field(description="It was saved under another secret, and must be given again.")
    timeout: float | None
    set_by_variables: list[str] = Field(description="Settings that cannot be changed here.")
    presets: list[dict[str, str]]


class ChatOut(EndpointOut):
    max_tokens: int | None


class EmbeddingOut(EndpointOut):
    query_prefix: str
    passage_prefix: str


class ModelsOut(Schema):
    chat: ChatOut
    embedding: EmbeddingOut


class ExtractedOut(Schema):
    kept: list[str]
    dropped: list[dict[str, str]]


class ComparedOut(Schema):
    dimensions: int
    cosines: list[float] = Field(description="Of each of `texts` with `query`.")


class TestOut(Schema):
    error: str | None = Field(None, description="Null if the endpoint worked.")
    seconds: float | None = None


class ChatTestOut(TestOut):
    messages: list[dict[str, str]]
    built_in: ExtractedOut
    model: ExtractedOut | None = None
    usage: llm.Usage | None = None


class EmbeddingTestOut(TestOut):
    query: str
    texts: list[str]
    built_in: ComparedOut
    model: ComparedOut | None = None


@router.get("/models", response=ModelsOut)
def show_models(request: ApiRequest) -> dict[str, Any]:
    """The settings in effect. A key is never returned."""
    return {each.name: describe(request.auth, each) for each in (llm.ENDPOINT, remote.ENDPOINT)}


@router.patch("/models/chat", response=ChatOut)
def change_chat(request: ApiRequest, body: ChatChange) -> dict[str, Any]:
    """A new `url` drops the saved key. An empty one turns the language model off."""
    configure_endpoint(request.auth, llm.ENDPOINT, body)
    return describe(request.auth, llm.ENDPOINT)


@router.patch("/models/embedding", response=EmbeddingOut)
def change_embedding(request: ApiRequest, body: EmbeddingChange) -> dict[str, Any]:
    """A new `url` drops the saved key."""
    configure_endpoint(request.auth, remote.ENDPOINT, body)
    return describe(request.auth, remote.ENDPOINT)


@router.post("/models/chat/test", response=ChatTestOut)
def try_chat(request: ApiRequest) -> dict[str, Any]:
    """Extracts an invented conversation with the model, and with the built-in extractor."""
    return sampling.try_chat(request.auth)


@router.post("/models/embedding/test", response=EmbeddingTestOut)
def try_embedding(request: ApiRequest) -> dict[str, Any]:
    """Compares a query with two texts, by the endpoint's model and by the built-in one."""
    return sampling.try_embedding(request.auth)
