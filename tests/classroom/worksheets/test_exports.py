import json
import re
from decimal import ROUND_DOWN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from pathlib import Path

import pytest
from click.testing import CliRunner

import slotwidget as sw
from slotwidget.terminal.cli import main
from tests.classroom.worksheets.site_markers import (
    power_asked_for,
    read_canvas,
    read_moodle,
    words,
)

BAG = "bag = 5 Red, 7 Blue; hand = draw 2 from bag"
AWKWARD = r"a <b> & ]]> ~ # } {1:NUMERICAL:=5} {#1} \ / $5 _____ (y) é中"


def load(*questions, **keys):
    """A worksheet of format 2. A question is its keys, with any `parts`."""

    def lines(table):
        written = {key: json.dumps(value) for key, value in table.items() if key != "parts"}
        if "numbers" in written:
            written["numbers"] = written["numbers"].replace('":', '" =')
        return "".join(f"{key} = {value}\n" for key, value in written.items())

    text = lines({"format": 2, "title": "Week 3"} | keys)
    for number, question in enumerate(questions):
        text += "[[question]]\n" + lines({"id": f"q{number}"} | question)
        text += "".join(f"[[question.part]]\n{lines(x)}" for x in question.get("parts", []))
    Path("hw.toml").write_text(text, encoding="utf-8")
    return sw.load_worksheet("hw.toml")


def on_moodle(sheet, variants=30):
    sheet.export("bank.xml", to="moodle", variants=variants)
    return list(read_moodle("bank.xml").values())


def on_canvas(sheet, variants=30):
    sheet.export("quiz.zip", to="canvas", variants=variants)
    return read_canvas("quiz.zip")[1]


def to_figures(value, figures, rounding=ROUND_HALF_UP):
    value = Fraction(value)
    return Context(figures, rounding).divide(Decimal(value.numerator), value.denominator)


def tries_at(*values):
    """What students type for some values: rounded, cut, and either side of the tolerance."""
    tries = {Decimal(0), Decimal(1), Decimal("1.0001")}
    for value in values:
        for figures in (1, 2, 3, 4, 10):
            tries |= {to_figures(value, figures), to_figures(value, figures, ROUND_DOWN)}
        near = to_figures(value, 10)
        unit = Decimal(1).scaleb(near.adjusted() - 2)
        tries |= {near + unit * Decimal(step) for step in ("-1.001", "-0.999", "0.999", "1.001")}
        tries |= {to_figures(value, 3) + unit * step for step in (-2, -1, 1, 2)}
    return sorted(tries)


def typed(number, power=0):
    return format(number.scaleb(power), "f")


# A set-up, a question, and where its slips lead.
CASES = [
    (BAG, "P(all Red)", ["25/144", "28/33"]),
    (BAG, "P(hand 1 is Red | hand 2 is Red)", ["5/12", "5/33", "7/11"]),
    ("P(A) = 0.25", "P(A)", ["3/4"]),
    ("P(A) = 0.4994", "P(A)", ["0.5006"]),  # the slip's range overlaps the answer's
    ("P(A) = 0.99996", "P(A)", ["0.00004"]),
    ("P(A) = 0.7; P(B) = 0.6; P(A and B) = 0.4", "P(A or B)", ["1.3", "0.88", "0.1"]),
    ("roll 3 dice", "P(sum(dice) = 18)", ["215/216"]),
    ("roll 2 dice", "P(sum(dice) = 13)", ["1"]),
    ("roll 2 dice", "P(sum(dice) > 1)", ["0"]),
    ("roll 2 dice", "E(sum(dice)) * 1234", []),
    ("roll 2 dice", "3 - E(sum(dice)) / 0.9", []),
    ("roll 2 dice", "-E(sum(dice)) / 900", []),
    ("roll 2 dice", "SD(sum(dice))", ["35/6"]),
    ("toss 70 coins", "P(all heads)", []),
    ("toss 70 coins", "P(at least one head)", []),
]


