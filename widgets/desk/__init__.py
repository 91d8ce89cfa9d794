"""The place in lecture 27 where students upload or paste a table."""

from widgets.desk.view import open_desk

__all__ = ["open_desk"]
