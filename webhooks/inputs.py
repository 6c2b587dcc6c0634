from typing import Annotated

import httpx
from django.utils.translation import gettext as _
from pydantic import AfterValidator, AnyHttpUrl, Field, ValidationError

from spaces.values import Input, Query
from webhooks.verbs import Verb


def clean_url(text: str) -> str:
    try:
        url = AnyHttpUrl(text.strip())
        sent = httpx.URL(str(url))
    except (ValidationError, httpx.InvalidURL, UnicodeError):
        raise ValueError(
            _("must be an http or https URL, such as https://example.com/hooks/memory")
        ) from None
    if sent.userinfo or url.fragment is not None:
        raise ValueError(_("must not hold a password or #. The signature shows who is sending"))
    return str(sent)


class WebhookInput(Input):
    url: Annotated[Query, AfterValidator(clean_url)]
    events: Annotated[list[Verb], Field(description="The verbs to send. Without any, all are sent.")] = []
