"""Retakes docs/desk.png from the demo. Run as `python -m benchmarks.desk.screenshot`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.desk.serving import browser_tab, served

_PICTURE = Path(__file__).parents[2] / "docs" / "desk.png"


def main() -> None:
    with (
        TemporaryDirectory() as home,
        served("demo", Path(home)) as (url, _),
        browser_tab(url) as tab,
    ):
        stories = tab.request.get("/api/stories").json()["items"]
        tab.request.put("/api/publishers/ours", data={"names": ["Verland Broadcasting"]})
        for story, action in ((stories[0], "claim"), (stories[2], "watch")):
            tab.request.post(f"/api/stories/{story['id']}/marks", data={"action": action})
        tab.set_viewport_size({"width": 1360, "height": 1200})
        tab.goto("/")
        last = tab.locator("article.story").nth(4).bounding_box()
        assert last
        clip = {"x": 0, "y": 0, "width": 1360, "height": last["y"] + last["height"] - 1}
        tab.screenshot(path=_PICTURE, clip=clip)


if __name__ == "__main__":
    main()
