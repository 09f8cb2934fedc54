"""Who and what is meant by the names that people and feeds write: players, and events."""
