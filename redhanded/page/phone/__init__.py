"""A phone's browser as the table's camera. It posts JPEGs, since an iPhone refuses a WebSocket on our certificate."""
