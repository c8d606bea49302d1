from tests.desk import analyse, article, post

REPORT = (
    "A cargo ship struck the Sellen Bridge in thick fog early on Tuesday, closing the main coastal"
    " road. The Roads Authority said that divers would inspect the damaged pier before the bridge"
    " could open again. None of the crew was hurt, and no fuel leaked into the estuary. Traffic is"
    " being sent sixty kilometres inland, and long queues have formed on both banks of the river."
)


def test_editor_goes_from_the_front_page_to_a_story_that_the_pipeline_made(store, read):
    url = "https://wire.example/sellen-bridge"
    analyse(
        store,
        article("Ship strikes Sellen Bridge", REPORT, publisher="Wire", url=url),
        article("Sellen Bridge hit by ship", REPORT, publisher="Echo", hours=1),
        post("This is awful, I hate these queues", author="ann", links=(url,), hours=2),
    )

    front = read("/")
    assert "First: Wire" in front.text
    assert "2 publishers 1 independent" in front.text
    story = read(front.root.xpath("//article//h2/a/@href")[0])
    assert story.texts("//details//h3") == ["Sellen Bridge hit by ship"]
    assert "I hate these queues Negative Links to one of the articles" in story.text
