"""The name under which the benchmark imports the controller."""

from redhanded.page.controller import Controller as Room

__all__ = ["Room"]
