"""Who may use the desk: users, their sessions and their API tokens."""

from newsloom.accounts.access import Accounts
from newsloom.accounts.errors import AccountError, LoginError, ThrottledError
from newsloom.accounts.grants import Caller, Grant
from newsloom.accounts.roles import ROLES, Role
from newsloom.accounts.users import User

__all__ = [
    "ROLES",
    "AccountError",
    "Accounts",
    "Caller",
    "Grant",
    "LoginError",
    "Role",
    "ThrottledError",
    "User",
]
