"""The addresses of the social networks, and the user's keys to them."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field, SecretStr

from newsloom.settings.section import Section


def _fit_for_a_header(key: SecretStr) -> SecretStr:
    value = key.get_secret_value().strip()
    if not re.fullmatch(r"[!-~]*", value):
        raise ValueError("a key has only ASCII letters, digits and signs, and no spaces")
    return SecretStr(value)


def _address(scheme: str) -> AfterValidator:
    def checked(url: str) -> str:
        if not re.fullmatch(rf"{scheme}s?://[^\s/?#@]+(/[^\s?#]*)?", url):
            raise ValueError(f"it should be a {scheme}s:// address without a login or a query")
        return url.rstrip("/")

    return AfterValidator(checked)


Key = Annotated[SecretStr, AfterValidator(_fit_for_a_header)]
Address = Annotated[str, _address("http")]


class NetworkSettings(Section):
    """With `lookups` unset, they are on once the user has a source or a key of the network."""

    lookups: bool | None = None


class MastodonSettings(NetworkSettings):
    url: Address | None = None
    token: Key | None = None


class BlueskySettings(NetworkSettings):
    url: Address = "https://public.api.bsky.app"
    login_url: Address = "https://bsky.social"
    stream_url: Annotated[str, _address("ws")] = "wss://jetstream2.us-east.bsky.network/subscribe"
    handle: str | None = None
    app_password: Key | None = None


class HackerNewsSettings(NetworkSettings):
    url: Address = "https://hacker-news.firebaseio.com/v0"
    search_url: Address = "https://hn.algolia.com/api/v1"


class RedditSettings(NetworkSettings):
    url: Address = "https://oauth.reddit.com"
    site_url: Address = "https://www.reddit.com"
    client_id: Key | None = None
    client_secret: Key | None = None
    feed_seconds: float = Field(default=60, ge=0, le=3600)


class XSettings(NetworkSettings):
    lookups: bool = False
    url: Address = "https://api.x.com"
    token: Key | None = None
    daily_dollars: float = Field(default=1, ge=0, le=1e6)
    monthly_dollars: float = Field(default=10, ge=0, le=1e6)
    post_dollars: float = Field(default=0.005, ge=1e-6, le=100)
    user_dollars: float = Field(default=0.01, ge=0, le=100)


class VkSettings(NetworkSettings):
    url: Address = "https://api.vk.ru"
    token: Key | None = None
    calls_per_second: float = Field(default=3, ge=0.5)
