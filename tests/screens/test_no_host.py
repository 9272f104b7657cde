import subprocess
import sys

EVERY_TAB = """
import sys

absent = "scipy pandas matplotlib anywidget ipywidgets traitlets IPython rich click tqdm"
sys.modules.update(dict.fromkeys(absent.split()))

from slotwidget.catalog.presets import PRESETS, preset
from slotwidget.screens.inspector.inspector_screen import InspectorScreen
from slotwidget.screens.mancala_screen import MancalaScreen
from slotwidget.screens.slot.controller import SlotScreen


def send(screen, name, **details):
    reply = screen.receive({"name": name, "revision": screen.revision, **details})
    assert "error" not in reply, (name, reply)


for name in PRESETS:
    screen = SlotScreen({"machine": name, "coach": True})
    send(screen, "pull")
    if screen.game.machine.rules:
        send(screen, "odds")
        send(screen, "bands")
        send(screen, "tune", fields={}, target="120", rule=None)
    for strategy in screen.state["_description"]["strategies"]:
        send(screen, "simulate", players="20", pulls="5", strategy=strategy)
    for question in screen.receive({"name": "ask/prompts"})["result"]["questions"]:
        send(screen, "ask/answer", question=question, width=600)
        send(screen, "ask/tally", question=question)
    send(screen, "preview", fields={})
    for kind in ("machine", "game", "moves"):
        send(screen, "download", kind=kind)
    print(screen.game.pulls, end="")
send(MancalaScreen({}), "move", hole="A")
screen = InspectorScreen(preset("classic"), {})
for pulls in (20, 600):
    send(screen, "pull_to", pulls=pulls)
    send(screen, "test")
send(screen, "verdict", finding="fair")
send(screen, "picture", width=600)
"""


def test_every_tab_works_with_numpy_alone_and_no_widget_library():
    assert set(subprocess.check_output([sys.executable, "-c", EVERY_TAB], text=True)) == {"1"}
