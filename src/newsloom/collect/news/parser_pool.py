"""Parsing beside the event loop, which must stay free to read answers and keep time."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")


class ParserPool(ThreadPoolExecutor):
    def __init__(self) -> None:
        super().__init__(max_workers=2)

    async def run(self, parser: Callable[..., T], *arguments: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self, parser, *arguments)
