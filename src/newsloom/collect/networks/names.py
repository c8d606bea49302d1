"""The `Source.kind` of each network, and its name on screen."""

NETWORK_NAMES = {
    "mastodon": "Mastodon",
    "bluesky": "Bluesky",
    "hackernews": "Hacker News",
    "reddit": "Reddit",
    "x": "X",
    "vk": "VK",
}
STREAM = "jetstream"
