import pytest

import slotwidget as sw
from slotwidget.catalog.presets import PRESETS


def ask(browser, question, **more):
    return browser.send("ask/answer", question=question, width=600, **more)["result"]


@pytest.mark.parametrize("name", PRESETS)
def test_every_offered_question_has_an_answer_a_picture_and_a_tally(view, name):
    browser = view(w := sw.SlotWidget(name, seed=1))
    browser.send("pull_more", pulls=200)
    for question in browser.send("ask/prompts")["result"]["questions"]:
        answer = ask(browser, question)["answer"]
        assert answer["steps"] == sw.ask(w.game.machine, question).working.splitlines()
        assert (len(answer["picture"]["shapes"]) > 3, w.question) == (True, question)
        assert "our " in browser.send("ask/tally", question=question)["result"]["headline"]


def test_a_bad_question_is_marked_and_leaves_the_last_good_one(view):
    browser = view(w := sw.SlotWidget("classic", question="P(win)"))
    assert ask(browser, "P(reel 1 is Bel)")["fault"]["around"] == ["P(reel 1 is ", "Bel", ")"]
    assert "never happen" in ask(browser, "P(win | prize = 3)")["fault"]["problem"]
    with pytest.raises(sw.SlotError, match="Did you mean 'BELL'"):
        w.configure(question="P(reel 1 is Bel)", seed=4)
    assert (w.question, w.seed) == ("P(win)", 0)


def test_a_question_outlives_a_change_of_machine_only_if_it_can_be_asked():
    w = sw.SlotWidget("classic", question="P(reel 1 is Cherry)")
    w.machine = "fruit"
    assert w.question == "P(reel 1 is Cherry)"
    w.configure(machine="dice")
    assert w.question == ""
    w.configure(machine="coins", question="P(reel 1 is H)")
    assert w.question == "P(reel 1 is H)"


def test_a_condition_shrinks_the_sample_space(view):
    browser = view(sw.SlotWidget("classic"))
    before, after = (
        ask(browser, q)["answer"]["narrowing"] for q in ("P(win)", "P(win | reel 1 is Bell)")
    )
    assert (before["left"], before["hit"]) == (1, 43 / 216)
    assert (after["left"], after["hit"]) == (1 / 6, 1 / 18)


@pytest.mark.parametrize(
    ("machine", "question", "kinds"),
    [
        ("classic", "P(win)", ["grid", "table", "tree", "bars"]),
        ("classic", "E(prize)", ["grid", "table", "tree", "bars"]),
        ("classic", "P(total(win, 10) >= 3)", ["table", "tree", "bars"]),
        ("classic", "wait(win)", ["table", "tree", "bars"]),
        ("five_reel", "prize", ["table", "tree", "bars"]),
        ("classic", "1 + 1", []),
    ],
)
def test_a_picture_that_shows_nothing_is_not_offered(view, machine, question, kinds):
    assert ask(view(sw.SlotWidget(machine)), question)["answer"]["kinds"] == kinds
    if kinds:
        assert sw.ask(machine, question).plot(kind="grid").texts


@pytest.mark.parametrize("question", ["E(prize)", "prize"])
def test_a_tally_says_that_it_leaves_out_free_spins(view, question):
    def tally(machine):
        browser = view(sw.SlotWidget(machine, seed=1))
        browser.send("pull_more", pulls=50)
        return browser.send("ask/tally", question=question)["result"]

    with_spins = tally("three_stars")
    assert with_spins["headline"] == "Your 50 paid spins"
    assert "without what its free spins win" in with_spins["caveat"]
    assert tally("classic")["caveat"] == ""


