"""What every stored file shares: writing that survives a crash, and a version."""