@pytest.mark.filterwarnings("ignore:.*gives most students the answer")
@pytest.mark.parametrize(("setup", "ask", "slips"), CASES)
def test_each_site_marks_as_we_do(setup, ask, slips):
    alone = {"setup": setup, "ask": ask}
    in_parts = {"setup": setup, "parts": [{"ask": ask}, {"ask": ask, "text": "Again."}]}
    half_for = ["rounding", "complement"]
    sheet = load(alone, in_parts, half_for=half_for)
    (numerical,), (cloze,) = on_moodle(sheet)
    assert (numerical.kind, cloze.kind) == ("numerical", "cloze")
    (item,) = on_canvas(sheet)[0].items
    experiment, answer = sw.experiment(setup), sheet.paper("Ann").answers[0]
    for number in tries_at(answer, *slips):
        verdict = sw.check_answer(experiment, ask, typed(number))
        share = 0.5 if verdict.mistake in half_for else int(verdict.correct)
        for box in (numerical.boxes[0], cloze.boxes[1]):
            on_screen = typed(number, power_asked_for(box.lead_in))
            earned, feedback = box.mark(on_screen)
            if float(on_screen) >= 1e14:  # too large for Moodle to tell which slip it is
                assert earned == 0
                continue
            assert earned == share, number
            if verdict.mistake not in (None, "rounding"):
                assert feedback.startswith(verdict.message)
        on_screen = number.scaleb(power_asked_for(item.text))
        if on_screen == round(on_screen, 4):  # as the question asks
            assert item.is_right(typed(on_screen)) == verdict.correct, number
    assert item.is_right(typed(to_figures(answer, 4, ROUND_DOWN), power_asked_for(item.text)))
    for step in sw.ask(experiment, ask).working.splitlines():
        for working in (numerical.working, cloze.working, item.feedback["general_fb"]):
            assert " ".join(step.split()) in words(working)


def test_each_variant_is_marked_by_the_numbers_that_it_shows(samples, capsys):
    sheet = sw.load_worksheet(samples / "format-2-worksheet.toml")
    bags, bandits, tests = on_moodle(sheet)
    said = capsys.readouterr().out
    assert "Question 1 (bag), 3 points: 26 variants, as no more were found." in said
    assert (len(bandits), len(tests)) == (30, 30)
    assert len({each.text for each in bandits}) == 30

    def numbers_in(text):
        return tuple(map(int, re.search(r"(\d) red and (\d) blue", text).groups()))

    allowed = [(r, b) for r in range(3, 8) for b in range(4, 10) if r != b]
    assert sorted(numbers_in(each.text) for each in bags) == allowed
    for question in bags:
        red, blue = numbers_in(question.text)
        first, second = red / (red + blue), (red - 1) / (red + blue - 1)
        both, given = question.boxes
        assert (both.weight, given.weight) == (2, 1)
        assert both.mark(f"{first * second:.3g}")[0] == given.mark(f"{second:.3g}")[0] == 1
        assert "puts each one back" in both.mark(f"{first**2:.4g}")[1]

    groups = on_canvas(sheet)
    assert "half_for is lost" in capsys.readouterr().out
    assert [(x.title[9:], x.points) for x in groups] == [("1a", 2), ("1b", 1), ("2", 1), ("3", 2)]
    for item in groups[0].items:  # some are above 0.1, and their wording must not show it
        red, blue = numbers_in(item.text)
        assert power_asked_for(item.text) == 2
        assert item.is_right(f"{100 * red / (red + blue) * (red - 1) / (red + blue - 1):.3g}")
        assert "puts each one back" in item.feedback["general_incorrect_fb"]
    settings, _ = read_canvas("quiz.zip")
    assert (settings["points_possible"], settings["hide_results"]) == ("6", "always")


def test_format_1_is_one_machine_on_moodle_and_a_table_in_every_item_on_canvas(make_sheet):
    sheet = make_sheet("P(win)", "E(prize) > 1000", "P(win) > 0", vary=["weights"])
    (questions,) = on_moodle(sheet, 25)  # more than a student may have attempts
    assert len({each.text for each in questions}) == 25
    for question in questions:
        _, no, yes = question.boxes
        assert [box.mark(x)[0] for box in (no, yes) for x in ("Yes", "No")] == [0, 1, 1, 0]
    students = {sheet.paper(name).answers[0] for name in ("export", "Ann", "1")}
    assert not any(str(answer) in questions[0].working for answer in students)
    chance, no, yes = on_canvas(sheet, 3)
    assert all("<table" in item.text for item in chance.items + no.items)
    assert [x.items[0].right_choices for x in (no, yes)] == [["No"], ["Yes"]]
    assert "decimal" not in yes.items[0].text
    assert len(on_moodle(make_sheet("P(win)"))[0]) == 1


