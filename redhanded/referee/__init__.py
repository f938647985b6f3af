"""Observations and inputs in, events out. Nothing here reads a clock or does I/O."""
