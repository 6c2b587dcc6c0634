"""Erasure reaches into every app, so it sits above them all."""