def test_the_same_file_is_written_every_time_from_numbers_too_many_to_list():
    numbers = {"a": "1..999", "b": "1..999"}
    sheet = load({"numbers": numbers, "setup": "P(A) = {{a}}/{{a + b}}", "ask": "P(not A)"})
    for name, site in [("bank.xml", "moodle"), ("quiz.zip", "Canvas")]:
        sheet.export(name, site)
        sw.load_worksheet("hw.toml").export(f"again-{name}", site)
        assert Path(name).read_bytes() == Path(f"again-{name}").read_bytes()
    assert len(read_canvas("quiz.zip")[1][0].items) == 30


def test_canvas_repeats_no_item_when_only_another_part_varies():
    parts = [{"ask": "P(sum(dice) = {{n}})"}, {"ask": "P(sum(dice) = 7)"}]
    with pytest.warns(UserWarning, match="1b .* the same answer"):
        sheet = load({"numbers": {"n": "2..6"}, "setup": "roll 2 dice", "parts": parts})
    assert [len(group.items) for group in on_canvas(sheet)] == [5, 1]


def test_huge_answers_and_answers_far_apart_can_be_typed():
    question = {"numbers": {"n": [-40, -3, 0, 30]}, "text": "Power {{n}}.", "setup": "roll 2 dice"}
    sheet = load(question | {"ask": "E(sum(dice)) * 1.2345 * 10^{{n}}"})
    for box, item in zip(on_moodle(sheet)[0], on_canvas(sheet)[0].items, strict=True):
        exponent = int(re.search(r"Power (\S+)\.", words(item.text))[1].replace("−", "-"))
        for digits, is_right in [("8.64", True), ("8.66", False)]:
            on_screen = typed(Decimal(digits), exponent + power_asked_for(item.text))
            assert len(on_screen) < 12
            assert item.is_right(on_screen) == is_right
            on_screen = typed(Decimal(digits), exponent + power_asked_for(box.text))
            assert box.boxes[0].mark(on_screen)[0] == is_right


@pytest.mark.parametrize(
    ("points", "weights"),
    [([2, 4], [2, 4]), ([0.5, 1.25, 0], [2, 5, 0]), ([0, 0], [1, 1]), ([1 / 3, 1], [1, 3])],
)
def test_a_clozes_weights_are_whole_and_in_the_ratio_of_the_points(points, weights):
    parts = [{"ask": f"P(sum(dice) = {at + 2})", "points": each} for at, each in enumerate(points)]
    sheet = load({"setup": "roll 2 dice", "parts": parts})
    assert [box.weight for box in on_moodle(sheet)[0][0].boxes] == weights
    assert [group.points for group in on_canvas(sheet)] == pytest.approx(points, abs=1e-6)


def test_a_teachers_text_stays_text():
    text = re.sub(r"[\\_$]", r"\\\g<0>", AWKWARD)
    alone = {"text": text, "setup": "roll 2 dice", "ask": "P(sum(dice) = 7)", "points": 0.5}
    parts = [
        {"text": text, "ask": "P(sum(dice) = 7)"},
        {"text": f"`{AWKWARD}`", "ask": "E(sum(dice))"},
    ]
    sheet = load(alone, {"setup": "roll 2 dice", "parts": parts}, title="/a/b <i> & é/", intro=text)
    (numerical,), (cloze,) = on_moodle(sheet)
    assert next(iter(read_moodle("bank.xml"))) == (
        *("$course$", "top", "/ a/b ＜i> & é /"),
        "Question 1 (q0), 0.5 points",
    )
    assert (words(numerical.text).count(AWKWARD), numerical.boxes[0].weight) == (2, 0.5)
    assert (words(cloze.text).count(AWKWARD), len(cloze.boxes)) == (3, 2)
    assert all(AWKWARD in words(group.items[0].text) for group in on_canvas(sheet))
    settings, _ = read_canvas("quiz.zip")
    assert (settings["title"], words(settings["description"])) == (sheet.title, AWKWARD)


