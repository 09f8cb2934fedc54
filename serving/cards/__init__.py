"""A day's card of fixtures: reading it as it comes, and pricing it."""
