"""The project's own tests again, under Pyodide: its integers are 32-bit, and it has NumPy alone."""

import subprocess
import sysconfig
from collections import Counter
from xml.etree import ElementTree

import pytest

from tests.browser.conftest import missing
from tests.pyodide.distribution import FOLDER, ROOT

# Each file, with the fewest of its tests that must pass, so that skips cannot empty the run.
FEWEST_PASSES = {
    "catalog/test_mystery_codes": 1,
    "catalog/test_presets": 35,
    "classroom/test_exercises": 60,
    "classroom/worksheets/test_papers": 15,
    "classroom/worksheets/test_word_problems": 70,
    "common/test_distribution": 2,
    "common/test_draws": 2,
    "experiments/setups/test_setup_language": 140,
    "features/test_counting": 25,
    "files/test_saving": 30,
    "machine/test_machine": 20,
    "machine/test_paytable": 55,
    "mancala/test_game": 40,
    "play/test_game": 25,
    "play/test_batches": 5,
    "questions/test_deriving": 40,
    "questions/test_language": 95,
    "questions/test_long_runs": 6,
    "questions/test_random_questions": 30,
    "results/test_bankroll": 30,
    "results/test_best_play": 8,
    "results/test_blocks": 5,
    "results/test_large_numbers": 9,
    "results/test_odds": 35,
    "results/test_simulation": 15,
    "results/test_tuning": 75,
    "screens/test_ask_tab": 20,
    "screens/test_designs": 22,
    "screens/test_exercise": 4,
    "screens/test_sliders": 2,
    "screens/test_theory": 12,
    "screens/test_worksheet": 10,
    "screens/test_workshop": 18,
}
LEFT_OUT = [
    "test_a_long_run_shows_a_bar_and_can_be_interrupted",  # tqdm draws a notebook's bar there
    # The rest are only slow.
    "test_a_long_game_follows_the_weights_and_can_be_copied",
    "test_a_machine_that_only_looks_like_the_fruit_machine_is_left_as_it_is",
    "test_bands_come_in_slices_and_say_where_they_stop",
    "test_medium_beats_easy_from_varied_openings",
    "test_a_pull_takes_under_200_bytes",
    "test_memory_does_not_grow_with_the_pulls",
    "test_near_misses_agree_with_looking_at_every_window",
]


@pytest.mark.timeout(900)
def test_the_exact_answers_are_the_same_under_pyodide(tmp_path):
    if not FOLDER.exists():
        missing("Pyodide", ".pyodide/.assembled")
    node = ["node", ROOT / "js/pytest-in-pyodide.mjs", sysconfig.get_path("purelib"), tmp_path]
    flags = ["--quiet", "--tb=short", "-k", f"not ({' or '.join(LEFT_OUT)})"]
    files = [f"tests/{name}.py" for name in FEWEST_PASSES]
    subprocess.run([*node, *flags, *files], stdin=subprocess.DEVNULL, check=True)

    passes = Counter(
        case.get("classname").removeprefix("tests.").replace(".", "/")
        for case in ElementTree.parse(tmp_path / "junit.xml").iter("testcase")
        if case.find("skipped") is None
    )
    assert {name: passes[name] for name, few in FEWEST_PASSES.items() if passes[name] < few} == {}
