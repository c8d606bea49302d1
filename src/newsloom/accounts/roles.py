"""The roles. Each may do all that those before it may."""

from typing import Literal, TypeAlias, get_args

Role: TypeAlias = Literal["viewer", "editor", "admin"]
ROLES: tuple[Role, ...] = get_args(Role)


def includes(role: Role, other: Role) -> bool:
    return ROLES.index(role) >= ROLES.index(other)
