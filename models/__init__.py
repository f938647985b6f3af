"""The shipped weights, and the recipes that make them."""
