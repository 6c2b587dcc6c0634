"""Replaces numbers and addresses that identify or charge a person, and leaves every other number."""

from spaces.masking.placeholders import PLACEHOLDER
from spaces.masking.replacing import mask, mask_turns

__all__ = ["PLACEHOLDER", "mask", "mask_turns"]
