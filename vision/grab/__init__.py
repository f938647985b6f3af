"""The diamond and the arms: whether it is there, when it was touched, and who came first. Start at `diamond`."""
