import json
import re

import pytest

import slotwidget as sw
from slotwidget.pages.links import PROBLEM, fragment_for
from slotwidget.pages.worker import Worker
from slotwidget.screens.setup_examples import EXAMPLES
from tests.view import View

BAG = "bag = 3 Red, 5 Blue\nhand = draw 2 from bag"
OPEN = "P(A) = 0.3; P(A or B) = 0.58"


def answer(view, question):
    return view.send("ask/answer", question=question, width=500)["result"]["answer"]


def tally(view, question):
    return view.send("ask/tally", question=question)["result"]


def reels(view):
    return {group["name"]: group["shown"] for group in view.snapshot["showing"]["groups"]}


def test_the_traits_follow_the_boxes_and_the_boxes_the_traits():
    view, heard = View(w := sw.AskWidget()), []
    assert (w.setup, w.question) == (BAG, "P(all Red)")
    w.observe(lambda change: heard.append(change.new), ["setup", "question"])
    view.send("enter", setup="roll 2 dice", question="P(sum(dice) = 7)")
    assert answer(view, "P(at least one six)")["headline"].startswith("= 11/36")
    assert heard == ["roll 2 dice", "P(sum(dice) = 7)", "P(at least one six)"]
    w.setup = sw.experiment("roll 3 dice")
    assert (view.snapshot["setup"], view.state["question"]) == ("roll 3 dice", heard[2])
    w.setup = "toss 2 coins"
    assert view.snapshot["question"] == ""
    assert view.send("ask/prompts")["result"]["questions"][0] == "P(count(H) >= 1)"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"setup": "bag = 3 Red, 1 Blue\ndraw 9 from bag"}, "Line 2"),
        ({"setup": sw.classic()}, "A set-up is text"),
        ({"question": "P(all Green)"}, "Green"),
        ({"question": 3}, "The question is text"),
    ],
)
def test_bad_traits_change_nothing(change, message):
    w = sw.AskWidget(BAG, "P(all Red)")
    with pytest.raises(sw.SlotError, match=message):
        w.configure(**change)
    assert (w.setup, w.question) == (BAG, "P(all Red)")


@pytest.mark.parametrize(
    ("line", "marked"), [("hand = draw 2 from bog", "hand = draw 2 from bog"), ("S = 1 + Z", "Z")]
)
def test_a_fault_names_its_line_and_marks_its_place(line, marked):
    view = View(w := sw.AskWidget(BAG))
    entered = view.send("enter", setup=f"bag = 3 Red, 5 Blue\n{line}", question="")["result"]
    assert entered["fault"]["problem"].startswith("Line 2: ")
    assert entered["fault"]["around"][1] == marked
    assert w.setup == BAG


def test_a_question_on_the_last_line_moves_to_its_box_and_comments_stay():
    view = View(w := sw.AskWidget())
    entered = view.send("enter", setup="roll 2 dice  # fair\nE(sum(dice))\n", question="")
    assert entered["result"] == {"moved": True}
    assert (w.setup, w.question) == ("roll 2 dice  # fair", "E(sum(dice))")


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda each: each["title"])
def test_every_example_can_be_asked_and_all_but_counting_played(example):
    view = View(sw.AskWidget(example["setup"], example["questions"][0]))
    for question in example["questions"]:
        assert answer(view, question)["question"].removeprefix("The distribution of ") == question
    reply = view.send("play", trials=1000)
    if example["setup"]:
        assert all(label for shown in reels(view).values() for label in shown)
        assert "in theory" in tally(view, example["questions"][0])["detail"]
    else:
        assert "nothing to play" in reply["error"]


def test_the_tally_counts_the_very_trials_that_the_reels_showed():
    view, hands = View(sw.AskWidget(BAG, "P(all Red)")), []
    assert reels(view) == {"hand": ["", ""]}
    assert tally(view, "P(all Red)")["headline"].startswith("No ")
    for _ in range(260):  # past the end of a batch
        view.send("play", trials=1)
        hands.append(reels(view)["hand"])
        said = "yes" if hands[-1] == ["Red", "Red"] else "no"
        assert view.snapshot["showing"]["outcomes"] == [["all Red", said]]
    both, first = hands.count(["Red", "Red"]), sum(hand[0] == "Blue" for hand in hands)
    assert tally(view, "P(all Red)")["headline"].startswith(f"{both} of your 260 ")
    assert tally(view, "P(hand 1 is Blue)")["headline"].startswith(f"{first} of your 260 ")
    view.send("start_again")
    assert reels(view) == {"hand": ["", ""]}


