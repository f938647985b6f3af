"""Measurements of the real pipeline: its speed, its memory and its accuracy over rendered games."""
