"""In a kernel, a loop of moves sends few messages, and the last of them always goes."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

import slotwidget as sw
from slotwidget.common.watched import state_of
from slotwidget.widgets import pacing


@pytest.fixture
def clock(monkeypatch):
    """Time that passes only when a test says."""
    now = [0.0]
    monkeypatch.setattr(pacing, "monotonic", lambda: now[0])
    return now


def run(cell):
    """In a thread, since a browser test may have left its own event loop running in this one."""
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, asyncio.wait_for(cell(), 60)).result()


def watched(view, widget):
    """A view, and the number of pulls in each snapshot that it is sent."""
    browser, pulls = view(widget), []
    hear = widget.comm.send

    def note(data, buffers=None):
        hear(data, buffers)
        if "_snapshot" in data.get("state", {}):
            pulls.append(int(browser.snapshot["pulls"]))

    widget.comm.send = note
    return browser, pulls


def test_a_loop_sends_few_snapshots_and_observers_hear_every_change(view, clock):
    async def cell():
        w, heard = sw.SlotWidget("classic", chips=1000, seed=1), []
        browser, pulls = watched(view, w)
        w.observe(lambda change: heard.append(change.new), "chips")
        balances = [w.game.pull().chips for _ in range(200)]
        assert (heard, pulls) == (balances, list(range(1, 11)))

        clock[0] += 0.2
        for _ in range(100):
            w.game.pull()
        assert pulls[10:] == [201]
        while pulls[-1] != 300:
            await asyncio.sleep(0.01)
        assert (len(pulls), browser.state["chips"]) == (12, w.chips)

    run(cell)


def test_a_last_move_that_an_interrupt_hid_is_sent_too(view, clock):
    async def cell():
        w = sw.SlotWidget("dice")
        _, pulls = watched(view, w)
        for _ in range(20):
            w.game.pull()
        state_of(w.game).watchers.clear()
        w.game.pull()
        while len(pulls) == 10:
            await asyncio.sleep(0.01)
        assert pulls[10:] == [21]

    run(cell)


def test_a_views_own_move_is_never_held_back(view, clock):
    async def kernel():
        browser, pulls = watched(view, sw.SlotWidget("dice"))
        for _ in range(30):
            assert "error" not in browser.send("pull")
        assert pulls == list(range(1, 31))

    run(kernel)
