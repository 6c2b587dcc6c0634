"""Reads a transcript as someone pasted it: `labels` and `chat_json` find the turns, and `roles` says whose they are."""
