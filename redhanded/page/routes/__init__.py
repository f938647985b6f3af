"""The page's requests. They are internal: the page and the server are always shipped together."""
