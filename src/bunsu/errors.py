"""The errors that reach a user as one line, without a traceback."""


class BunsuError(Exception):
    """The work failed."""

    exit_status = 1


class InputError(BunsuError):
    """The user's options, files or text cannot be used."""

    exit_status = 2
