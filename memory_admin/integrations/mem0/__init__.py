"""What mem0's `MemoryClient` calls, as a thin adapter over the same actions."""
