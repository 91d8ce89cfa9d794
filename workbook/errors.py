"""The failure that the command reports as a message, with no traceback."""


class CommandError(Exception):
    """Something that the user can put right; the message says what."""
