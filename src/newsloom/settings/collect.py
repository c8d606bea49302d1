"""How sources are polled."""

from pydantic import Field

from newsloom.settings.networks import (
    BlueskySettings,
    HackerNewsSettings,
    MastodonSettings,
    RedditSettings,
    VkSettings,
    XSettings,
)
from newsloom.settings.section import Section


class CollectSettings(Section):
    poll_minutes: float = Field(default=10, gt=0)
    timeout_seconds: float = Field(default=20, gt=0)
    user_agent: str = "Newsloom/0.1 (self-hosted news monitor)"
    rising_stories: int = Field(default=20, ge=0, le=200)
    mastodon: MastodonSettings = MastodonSettings()
    bluesky: BlueskySettings = BlueskySettings()
    hackernews: HackerNewsSettings = HackerNewsSettings()
    reddit: RedditSettings = RedditSettings()
    x: XSettings = XSettings()
    vk: VkSettings = VkSettings()