def test_the_tally_is_of_the_pulls_that_stand(view):
    browser = view(w := sw.SlotWidget(seed=2, weights=4, chips=999))
    w.game.play(60)
    w.game.nudge(0)
    w.game.play(45)
    w.game.undo()
    pulls = [move for move in w.game.moves if move.kind == "pull"]
    wins = [move for move in pulls if move.prize]
    apples = sum(move.window[1][0] == "Apple" for move in wins)
    tally = browser.send("ask/tally", question="P(reel 1 is Apple | win)")["result"]
    assert tally["headline"] == f"{apples} of your {len(wins)} wins"
    assert tally["settling"]["values"][-1] == pytest.approx(100 * apples / len(wins))
    runs = [sum(move.prize > 0 for move in pulls[at : at + 10]) for at in range(0, 100, 10)]
    tally = browser.send("ask/tally", question="P(total(win, 10) >= 2)")["result"]
    assert tally["headline"] == f"{sum(n >= 2 for n in runs)} of your 10 runs of 10 pulls"
    table = browser.send("ask/tally", question="win")["result"]["table"]
    assert [row[:2] for row in table[1:]] == [["no", f"{104 - len(wins)}"], ["yes", f"{len(wins)}"]]


def test_a_tally_words_rare_events_no_trials_and_mysteries(view):
    def tally(machine, question):
        browser = view(sw.SlotWidget(machine, seed=1))
        browser.send("pull_more", pulls=5)
        return browser.send("ask/tally", question=question)["result"]

    assert "beside 0.46% in theory" in tally("classic", "P(count(BAR) = 3)")["detail"]
    assert tally("classic", "P(total(win, 9) > 2)")["headline"] == "0 runs of 9 pulls so far"
    puzzle = sw.mystery(sw.classic(), "NJMSV-BHXJN")
    assert "beside 19.9% as advertised" in tally(puzzle, "P(win)")["detail"]
    assert tally(puzzle, "win")["table"][0][-1] == "advertised"


def test_a_pull_sent_before_the_answer_came_is_played(view):
    browser = view(w := sw.SlotWidget("classic"))
    revision = browser.snapshot["revision"]
    ask(browser, "P(win)")
    browser.send("pull_more", pulls=10, revision=revision)
    assert w.game.pulls == 10


def test_pulling_more_adds_chips_but_keeps_to_a_limit_that_was_set(view):
    free, limited = view(sw.SlotWidget(seed=1)), view(sw.SlotWidget(seed=1, max_pulls=30))
    for browser in (free, limited):
        browser.send("pull_more", pulls=1000)
    assert (free.widget.game.pulls, free.snapshot["toppedUp"]) == (1000, True)
    assert limited.widget.game.pulls == 30
    assert "maximum of 30" in limited.send("pull_more", pulls=1)["error"]


def test_hiding_the_theory_hides_every_exact_figure(view):
    browser = view(w := sw.SlotWidget("classic", tabs="play"))
    described = browser.state["_description"]
    assert (w.tabs, described["tabs"]) == (["Play"], ["Play"])
    assert {each["rtp"] for each in described["menu"]} == {""}
    assert {each["chance"] for each in described["rules"]} == {None}
    for name, details in [
        ("odds", {}),
        ("bands", {}),
        ("ask/answer", {"question": "P(win)", "width": 1}),
    ]:
        assert "not on show" in browser.send(name, **details)["error"]
    w.tabs = None
    assert browser.state["_description"]["rules"][0]["chance"] == 1 / 216


def test_the_menu_holds_just_the_machines_that_are_listed(view):
    browser = view(w := sw.SlotWidget(machines=["dice", own := sw.coins(2, heads=0.75)]))
    assert (w.machine, browser.state["_description"]["tabs"]) == (
        "dice",
        ["Play", "Ask", "Options"],
    )
    browser.send("machine", machine=browser.state["_description"]["menu"][1]["key"])
    assert [each["current"] for each in browser.state["_description"]["menu"]] == [False, True]
    assert w.game.machine == own
    assert "Unknown machine" in browser.send("machine", machine="classic")["error"]


@pytest.mark.parametrize(
    ("traits", "cause"),
    [
        ({"tabs": ["Plya"]}, "Did you mean 'play'"),
        ({"tabs": []}, "at least one tab"),
        ({"machines": ["dise"]}, "Did you mean 'dice'"),
        ({"machines": [sw.dice]}, "add brackets"),
        ({"question": 3}, "The question is text"),
    ],
)
def test_a_bad_choice_of_what_shows_is_refused(traits, cause):
    with pytest.raises(sw.SlotError, match=cause):
        sw.SlotWidget(**traits)
