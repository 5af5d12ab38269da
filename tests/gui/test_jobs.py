import threading
import time
from types import SimpleNamespace

import pytest

from lexreader.core.errors import LexReaderError
from lexreader.gui.controllers.jobs import Job, MainThreadQueue, WorkerQueue


@pytest.fixture
def main_thread():
    main_thread = MainThreadQueue()
    yield main_thread
    main_thread.close_workers()


def deliver(main_thread):
    while not main_thread.idle:
        main_thread.deliver_one()
        time.sleep(0.001)


def heard_by(job):
    heard = []
    job.success(heard.append).failure(lambda error: heard.append(str(error))).always(
        lambda: heard.append("end")
    )
    return heard


def refuse():
    raise LexReaderError("No.")


def test_work_is_done_elsewhere_and_heard_of_here(main_thread):
    queue = WorkerQueue("test", main_thread)
    worked, failed = heard_by(queue.run(lambda: threading.current_thread().name)), heard_by(queue.run(refuse))
    assert not main_thread.idle and not worked
    deliver(main_thread)
    assert worked == ["lexreader-test_0", "end"] and failed == ["No.", "end"]


def test_a_cancel_stops_the_running_job_and_those_that_wait(main_thread):
    queue, started, ran = WorkerQueue("test", main_thread), threading.Event(), []

    def endless():
        started.set()
        while True:
            job.check()

    job = Job(endless)
    queue.submit(job)
    heard = heard_by(job), heard_by(queue.run(lambda: ran.append(1)))
    started.wait()
    queue.cancel_all()
    deliver(main_thread)
    assert heard == (["end"], ["end"]) and not ran


def test_the_result_for_a_closed_owner_is_dropped(main_thread):
    queue, owner = WorkerQueue("test", main_thread), SimpleNamespace(closed=False)
    heard = heard_by(queue.run(lambda: 1, owner))
    queue.prepare(lambda: None).result()
    owner.closed = True
    deliver(main_thread)
    assert heard == ["end"]


def test_a_bug_is_raised_here_and_leaves_nothing_waiting(main_thread):
    heard = heard_by(WorkerQueue("test", main_thread).run(lambda: 1 / 0))
    with pytest.raises(ZeroDivisionError):
        deliver(main_thread)
    assert heard == ["LexReader met a fault of its own.", "end"] and main_thread.idle


def test_closing_finishes_only_the_queues_that_must_finish(main_thread):
    ran, release = [], threading.Event()
    saves = WorkerQueue("saves", main_thread, must_finish=True, cleanup=lambda: ran.append("cleanup"))
    others = WorkerQueue("others", main_thread, interrupt=release.set)
    for queue, name in ((saves, "saved"), (others, "other")):
        queue.run(release.wait)
        queue.run(lambda name=name: ran.append(name))
    main_thread.close_workers()
    assert ran == ["saved", "cleanup"]
