"""Options that several commands take together, which Typer would have each of them list."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Any, get_args


@dataclass(frozen=True, slots=True)
class OptionGroup:
    """A parameter of type `Annotated[T, OptionGroup(build)]` stands for the options of `build`."""

    build: Callable[..., object]


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """The command as Typer must see it. Each group's parameter is given what `build` returns."""
    builders: dict[str, Callable[..., object]] = {}
    options: list[Parameter] = []
    for name, parameter in signature(command).parameters.items():
        match get_args(parameter.annotation):
            case (_, OptionGroup(build)):
                builders[name] = build
                options += signature(build).parameters.values()
            case _:
                options.append(parameter)

    @wraps(command)
    def run(**given: Any) -> None:
        for name, build in builders.items():
            given[name] = build(**{each: given.pop(each) for each in signature(build).parameters})
        command(**given)

    run.__annotations__ = {each.name: each.annotation for each in options}
    run.__signature__ = Signature(  # type: ignore[attr-defined]
        [each.replace(kind=Parameter.KEYWORD_ONLY) for each in options]
    )
    return run
