"""What the Models page fills in for each provider. All of them take the key as a bearer token."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Provider:
    name: str
    label: str
    url: str
    # A model to start with: empty where only the admin can know it, and None where the provider has none.
    chat: str | None = ""
    embedding: str | None = ""


PROVIDERS = [
    Provider("openai", "OpenAI", "https://api.openai.com/v1", "gpt-5-mini", "text-embedding-3-small"),
    Provider("anthropic", "Anthropic", "https://api.anthropic.com/v1", "claude-haiku-4-5", None),
    Provider(
        "gemini",
        "Gemini",
        "https://generativelanguage.googleapis.com/v1beta/openai",
        "gemini-flash-latest",
        "gemini-embedding-001",
    ),
    # The brackets make it invalid as it stands, so that no key is sent to a resource of someone else's.
    Provider("azure", "Azure", "https://<resource>.openai.azure.com/openai/v1"),
    Provider("ollama", "Ollama", "http://localhost:11434/v1"),
    Provider("llama.cpp", "llama.cpp", "http://localhost:8080/v1", "default", "default"),
]


def presets(endpoint: str) -> list[dict[str, str]]:
    return [
        {"name": each.name, "label": each.label, "url": each.url, "model": model}
        for each in PROVIDERS
        if (model := getattr(each, endpoint)) is not None
    ]
