"""A story's page, its comparison with another, its metagraph and its articles."""

from typing import Annotated

from fastapi import APIRouter, Form, Header, Response

from newsloom import metagraphs
from newsloom.collect import lookup_lines
from newsloom.records import Appraisal, ItemId, StoryId
from newsloom.store.shelves import appraisals
from newsloom.web.drawing.metagraph import draw
from newsloom.web.rendering import redirect, render, render_bare
from newsloom.web.views import stories
from newsloom.web.views.cards import cards_of, note_as_seen
from newsloom.web.views.choosing import other_stories
from newsloom.web.views.corrections import waiting_corrections
from newsloom.web.views.fields import Id, PageNumber, Words
from newsloom.web.views.folding import reports_of
from newsloom.web.views.moods import mood_outlook
from newsloom.web.views.stories import MarkAction, find_story
from newsloom.web.visits import Editor, Viewer

_ARTICLES_A_PAGE = 30
_POSTS_A_PAGE = 12
_TIMES_IN_THE_RACE = 9
_VERTICES_A_COLUMN = 12

router = APIRouter()


@router.get("/stories/{story_id}")
def story_page(
    visit: Viewer, story_id: StoryId, articles: PageNumber = 1, posts: PageNumber = 1
) -> Response:
    store, story = visit.store, find_story(visit, story_id)
    cards, settings = cards_of(visit, [story]), visit.desk.settings
    note_as_seen(visit, cards)
    return render(
        visit,
        "story.html",
        story=story,
        card=cards[0],
        appraisal=appraisals(store).get(story.id) or Appraisal(),
        mood_outlook=mood_outlook(store, settings.moods, story.lang),
        networks=lookup_lines(store, settings.collect, story.id, visit.now),
        corrections=waiting_corrections(store, story.id),
        race=stories.race_for(story, _TIMES_IN_THE_RACE),
        reports=reports_of(store, story, articles, _ARTICLES_A_PAGE),
        posts=stories.posts_of(store, story.id, posts, _POSTS_A_PAGE),
        typical=stories.typical_posts(store, story),
        related=stories.related_to(store, story.id),
    )


@router.get("/stories/{story_id}/compare")
def comparison_page(
    visit: Viewer, story_id: StoryId, other: Id | None = None, q: Words = ""
) -> Response:
    """Without the `other` story, it offers a choice."""
    story = find_story(visit, story_id)
    if other is None:
        others = other_stories(visit, story, q)
        return render(visit, "compare_with.html", story=story, words=q, others=others)
    both = [story, stories.living_story(visit.store, other)]
    appraised = appraisals(visit.store).get_many([each.id for each in both])
    sides = [(card, appraised.get(card.story.id, Appraisal())) for card in cards_of(visit, both)]
    return render(visit, "comparison.html", sides=sides)


@router.post("/stories/{story_id}/marks")
def mark_story(
    visit: Editor,
    story_id: StoryId,
    action: Annotated[MarkAction, Form()],
    back: Annotated[str, Form()] = "/",
    x_fragment: Annotated[bool, Header()] = False,
) -> Response:
    """The page's script asks for the new form alone, so that nothing else moves."""
    story = find_story(visit, story_id)
    stories.mark(visit, story.id, action)
    if x_fragment:
        marks = visit.desk.marks.of([story], visit.caller.name)[story.id]
        return render_bare(visit, "marks.html", story=story, marks=marks, back=back)
    is_gone = action == "dismiss"
    return redirect(visit, back, "Dismissed. It is under Marked, to restore." if is_gone else None)


@router.get("/stories/{story_id}/metagraph")
def metagraph_page(visit: Viewer, story_id: StoryId) -> Response:
    story = find_story(visit, story_id)
    drawing = draw(metagraphs.excerpt(visit.store, story, _VERTICES_A_COLUMN))
    return render(visit, "metagraph.html", story=story, drawing=drawing, most=_VERTICES_A_COLUMN)


@router.get("/articles/{article_id}")
def article_page(visit: Viewer, article_id: ItemId) -> Response:
    store = visit.store
    article = stories.find_article(store, article_id)
    others = (article.copy_of, article.placement.nearest if article.placement else None)
    return render(
        visit,
        "article.html",
        article=article,
        story=store.story(article.story) if article.story else None,
        others={other.id: other for other in store.articles(list(filter(None, others)))},
    )
