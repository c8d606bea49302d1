import threading
from datetime import timedelta
from functools import partial

from newsloom.home import Desk
from newsloom.operations import jobs
from newsloom.pipeline import duties
from newsloom.pipeline.lease import Tenure, holder_of, seized
from newsloom.settings import Settings
from tests.feed_server import eventually


def test_one_of_two_workers_collects_and_gives_way_to_a_command(store, tmp_path, monkeypatch):
    collecting = set()

    def collect(store, settings, stop, keep_days):
        collecting.add(threading.current_thread())
        stop.wait()
        collecting.remove(threading.current_thread())

    monkeypatch.setattr(jobs, "collect_forever", collect)
    monkeypatch.setattr(duties, "Tenure", partial(Tenure, lease_time=timedelta(seconds=4)))
    desk = Desk(tmp_path, Settings(), store)
    with jobs.running(jobs.jobs_for(desk, {"collect"}, "") + jobs.jobs_for(desk, {"collect"}, "")):
        eventually(lambda: collecting)
        with seized(store, "collect"):
            eventually(lambda: not collecting)
        eventually(lambda: collecting)
        assert (len(collecting), store.lease("collect").token) == (1, 3)
    assert (collecting, holder_of(store, "collect")) == (set(), None)
