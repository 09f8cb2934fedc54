"""The project that `courtcast init` lays out."""
