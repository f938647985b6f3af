"""Still pictures of invented cards on invented tables: what the models are trained on."""
