"""The user's own tables, from their declarations to `raw`."""
