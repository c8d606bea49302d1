"""The ways in which accounts refuse."""

import math
from datetime import timedelta

from newsloom.errors import NewsloomError


class AccountError(NewsloomError):
    """A user or a token cannot be made or changed as asked."""


class LoginError(NewsloomError):
    """The login is refused. The message does not tell whether the name exists."""


class ThrottledError(LoginError):
    def __init__(self, wait: timedelta) -> None:
        self.seconds = math.ceil(wait.total_seconds())
        super().__init__(f"Too many failed logins. Try again in {self.seconds} seconds.")
