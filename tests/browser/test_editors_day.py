from datetime import UTC, datetime

from playwright.sync_api import expect

from newsloom.newsroom import Alerter
from newsloom.settings import AlertSettings
from tests import news
from tests.desk import running
from tests.feed_server import eventually
from tests.web.stock import PASSWORD, add_story, add_users, article, grow


def click(tab, name, role="button"):
    tab.get_by_role(role, name=name).first.click()


def press(tab, *keys):
    for key in keys:
        tab.keyboard.press(key)


def log_in(tab, name, password=PASSWORD):
    tab.get_by_label("Name").fill(name)
    tab.get_by_label("Password").fill(password)
    press(tab, "Enter")


def test_editors_day_on_a_running_desk(store, open_tab):
    tab = open_tab()
    stories = tab.locator("article.story")
    with running(store) as feed:
        tab.goto("/")
        click(tab, "Import a file of articles", "link")
        rows = (f'"{a.title}",{a.publisher},{a.time.isoformat()}' for a in news.reports("chess"))
        table = "\n".join(["title,publisher,date", *rows]).encode()
        upload = {"name": "archive.csv", "mimeType": "text/csv", "buffer": table}
        tab.get_by_label("Articles or posts").set_input_files(upload)
        click(tab, "Import")
        expect(tab.locator("#imports")).to_contain_text("archive.csv")
        eventually(lambda: store.counts().stories == 1 and not store.pending(), 120)

        click(tab, "Watchlists", "link")
        tab.get_by_label("Name", exact=True).fill("At sea")
        tab.get_by_label("Any of these words").fill("ferries, chess")
        click(tab, "Preview")
        expect(tab.locator("#preview")).to_contain_text("Dovrany")
        click(tab, "Save")
        click(tab, "Not covered by us", "link")
        click(tab, "Mark our publishers", "link")
        click(tab, "Evening Courier")

        click(tab, "Front page", "link")
        expect(stories).to_contain_text(["We were late by at least 2 h 59 min"])
        now = datetime.now(UTC)
        feed(*news.reports("ferry", first_seen=now, published=None)[:3])
        Alerter(store, AlertSettings(), "").step(datetime.now(UTC))
        expect(tab.get_by_role("link", name="Alerts")).to_contain_text(
            "1 unread", use_inner_text=True
        )
        click(tab, "1 story is new or has grown", "link")
        expect(stories.first.locator(".flags")).to_have_text("New Not covered by us")

        click(tab, "Alerts", "link")
        click(tab, "Marigold", "link")
        click(tab, "Claim")
        expect(tab.get_by_role("button", name="Yours")).to_be_visible()
        tab.get_by_role("checkbox").last.check()
        click(tab, "Split into a new story")
        tab.wait_for_url("**/corrections*")
        feed()
        tab.reload()
        assert store.counts().stories == 3
        click(tab, "Undo")
        eventually(lambda: store.corrections(["undone"]))
        feed()
        click(tab, "Marked", "link")
        expect(stories).to_contain_text(["3 articles"])


def test_arrivals_wait_behind_a_count_and_nothing_moves(store, open_tab):
    story, tab = add_story(store, "s"), open_tab()
    tab.goto("/")
    headline = tab.get_by_role("link", name="Story s")
    before = headline.bounding_box()
    grow(store, story, article("b"))
    add_story(store, "hotter", heat=9.0)
    expect(tab.get_by_role("status")).to_have_text("2 stories are new or have grown · Show")
    expect(tab).to_have_title("(2) Front page · Newsloom")
    assert headline.bounding_box() == before
    press(tab, ".")
    expect(tab.locator("article h2")).to_have_text(["Story hotter", "Story s"])
    tab.context.set_offline(True)
    expect(tab.get_by_role("status")).to_contain_text("not answering")


def test_desk_that_hangs_does_not_pass_for_a_quiet_day(open_tab):
    tab = open_tab()
    tab.route("**/api/arrivals*", lambda never_answered: None)
    tab.goto("/")
    expect(tab.get_by_role("status")).to_contain_text("not answering")


def test_desk_is_worked_by_keyboard_alone(store, open_tab):
    add_story(store, "top", heat=2.0)
    add_story(store, "s", [article("a"), article("b", 1, copy_of="a", text="The whole text.")])
    tab = open_tab()
    tab.goto("/")
    press(tab, "?")
    expect(tab.get_by_text("Next and previous story")).to_be_visible()
    press(tab, "Escape", "j", "x")
    expect(tab.locator("#story-top")).to_contain_text("Restore")
    press(tab, "j", "w")
    expect(tab.locator("#story-s")).to_contain_text("Watching")
    press(tab, "Enter")
    tab.wait_for_url("**/stories/s")
    expect(tab.get_by_role("link", name="Headline b")).to_be_hidden()
    tab.get_by_role("link", name="Headline a").focus()
    press(tab, "Tab", "Enter", "Tab", "Tab", "Enter")
    expect(tab.get_by_text("The whole text.")).to_be_visible()
    tab.wait_for_load_state()
    press(tab, "/", *"whole", "Enter")
    expect(tab.locator("mark")).to_have_text("whole")


def test_each_role_logs_in_to_its_own_desk(store, open_tab):
    add_users(store)
    add_story(store, "s")
    tab = open_tab(on_loopback=False)
    tab.goto("/stories/s")
    log_in(tab, "editor", "a wrong password")
    expect(tab.locator(".warning")).to_have_text("The name or the password is wrong.")
    log_in(tab, "editor")
    click(tab, "Claim")
    expect(tab.get_by_role("button", name="Yours")).to_be_focused()
    click(tab, "editor", "link")
    tab.get_by_label("Colours").select_option("dark")
    click(tab, "Save")
    expect(tab.locator("body")).to_have_css("background-color", "rgb(22, 22, 21)")
    click(tab, "Log out")
    log_in(tab, "viewer")
    expect(tab.locator("article")).to_contain_text("editor has it")
    expect(tab.locator("main").get_by_role("button")).to_have_count(0)
