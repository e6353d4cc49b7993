"""The errors that Gramend reports."""


class GramendError(Exception):
    """Something the user can put right. The message is complete: "FILE:LINE: cause"."""


class PrologError(GramendError):
    """The Prolog side failed or threw unexpectedly: a fault in Gramend, or no memory left."""
