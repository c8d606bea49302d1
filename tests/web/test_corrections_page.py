from newsloom.pipeline.corrections import carry_out
from tests.web.stock import add_story, article, post

STATES = "//*[contains(@class, 'state')]"


def act_as_the_writer(store):
    for correction in store.corrections(["waiting", "undoing"]):
        store.decide(1, carry_out(correction, store))


def test_move_asks_for_its_target_waits_is_applied_and_is_undone(store, read, submit):
    add_story(store, "s", [article("a"), article("b")])
    add_story(store, "t")
    add_story(store, "next week", [article("c", 7 * 24 * 60)], heat=9.0)
    chooser = submit("/corrections", action="move", story="s", items=["b"])
    assert chooser.root.xpath("//button[@name='target']/@value") == ["t"]
    form = {each.name: each.value for each in chooser.root.xpath("//form[@method='post']/input")}

    assert submit("/corrections", target="t", **form).texts(STATES) == ["Waiting"]
    assert "a move, is waiting to be applied" in read("/stories/t").text
    act_as_the_writer(store)
    assert store.members("t", "article") == ["b", "t-1"]
    assert read("/corrections?story=s").texts("//main//dd") == ["Headline b", "Story s", "Story t"]

    assert "by the desk" in read("/corrections").text

    assert submit("/corrections/1/undo").texts(STATES) == ["Undoing"]
    act_as_the_writer(store)
    assert read("/corrections").texts(STATES) == ["Undone"]
    assert "Undo asked for by the desk" in read("/corrections").text
    assert "No correction 1 is in force" in submit("/corrections/1/undo", 409).text


def test_refused_correction_says_why(store, read, submit):
    add_story(store, "s")
    submit("/corrections", action="split", story="s", items=["s-1"])
    act_as_the_writer(store)
    assert read("/corrections").texts(STATES) == ["Refused"]
    assert "A split must leave" in read("/corrections").text


def test_correction_of_nothing_is_not_stored(store, client, submit):
    add_story(store, "s")
    assert "at least one article" in submit("/corrections", 400, action="move", story="s").text
    assert (
        client.post("/api/corrections", json={"action": "merge", "story": "s"}).status_code == 400
    )
    assert store.corrections() == []


def test_target_is_found_by_its_words_or_id_in_the_same_language(store, read):
    add_story(store, "s", [article("a", text="heron")])
    add_story(store, "bird", [article("b", text="heron")])
    add_story(store, "vogel", [article("c", text="heron")], lang="de")
    add_story(store, "other")
    targets = "//button[@name='target']/@value"
    assert read("/stories/s/target?q=heron").root.xpath(targets) == ["bird"]
    assert read("/stories/s/target?q=other").root.xpath(targets) == ["other"]


def test_api_detaches_a_post(store, client):
    add_story(store, "s", posts=[post("p")])
    made = client.post("/api/corrections", json={"action": "detach", "items": ["p"]})
    assert (made.status_code, made.json()["state"]) == (202, "waiting")
    act_as_the_writer(store)
    assert client.get("/api/corrections?story=s").json()["items"][0]["state"] == "applied"
    assert client.post("/api/corrections/1/undo").json()["state"] == "undoing"
