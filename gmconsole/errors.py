"""The errors that a user may be shown. Their text is one or two plain sentences."""


class Refused(Exception):
    """What was asked cannot be done, and nothing has changed."""


class Misread(Refused):
    """The words or dice make no sense as typed."""


class Incomplete(Misread):
    """The line is right as far as it goes, but needs another word."""


class BadFaces(Misread):
    """Typed faces do not fit the dice."""


class AgainstRules(Refused):
    """The rules forbid it, but the GM may do it `anyway`."""


class SaveError(Refused):
    """A campaign cannot be read or written."""


class Damaged(SaveError):
    """A record of the journal cannot be read."""


class TableClosed(Refused):
    """The connection to a shared table has ended."""
