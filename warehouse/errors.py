"""The one error type that users see as a message instead of a traceback."""


class CourtcastError(Exception):
    """Something the user can fix. The message names the place, the cause and the way out."""
