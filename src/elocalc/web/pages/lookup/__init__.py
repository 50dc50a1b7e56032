"""The look-ups' dialog. Python says what to fetch and reads the replies; only a script fetches."""

from elocalc.web.pages.lookup.page import PAGE

__all__ = ["PAGE"]
