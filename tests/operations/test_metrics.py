from datetime import UTC, datetime, timedelta

from fastapi import FastAPI
from fastapi.testclient import TestClient
from prometheus_client.parser import text_string_to_metric_families

from newsloom.accounts import Accounts
from newsloom.operations.metrics import metrics_router
from newsloom.pipeline.attempts import Attempts
from newsloom.pipeline.lease import seized
from newsloom.web import create_app
from tests.desk import SEEN, article, post


def scrape(store):
    app = FastAPI()
    app.include_router(metrics_router(store))
    families = text_string_to_metric_families(TestClient(app).get("/metrics").text)
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


def test_metrics_give_depth_lag_duties_and_time_per_stage(store):
    report = article("Bridge opens", first_seen=datetime.now(UTC) - timedelta(hours=1))
    store.add([report, post("a"), post("b")])
    before = scrape(store)
    Attempts(store, "article", "sketch", lambda ids: None).run([report.id])
    with seized(store, "alerts"):
        found = scrape(store)
    assert found["newsloom_queue_depth", "post", "sketch"] == 2
    assert found["newsloom_queue_depth", "post", "sentiment"] == 0
    assert 3600 <= found["newsloom_queue_lag_seconds", "article", "sketch"] < 7200
    assert (found["newsloom_duty_held", "alerts"], found["newsloom_duty_held", "collect"]) == (1, 0)
    batches = "newsloom_batch_seconds_count", "article", "sketch"
    assert found[batches] == before.get(batches, 0) + 1


def test_metrics_need_a_login_wherever_the_desk_does(store):
    Accounts(store).users.add("ida", "a long password", "admin", SEEN)
    app = create_app(store, on_loopback=False)
    app.include_router(metrics_router(store))
    assert TestClient(app, base_url="http://localhost").get("/metrics").status_code == 401
