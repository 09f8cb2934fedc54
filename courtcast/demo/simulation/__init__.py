"""A seeded tour of invented players, in which every match's true win probability is known."""
