from pydantic import Field

from runs.inputs import Examples
from spaces.values import Input, Line


class Exclusion(Input):
    count: int | None = Field(
        default=None, ge=0, description="The `count` that was shown; 409 if it differs."
    )
    version: int | None = Field(default=None, ge=0, description="The `version` shown. Newer facts are left.")


class Unwanted(Input):
    agent: Line
    examples: Examples = Field(default=[], description="The theme's `common_sentences` by default.")
