import os
import subprocess
import sys
from fractions import Fraction
from itertools import combinations, product
from math import prod
from pathlib import Path

import pytest

import slotwidget as sw
from slotwidget.catalog.presets import PRESETS, preset
from slotwidget.classroom.worksheets.worksheet import hand_in_file, student_copy_text
from slotwidget.classroom.worksheets.worksheet_file import worksheet_from_toml

BOTH = ["weights", "prizes"]
ANY = "E(different(reels))"
CLASS = [f"s{number}" for number in range(1_000_000, 1_000_150)]


def numbers_of(paper):
    return [r.weights for r in paper.machine.reels], [rule.pays for rule in paper.machine.rules]


@pytest.mark.parametrize("file", ["format-1-worksheet.toml", "format-1-worksheet-copy.toml"])
def test_a_paper_is_the_same_in_every_release(samples, file):
    sheet = sw.load_worksheet(samples / file)
    assert numbers_of(sheet.paper("s1234567")) == (
        [(3, 2, 2, 2, 3, 3), (3, 2, 3, 3, 2, 3), (2, 3, 3, 3, 3, 2)],
        [213, 21, 14, 11, 9, 7, 3],
    )
    assert numbers_of(sheet.paper("Zoë Weiß")) == (
        [(2, 2, 1, 1, 3, 2), (1, 1, 1, 1, 1, 1), (3, 2, 2, 1, 3, 2)],
        [214, 22, 15, 12, 10, 7, 3],
    )


@pytest.mark.parametrize(
    ("machine", "vary", "numbers"),
    [
        ("coins", ["weights"], ([(6, 5), (3, 5), (5, 3)], [])),
        (
            "sevens",
            ["prizes"],
            ([(1, 1, 1, 1, 1, 1), (1, 1, 1, 1, 1, 1), (1, 1, 1, 1, 1, 1)], [19, 9, 7]),
        ),
        (
            "classic",
            ["prizes"],
            (
                [(1, 1, 1, 1, 1, 1), (1, 1, 1, 1, 1, 1), (1, 1, 1, 1, 1, 1)],
                [256, 26, 18, 12, 9, 4, 2],
            ),
        ),
        ("spinner", ["weights"], ([(6, 3, 6, 2, 3, 3, 6, 3, 2, 3)], [5, 3, 1])),
        (
            "near_miss",
            ["weights", "prizes"],
            (
                [
                    (7, 8, 4, 3, 6, 3, 6, 3, 6, 3, 4, 3, 9, 3, 9, 8),
                    (6, 10, 5, 3, 7, 3, 6, 3, 6, 3, 4, 3, 8, 3, 8, 10),
                    (2, 18, 4, 3, 6, 4, 7, 3, 4, 4, 4, 3, 7, 4, 9, 18),
                ],
                [1171, 341, 186, 111, 73, 43, 10, 3],
            ),
        ),
    ],
)
def test_so_is_each_way_of_varying(make_sheet, machine, vary, numbers):
    assert numbers_of(make_sheet(ANY, machine=machine, vary=vary).paper("s1234567")) == numbers


def test_papers_need_no_large_library_and_no_lucky_hash(samples):
    program = f"""
import sys
sys.modules.update(dict.fromkeys(["pandas", "matplotlib", "scipy", "chardet", "tomlkit"]))
from slotwidget.classroom.worksheets.worksheet import hand_in_file
from slotwidget.classroom.worksheets.worksheet_file import worksheet_from_toml
text = open({str(samples / "format-1-worksheet.toml")!r}).read()
paper = worksheet_from_toml(text).paper("s1234567")
print(paper.answers[0], hand_in_file(paper, ["1"] * 10)[0])
"""
    here = sw.load_worksheet(samples / "format-1-worksheet.toml").paper("s1234567")
    root = Path(sw.__file__).parents[1]
    said = subprocess.check_output(
        [sys.executable, "-c", program],
        cwd=root,
        env=os.environ | {"PYTHONHASHSEED": "7"},
        text=True,
    )
    assert said == f"{here.answers[0]} homework-2-s1234567.json\n"


def test_answers_are_those_of_the_students_own_machine(make_sheet):
    paper = make_sheet("P(win | reel 1 is Bell)", "E(gain)", vary=BOTH).paper("ann")
    machine, bell = paper.machine, paper.machine.reels[0].strip.index("BELL")
    ways = {
        stops: prod(reel.weights[at] for reel, at in zip(machine.reels, stops, strict=True))
        for stops in product(range(6), repeat=3)
    }
    bells = {stops: n for stops, n in ways.items() if stops[0] == bell}
    assert paper.answers == [
        Fraction(sum(n for stops, n in bells.items() if machine.prize(stops)), sum(bells.values())),
        Fraction(sum(n * (machine.prize(s) - 1) for s, n in ways.items()), sum(ways.values())),
    ]


def test_a_paper_depends_on_title_and_student_but_not_on_questions_or_spelling(make_sheet):
    machine = make_sheet("P(win)", vary=BOTH).paper("Zoë Lee").machine
    mended = make_sheet({"ask": "E(prize)", "text": "Well?"}, ANY, vary=BOTH[::-1], feedback=False)
    for name in ("  ZOE\u0308\u00a0 lee\n", "\u200bzoë lee"):
        assert mended.paper(name).machine == machine
    assert mended.paper(" Zoë   LEE ").student == "Zoë LEE"
    assert mended.paper(1234).machine == mended.paper("1234").machine != machine
    assert make_sheet(ANY, vary=BOTH, title="Homework 3").paper("Zoë Lee").machine != machine
    assert make_sheet(ANY).paper("Zoë Lee").machine == sw.classic()


