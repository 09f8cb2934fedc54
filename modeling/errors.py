"""The error that the mathematics raises for something that the user can fix."""


class ModelingError(ValueError):
    """The message is written for the user."""