@pytest.mark.parametrize(
    ("setup", "verb"),
    [("roll 2 dice", "Roll"), ("toss 3 coins", "Toss"), (BAG, "Draw"), ("P(A) = 0.3", "Run")],
)
def test_the_button_has_the_experiments_own_word(setup, verb):
    assert View(sw.AskWidget(setup)).snapshot["verb"] == verb


def test_open_facts_are_played_only_as_far_as_they_are_settled():
    view = View(w := sw.AskWidget(OPEN, "P(A or B)"))
    assert answer(view, "P(A or B)")["headline"].startswith("= 29/50")
    view.send("play", trials=10)
    assert list(reels(view)) == ["A or B"]
    w.question = "P(B)"
    assert reels(view) == {}
    assert "leave some chances open" in view.send("play", trials=1)["error"]
    w.configure(setup="P(A | B) = 0.3", question="P(A | B)")  # nothing says how often B comes
    assert not view.snapshot["showing"]["canPlay"]
    w.setup = f"{OPEN}; A and B are independent"
    assert list(reels(view)) == ["A", "B"]


def test_a_large_draw_keeps_the_state_small_and_the_tally_has_an_end():
    view = View(sw.AskWidget("toss 10000 coins"))
    view.send("play", trials=1000)
    assert view.snapshot["trials"] == 500
    assert len(json.dumps(view.snapshot)) < 4000
    assert "The tally is full" in view.send("play", trials=1)["error"]


def test_cautions_come_with_the_answer_in_both_widgets():
    for w in (sw.AskWidget("roll 2 dice"), sw.SlotWidget("dice")):
        (caution,) = answer(View(w), "P(6 >= 1)")["cautions"]
        assert caution.startswith("Nothing in 6 >= 1 is random")


def test_help_knows_when_no_machine_in_the_menu_has_prizes():
    def offers_prizes(machines):
        return View(sw.SlotWidget("dice", machines=machines)).state["_description"]["offersPrizes"]

    assert not offers_prizes(["dice", "coins"])
    assert offers_prizes(["dice", "classic"])


@pytest.mark.parametrize(("machine", "verb"), [("dice", "Roll"), ("coins", "Toss")])
def test_the_ask_tab_speaks_of_dice_and_coins_in_their_own_words(machine, verb):
    view = View(sw.SlotWidget(machine, seed=1))
    assert view.state["_description"]["wording"]["verb"] == verb
    questions = view.send("ask/prompts")["result"]["questions"]
    said = [tally(view, questions[0])["headline"], *questions]
    view.send("pull_more", pulls=1)
    for question in questions:
        said += [tally(view, question)[part] for part in ("headline", "detail")]
    assert not re.search("pull|reel|chip|prize", " ".join(said), re.IGNORECASE)


def opened(fragment="", kept=""):
    worker = Worker("setup", json.dumps({"setup": BAG, "question": "P(all Red)"}), "", "", "", "")
    news = json.loads(worker.open(fragment, kept))
    snapshot = news["state"]["_snapshot"]
    return worker, (snapshot["setup"], snapshot["question"]), news["notice"]


@pytest.mark.parametrize("problem", [("roll 2 dice # é <b>", "E(sum(dice))"), ("", "C(52, 5)")])
def test_a_pages_link_and_what_it_keeps_hold_the_problem(problem):
    worker, _, _ = opened()
    worker.receive(json.dumps({"name": "enter", "setup": problem[0], "question": problem[1]}))
    news = json.loads(worker.link())
    assert opened(news["link"])[1:] == (problem, "")
    assert opened(kept=news["kept"])[1:] == (problem, "")


@pytest.mark.parametrize(
    "link", ["v1.abc", fragment_for({"setup": 3}, PROBLEM), fragment_for({"machine": "dice"})]
)
def test_a_bad_link_opens_the_page_without_it(link):
    _, problem, notice = opened(link)
    assert problem == (BAG, "P(all Red)")
    assert notice.startswith("This link cannot be used.")
