"""Replaces what identifies, charges or logs in a person, typed or spoken, and leaves every other number."""

from spaces.masking.conversation import mask, mask_turns
from spaces.masking.placeholders import PLACEHOLDER

__all__ = ["PLACEHOLDER", "mask", "mask_turns"]
