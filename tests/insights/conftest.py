import pytest

from facts.models import Passage
from insights.models import Theme

GOODBYES = ["Thanks, that's all", "Thanks, that's all for today", "Okay thanks, that's all"]


def theme_like(fact):
    passage = Passage.objects.filter(fact=fact["id"]).first()
    return Theme.objects.create(
        space=passage.space,
        model=passage.model,
        centre=passage.vector,
        min_cosine=0.9,
        wordings=[passage.wording_id] * 3,
        scale=1,
    )


def refresh(api):
    return api.finish(api.post("insights/refresh"))


def write_each(api, texts, prefix="c"):
    """Each for a customer of its own."""
    facts = [{"content": text, "scope": {"customer": f"{prefix}-{n}"}} for n, text in enumerate(texts)]
    return api.post("facts/batch", {"facts": facts})["items"]


@pytest.fixture
def goodbyes(api):
    """Twelve customers' goodbyes, as a theme."""
    write_each(api, GOODBYES * 4)
    refresh(api)
    return f"themes/{api.get('themes')['items'][0]['id']}"
