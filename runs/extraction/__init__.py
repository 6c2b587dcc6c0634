"""Turns a finished run into memories."""
