"""The error that commands print without a traceback."""


class InputError(Exception):
    """A file, folder or option is missing or unusable. The message says which."""
