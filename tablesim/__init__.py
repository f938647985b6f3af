"""Our own card art, and rendered tables and games whose truth is known."""