def test_a_symbols_name_stays_text_in_a_blanks_feedback(make_sheet):
    name = "<b>~}#&lt;\\"
    sw.save_machine(sw.Machine([[name, "x", "y"]] * 2), "odd.toml")
    sheet = make_sheet(f'P(reel 1 is "{name}")', 'P(reel 2 is "x")', machine="odd.toml")
    ((question,),) = on_moodle(sheet)
    assert name in question.boxes[0].mark("0.667")[1]
    assert question.boxes[1].mark("0.333")[0] == 1


def test_nothing_asks_for_a_form_that_the_site_cannot_read(capsys):
    intro = "The tables give the percentage who are ill. **Give fractions.** Dice are\nfair."
    question = {
        "text": "Find it. Write it as a fraction.",
        "setup": "roll 2 dice",
        "ask": "E(sum(dice))",
    }
    sheet = load(question, intro=intro)
    with pytest.warns(UserWarning, match="says 'Write it as a fraction'"):
        ((question,),) = on_moodle(sheet)
    assert words(question.text).startswith(
        "The tables give the percentage who are ill. Dice are fair. Find it."
    )
    assert "Type a decimal number" in question.text
    assert "as Moodle takes decimals: Give fractions." in capsys.readouterr().out


def test_a_variant_with_no_answer_is_left_out_and_named():
    question = {"numbers": {"n": "1..100"}, "text": "With {{n}}.", "setup": "roll 2 dice"}
    sheet = load(question | {"ask": "E(sum(dice)) / ({{n}} - 50)"})
    with pytest.warns(UserWarning, match=r"Left out: Question 1 \(q0\), with n = 50, has no"):
        assert len(on_moodle(sheet, 200)[0]) == 99


def test_refusals_write_nothing(make_sheet):
    sheet = make_sheet("P(win)", feedback=False)
    sheet.save_student_copy("copy.toml")
    Path("link.xml").symlink_to("sheet.toml")
    before = {file: file.read_bytes() for file in Path().iterdir()}
    for arguments, cause in [
        (("a.xml", "moodel"), "Did you mean 'moodle'"),
        (("a.zip", "moodle"), "must end in .xml"),
        (("a.xml", "canvas"), "must end in .zip"),
        (("a.xml", "moodle", 0), "at least 1"),
        (("a.xml", "moodle", 10**9), "at most 200"),
        (("a.xml", "moodle", 2.5), "whole number"),
        (("link.xml", "moodle"), "This is the worksheet"),
        (("missing/a.xml", "moodle"), "No such file"),
    ]:
        with pytest.raises(sw.SlotError, match=cause):
            sheet.export(*arguments)
    with pytest.raises(sw.SlotError, match="holds no answers"):
        sw.load_worksheet("copy.toml").export("a.xml", to="moodle")
    assert {file: file.read_bytes() for file in Path().iterdir()} == before


def test_a_question_too_long_for_canvas_is_refused(make_sheet):
    sw.save_machine(sw.Machine([[f"s{n}" for n in range(100)]] * 4), "long.toml")
    with pytest.raises(sw.SlotError, match="Canvas takes at most 16,384"):
        on_canvas(make_sheet("P(reel 1 is s1)", machine="long.toml"))


def test_the_command_names_its_file_and_gives_the_next_steps(make_sheet):
    make_sheet("P(win)", vary=["weights"])
    run = CliRunner().invoke
    result = run(main, ["export", "sheet.toml", "--to", "Moodle", "--variants", "2"])
    assert "Saved sheet-moodle.xml" in result.stdout
    assert "add one random question from each category" in result.stdout
    assert [len(each) for each in read_moodle("sheet-moodle.xml").values()] == [2]
    result = run(main, ["export", "sheet.toml", "--to", "canvas", "--variants", "2", "-o", "q.zip"])
    assert "Import Course Content" in result.stdout
    assert len(read_canvas("q.zip")[1][0].items) == 2
    result = run(main, ["export", "sheet.toml", "--to", "canvas", "-o", "sheet.toml"])
    assert (result.exit_code, "This is the worksheet" in result.stderr) == (2, True)
