"""Who may use the page, from where, and for what."""
