"""Gives an AI agent memory, from a Memory Admin server."""

from memory_admin_client.async_client import AsyncClient, AsyncConversation
from memory_admin_client.client import Client
from memory_admin_client.connection import path
from memory_admin_client.conversation import Conversation
from memory_admin_client.errors import (
    BadAnswer,
    BadArgument,
    Conflict,
    MemoryAdminError,
    NotFound,
    Refused,
    Unavailable,
    Unreachable,
)
from memory_admin_client.shapes import Fact, RecalledFact, WrittenFact

__all__ = [
    "AsyncClient",
    "AsyncConversation",
    "BadAnswer",
    "BadArgument",
    "Client",
    "Conflict",
    "Conversation",
    "Fact",
    "MemoryAdminError",
    "NotFound",
    "RecalledFact",
    "Refused",
    "Unavailable",
    "Unreachable",
    "WrittenFact",
    "path",
]
