"""Logs and metrics. Erasure reaches neither, so they hold no text or id that a caller sent."""
