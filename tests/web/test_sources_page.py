import threading

import pytest

from newsloom.pipeline.intake import Imported
from newsloom.records import Source
from newsloom.records.sources import Target
from newsloom.web import uploads
from tests.feed_server import FeedServer, eventually, item, rss
from tests.web.stock import article

SOURCES = "//*[@id='health']//h3"
TABLE = b"msg,when\nThe bridge is shut,2016-05-13\nIt opens in May,2016-05-14\n"


def finished(client):
    eventually(lambda: client.get("/api/imports").json()[0]["state"] in ("done", "failed"))
    return client.get("/api/imports").json()[0]


def test_site_is_added_by_its_address_and_removed(client, submit):
    with FeedServer() as site:
        site.publish("Bridge shut", "It is shut.")
        assert submit("/sources", url=site.url()).texts(SOURCES) == ["The Loopback Times"]
        assert client.post("/api/sources", json={"url": site.feed_url}).json()["new"] is False
    assert submit("/sources/remove", url=site.feed_url).texts(SOURCES) == []


def test_address_never_names_a_file_on_the_server(store, submit, tmp_path):
    file = tmp_path / "feed.xml"
    file.write_text(rss(item("Private")))
    for address in (file.as_uri(), str(file)):
        assert "not an http or https URL" in submit("/sources", 400, url=address).text
    assert store.sources() == []


def test_sources_in_trouble_come_first_and_show_no_secret(store, client, read):
    store.save_source(Source(url="https://a.example/rss", title="Fine"))
    store.save_source(Source(url="https://ann:hunter2@z.example/rss?key=hunter2", error="Gone."))
    assert read("/sources").texts(SOURCES) == ["https://z.example/rss?key=***", "Fine"]
    assert "lookups = true" in read("/sources").texts("//*[@id='networks']//code")
    for address in ("/", "/sources", "/api/sources", "/sources.opml"):
        assert "z.example" in client.get(address).text
        assert "hunter2" not in client.get(address).text
    client.delete("/api/sources", params={"url": "https://z.example/rss?key=***"})
    assert read("/sources").texts(SOURCES) == ["Fine"]


def test_opml_list_is_added(client, submit):
    opml = b'<opml><body><outline text="Post" xmlUrl="https://post.example/rss"/></body></opml>'
    files = {"file": ("list.opml", opml)}
    assert "1 new source, 0 already known" in submit("/sources/opml", files=files).text
    assert client.post("/api/sources/opml", files=files).json()["known"] == 1
    assert "not an OPML list" in submit("/sources/opml", 400, files={"file": ("a", b"no")}).text


def test_upload_is_imported_in_the_background_with_its_options(store, client, read, submit):
    files = {"file": ("../../night: posts.csv", TABLE)}
    submit("/imports", files=files, kind="posts", columns="text=msg, published=when", sheet="")
    assert finished(client)["name"] == "night_ posts.csv"
    assert "2 new, 0 already known" in read("/sources").text
    assert [post.imported for post in store.posts([*store.item_ids("post")])] == [True, True]


def test_upload_that_cannot_be_read_says_why_and_stores_nothing(store, client, read):
    assert client.post("/api/imports", files={"file": ("a.csv", b"x,y\n1,2\n")}).status_code == 202
    assert finished(client)["error"].startswith("a.csv")
    assert "Here, such options are under" in read("/sources").text
    assert store.counts().pending == 0


def test_upload_read_in_a_guessed_code_page_says_so(client, read):
    table = "text\nLe café près de la gare a été fermé à Noël\n".encode("cp1252")
    client.post("/api/imports", files={"file": ("a.csv", table)})
    assert finished(client)["new"] == 1
    assert "a.csv is not valid UTF-8, and is read as Windows-1252" in read("/sources").text


def test_uploads_past_the_queues_length_are_refused(store, client, monkeypatch):
    free, add = threading.Event(), store.add
    monkeypatch.setattr(store, "add", lambda *args, **more: free.wait() and add(*args, **more))
    files, form = {"file": ("a.csv", TABLE)}, {"columns": "text=msg"}
    sent = [client.post("/api/imports", files=files, data=form) for _ in range(4)]
    free.set()
    assert [response.status_code for response in sent] == [202, 202, 202, 400]
    eventually(lambda: all(each["state"] == "done" for each in client.get("/api/imports").json()))


def test_uploads_are_remembered_over_a_restart_and_one_cut_short_says_so(
    store, client, monkeypatch
):
    form = {"columns": "text=msg"}
    client.post("/api/imports", files={"file": ("whole.csv", TABLE)}, data=form)
    finished(client)
    monkeypatch.setattr(uploads.Uploads, "_run", lambda self, upload, folder, *_: folder.cleanup())
    client.post("/api/imports", files={"file": ("cut.csv", TABLE)}, data=form)
    remembered = [(each.name, each.state, each.new) for each in uploads.Uploads(store).latest()]
    assert remembered == [("cut.csv", "unfinished", 0), ("whole.csv", "done", 2)]


def test_upload_past_the_limit_is_refused_before_it_is_read(client):
    response = client.post("/api/imports", headers={"Content-Length": "200000001"})
    assert (response.status_code, "limit of 200 MB" in response.text) == (413, True)


@pytest.mark.parametrize("sent", [None, "", "..", "C:\\news\\", "\x00" * 300, "橋" * 300 + ".csv"])
def test_any_name_of_an_upload_is_a_plain_file_name(tmp_path, sent):
    file = tmp_path / uploads.file_name(sent)
    file.write_text("")
    assert list(tmp_path.iterdir()) == [file]


def test_failed_items_are_listed_with_their_cause_and_retried(store, client, read, submit):
    store.add([article("a")])
    store.fail("a", "The encoder is missing.")
    assert "The encoder is missing." in read("/sources").text
    assert client.get("/api/failures").json()["items"][0]["id"] == "a"
    assert "1 item will be tried again" in submit("/failures/retry").text
    assert store.counts().failed == 0


def test_stream_is_listed_as_no_link_turns_its_network_on_and_is_removed(
    store, client, read, submit
):
    url, target = "jetstream:ferry", Target("stream", "ferry")
    store.save_source(Source(url=url, kind="jetstream", title="Ferries", target=target))
    page = read("/sources")
    assert page.texts("//*[@id='health']//li//p[1]") == [f"{url} stream"]
    assert url not in page.links
    assert "Bluesky On." in page.texts("//*[@id='networks']//li")
    assert client.get("/api/sources").json()["items"][0]["target"]["name"] == "ferry"
    assert submit("/sources/remove", url=url).texts(SOURCES) == []


def test_upload_tells_what_it_deleted_and_completed(client, read, monkeypatch):
    done = Imported(0, 1, 0, frozenset(), deleted=2, completed=1)
    monkeypatch.setattr(uploads, "import_files", lambda *args, **options: done)
    client.post("/api/imports", files={"file": ("a.csv", TABLE)})
    assert finished(client).items() >= {"deleted": 2, "completed": 1}.items()
    assert "1 teaser replaced by the whole text 2 stored posts deleted" in read("/sources").text
