"""Errors of the application. Each message names the cause and what to do next."""


class CompanionError(Exception):
    """Input or a request that cannot be used."""


class NotFound(CompanionError):
    """No such match, seat or notice."""


class Conflict(CompanionError):
    """The table has moved on, or what was asked for is taken."""


class NotAllowed(CompanionError):
    """This phone may not do that."""


class StorageError(CompanionError):
    """The data folder cannot be read or written. Nothing stored was changed."""


class Damaged(StorageError):
    """The database cannot be trusted, and has been left as it is."""


class FolderInUse(StorageError):
    """Another table is running on this data folder."""