@pytest.mark.parametrize(
    ("name", "cause"),
    [("", "empty"), (" \u200b ", "empty"), ("x" * 101, "at most 100"), (None, "must be text")],
)
def test_a_paper_needs_a_name(make_sheet, name, cause):
    with pytest.raises(sw.SlotError, match=f"name or number .*{cause}"):
        make_sheet(ANY).paper(name)


@pytest.mark.parametrize("name", PRESETS)
def test_a_class_gets_different_small_machines_of_the_same_shape(make_sheet, name):
    base = preset(name)
    sheet = make_sheet(ANY, machine=name, vary=BOTH if base.rules else ["weights"])
    machines = [sheet.paper(student).machine for student in CLASS]
    assert len(set(machines)) >= 140
    for machine in machines:
        for old, new in zip(base.reels, machine.reels, strict=True):
            assert new.strip == old.strip
            assert min(new.weights) > 0
            assert sum(new.weights) <= 150
        pays = [(old.pays, new.pays) for old, new in zip(base.rules, machine.rules, strict=True)]
        assert all(0 < new <= 1.5 * old + 10 for old, new in pays)
        for (a, new_a), (b, new_b) in combinations(pays, 2):
            assert (a < b, a == b) == (new_a < new_b, new_a == new_b)


def test_prizes_alone_give_a_class_different_machines_with_the_same_reels(make_sheet):
    sheet = make_sheet(ANY, machine="classic25", vary="prizes")
    machines = {sheet.paper(student).machine for student in CLASS}
    assert len(machines) >= 140
    assert {(each.reels, each.name) for each in machines} == {(sw.classic().reels, "Your machine")}


def test_what_is_zero_stays_zero_and_large_weights_change_enough_to_show(make_sheet):
    reels = [{"A": 4000, "B": 9000, "C": 0}] * 3
    sw.save_machine(sw.Machine(reels, "A A A pays 9\nB B B pays 0"), "mine.toml")
    sheet = make_sheet("P(reel 1 is A)", machine="mine.toml", vary=BOTH)
    papers = [sheet.paper(student) for student in CLASS[:20]]
    assert {(p.machine.reels[1].weights[2], p.machine.rules[1].pays) for p in papers} == {(0, 0)}
    assert len({round(paper.answers[0], 2) for paper in papers}) > 5


@pytest.mark.parametrize("machine", [*PRESETS, "format-1-machine.toml", "virtual-reels.toml"])
@pytest.mark.parametrize("feedback", [True, False])
def test_the_students_copy_stands_alone_and_gives_the_same_papers(
    make_sheet, samples, machine, feedback
):
    if machine.endswith(".toml"):
        Path(machine).write_bytes((samples / machine).read_bytes())
    question = {"ask": ANY, "text": 'Say "how many" \\ <b>é</b>', "points": 0.5}
    sheet = make_sheet(question, machine=machine, vary=["weights"], feedback=feedback)
    copy = worksheet_from_toml(student_copy_text(sheet))
    assert copy.paper("ann").machine == sheet.paper("ann").machine
    assert (copy.questions[0].text, copy.out_of) == (question["text"], 0.5)
    assert (copy == sheet) == feedback
    copy.paper("ann").hand_in([str(sheet.paper("ann").answers[0])], "ann.json")
    assert sheet.mark("ann.json").to_frame()["score"].tolist() == [0.5]


def test_with_feedback_off_the_copy_holds_no_ask_and_no_answer(make_sheet):
    make_sheet("P(win)", "P(win) > 0.1", feedback=False).save_student_copy("copy.toml")
    text, copy = Path("copy.toml").read_text(), sw.load_worksheet("copy.toml")
    assert not any(secret in text for secret in ("ask", "P(", "43"))
    assert [(q.ask, q.is_yes_or_no) for q in copy.questions] == [(None, False), (None, True)]
    with pytest.raises(sw.SlotError, match="holds no answers"):
        _ = copy.paper("ann").answers
    with pytest.raises(sw.SlotError, match="teacher's own"):
        copy.mark(".")


def test_the_copy_replaces_an_old_copy_but_never_the_teachers_file(make_sheet):
    sheet = make_sheet("P(win)")
    sheet.save_student_copy("copy.toml")
    sheet.save_student_copy("copy.toml")
    before = Path("sheet.toml").read_bytes()
    with pytest.raises(sw.SlotError, match="another name"):
        sheet.save_student_copy("sheet.toml")
    assert Path("sheet.toml").read_bytes() == before


def test_a_hand_in_has_a_safe_name_and_an_answer_for_each_question(make_sheet):
    paper = make_sheet("P(win)", title="HW 2: a/b?").paper("../O'Neil, <Zoë>")
    assert hand_in_file(paper, [""])[0] == "hw-2-a-b-o-neil-zoë.json"
    for typed, cause in [([], "1 question, not 0"), ("1", "a list"), (["1" * 201], "Answer 1")]:
        with pytest.raises(sw.SlotError, match=cause):
            paper.hand_in(typed, "mine.json")


def test_pages_show_words_as_words_and_no_answer(make_sheet):
    sheet = make_sheet({"ask": "P(win)", "text": "<i>$5$</i>"}, title="<b>")
    page = sheet.paper("<img>")._repr_html_()
    assert "The pay table" in page
    for shown in (page, sheet._repr_html_()):
        assert "&lt;i&gt;" in shown
        assert not any(each in shown for each in ("<b>", "<i>", "<img>", "$5$", "43/216"))
