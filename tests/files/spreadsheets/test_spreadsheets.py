import datetime
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import product

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import slotwidget as sw
from slotwidget.files.disk import decode
from slotwidget.files.spreadsheets.cells import table_from_text
from slotwidget.files.spreadsheets.prize_tables import is_written_out, paytable_from_table
from slotwidget.files.spreadsheets.reel_tables import reels_from_table, reels_to_text
from tests.brute import SAMPLES, random_machine

HEADER = ["Symbol", "Reel 1", "Reel 2"]
WEIGHTS = [["Cherry", 1, 3], ["Crème", 3, 1], ["Red 7", 4, 4]]
CHANCES = [
    {"Cherry": Fraction(1, 8), "Crème": Fraction(3, 8), "Red 7": Fraction(1, 2)},
    {"Cherry": Fraction(3, 8), "Crème": Fraction(1, 8), "Red 7": Fraction(1, 2)},
]
PRIZES = [["Red 7", "Red 7", 1000], ["Crème", "Crème/Cherry", 15], ["Cherry", "-", 2]]
PAYTABLE = '"Red 7" "Red 7" pays 1000\nCrème Crème/Cherry pays 15\nCherry - pays 2'


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


def chances(reels):
    shares = [Counter() for _ in reels]
    for share, reel in zip(shares, reels, strict=True):
        for name, weight in zip(reel.strip, reel.weights, strict=True):
            share[name] += Fraction(weight, sum(reel.weights))
    return [dict(share) for share in shares]


@pytest.mark.parametrize(
    ("reels", "paytable"),
    list(product(sorted(SAMPLES.glob("reels-*")), ["paytable-clean.csv", "paytable-typed.csv"])),
)
def test_the_sample_files(reels, paytable):
    machine = sw.Machine(sw.read_reels(reels), sw.read_paytable(SAMPLES / paytable))
    assert sw.odds(machine).rtp == Fraction(1363, 200)


def test_a_misspelt_symbol_is_refused_when_the_machine_is_built():
    reels = sw.read_reels(SAMPLES / "reels-clean.csv")
    with pytest.raises(sw.SlotError, match="'Chery'. Did you mean 'Cherry'"):
        sw.Machine(reels, sw.read_paytable(SAMPLES / "paytable-typo.csv"))


@pytest.mark.parametrize("separator", [",", ";", "\t", " | ", ", ", "   "])
@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [
        ("utf-8", "\n"),
        ("utf-8-sig", "\r\n"),
        ("utf-16", "\r\n"),
        ("utf-16-be", "\n"),
        ("cp1252", "\r\n"),
        ("mac-roman", "\r"),
    ],
)
def test_every_way_of_saving(saved, separator, encoding, line_end):
    def file(header, rows, title, with_header, padded):
        table = [["Year 10 project"], []] * title + [header] * with_header + rows + [[]]
        lines = (separator.join(map(str, [""] * padded + row + [""] * padded)) for row in table)
        return saved(line_end.join(lines).encode(encoding))

    for form in product([0, 1], repeat=3):
        assert chances(sw.read_reels(file(HEADER, WEIGHTS, *form))) == CHANCES
        assert sw.read_paytable(file(["Reel 1", "Reel 2", "Pays"], PRIZES, *form)) == PAYTABLE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-32", "cp1252"])
def test_an_accent_far_into_a_file(encoding):
    text = "Cherry,1,3\n" * 100_000 + "Crème,3,1\n"
    assert decode(f"{text}\x1a".encode(encoding)) == text


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\nFrucht;A;B\nCherry;0,125;0,375\nCrème;0,375;0,125\nRed 7;0,5;0,5",
        "Symbol,1,2\nCherry,12.5%,3/8\nCrème,37.5 %,1/8\nRed 7,50%,1/2\nTotal,100%,1",
        ",1,2\nCherry,1,3\nCrème,3,1\nRed 7,4,4\nBlank weights mean nothing here.",
        'Cherry,"1,000",3e3\nCrème,"3,000",1e3\nRed 7,"4,000",4000',
        "Cherry;1.000;3\nCrème;3.000;1\nRed 7;4 000;4",
        "Name:,Sam\n#,Reel 2,Symbol,Reel 1,Total,Notes\n"
        "1,3,Cherry,1,4,rare\n2,1,Crème,3,4\n3,4,Red 7,4,8",
        ",Cherry,Crème,Red 7\nReel 1,1,3,4\nReel 2,3,1,4",
        "| Symbol | Left | Right |\n|---|---|---|\n"
        "| Cherry | 1 | 3 |\n| Crème | 3 | 1 |\n| Red 7 | 4 | 4 |",
        'Symbol Reel 1 Reel 2\nCherry 1 3\nCrème 3 1\n"Red 7" 4 4',
        "Stop,Reel 1,Weight,Reel 2,Weight\n"
        "1,Cherry,1,Crème,1\n2,Red 7,2,Red 7,4\n3,Crème,3,Cherry,3\n4,Red 7,2",
        "Total per reel,8,8\nCherry,1,3\nCrème,3,1\nRed 7,4,4\nAverage,2.67,2.67",
        "Symbol,R1,R2,Notes\nCherry,1,3\nCrème,3,1\nRed 7,4,4\nTotal,8,8,checked",
        "Reel,Cherry,Crème,Red 7\nReel 1,1,3,4\nReel 2,3,1,4",
        "Cherry  100 300\nCrème   300 100\nRed 7   400 400",
        "Cherry: 1, 3\nCrème: 3, 1\nRed 7: 4, 4",
        "Stop,Symbol,R1,R2\n0,Cherry,1,3\n1,Red 7,4,-\n2,Crème,3,1\n3,Red 7,0,4",
    ],
)
def test_other_layouts_of_reels(saved, text):
    assert chances(sw.read_reels(saved(text))) == CHANCES


@pytest.mark.parametrize(
    ("text", "strips"),
    [
        ("A,B\nB,A\nA,", ["ABA", "BA"]),
        ("Band A,Band B\nA,B\nB,A", ["AB", "BA"]),
        ("Reel,1,2\nReel 1,A,B\nReel 2,B,A", ["AB", "BA"]),
        ("Reel 1: A, B\nReel 2: B, A", ["AB", "BA"]),
        ("Reel 1,Reel 2\nA,B\nB,A\nLength,2\n\nMr Smith,", ["AB", "BA"]),
        ("Bar,Star\nA,B\nB,A", ["BarAB", "StarBA"]),
        ("A,B\nB,Note\nCoin,A", ["ABCoin", "BNoteA"]),
        ("Stop,R1,R2\n1E+00,A,B\n2.0,B,A", ["AB", "BA"]),
        ("1,A,B\n2,B,A", ["AB", "BA"]),
        ("Reel 1,Reel 2\n2,7\n7,2", ["27", "72"]),
        ("Reel 1,A,B,A\nReel 2,B,A", ["ABA", "BA"]),
        ("Symbol,Weight\n7,1\n2,1", ["72"]),
    ],
)
def test_strips_keep_their_order(saved, text, strips):
    assert ["".join(reel.strip) for reel in sw.read_reels(saved(text))] == strips


@pytest.mark.parametrize(
    "text",
    [
        "Gewinn;Walze 1;Walze 2\n1.000,00 €;Red 7;Red 7\n15,00 €;Crème;Crème or Cherry\n2;Cherry;*",
        "Uno\tDos\tPago\nRed 7\tRed 7\t1.000\nCrème\tCrème / Cherry\t15 chips\nCherry\t(any)\t2x",
        "Second,First,Prize,Chance\nRed 7,Red 7,1000,25%\nCrème/Cherry,Crème,15,19%\n,Cherry,2,12%",
        'Combination;Pays\n"Red 7, Red 7";1000\nCrème Crème/Cherry;15\nCherry any;2',
        "Red 7,Red 7,pays,1000\nCrème,Crème/Cherry,pays,15\nCherry,'-,pays,2",
    ],
)
def test_other_layouts_of_a_pay_table(saved, text):
    assert sw.read_paytable(saved(text)) == PAYTABLE


@pytest.mark.parametrize(
    ("text", "paytable"),
    [
        ("Coin,Coin,50\nA,A,5", "Coin Coin pays 50\nA A pays 5"),
        ("1,1,10\n2,2,20\n3,3,30", "1 1 pays 10\n2 2 pays 20\n3 3 pays 30"),
        ("Pay table\nA A pays 50\nA - pays 2", "A A pays 50\nA - pays 2"),
    ],
)
def test_rules_that_look_like_something_else(saved, text, paytable):
    assert sw.read_paytable(saved(text)) == paytable


def test_counting_rules_and_text_that_is_already_a_pay_table(saved):
    rules = "any 2 alike pays 3 flat\nscatter 3 Star pays 9"
    assert sw.read_paytable(saved("R1,R2,Pays\nany 2 alike,,3 flat\nscatter 3 Star,-,9")) == rules
    assert sw.read_paytable(saved(rules)) == rules
    machine = sw.Machine(CHANCES, sw.read_paytable(saved(PAYTABLE.replace("1000", "$1,000"))))
    assert machine.paytable == PAYTABLE


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (sw.read_reels, "A,1,2\nB,4o,3\nC,1,1", r"header or a symbol"),
        (sw.read_reels, "A,1,5\nB,4o,3\nC,1,1", r"Row 2, column 2 \(B2, '4o'\).*must be a number"),
        (sw.read_reels, "A,1,5\n\nB,,3", r"Row 3, column 2 \(B3, empty\).*missing"),
        (sw.read_reels, "A,1,5\nB,-4,3", "B2, '-4'.*negative"),
        (sw.read_reels, "A,1,5\nB,#REF!,3\nC,1,1", "shows an error"),
        (sw.read_reels, "A\t1.234\t5\nB\t7\t3", "could be 1234 or"),
        (sw.read_reels, "A,1,5\na,2,3", "in row 1 too"),
        (sw.read_reels, "A,25%,5\nB,57%,3", "add up to 82%"),
        (sw.read_reels, "A,25%,5\nB,75,3", "not 100%"),
        (sw.read_reels, "A,1,5\nB,2,3\nTotal,3,9", "C3, '9'.*add up to 8"),
        (sw.read_reels, "A,0,5\nB,0,3", "Column 2: Every weight is 0"),
        (sw.read_reels, "Symbol,Reel 1,Reel 2\nA,0,5,0,5\nB,0,5,0,5", "not headed as a reel"),
        (sw.read_reels, "Symbol,Reel 1,Reel 3\nA,1,1", "should be reel 2"),
        (sw.read_reels, "Reel 1,Reel 2\nA,B\n,A\nB,A", "A3, empty.*BLANK"),
        (sw.read_reels, "Reel 1,Reel 2\n5,2\n4,4", "symbols or weights"),
        (sw.read_reels, "2,5,1\n7,4,4", "symbols or weights"),
        (sw.read_reels, "A," + ",".join("5" * 7), "7 reels"),
        (sw.read_reels, "R1,R2,Pays\nA,A,5", "belongs in a pay table"),
        (sw.read_reels, "A,B\n" * 30_000, "at most 10,100 rows"),
        (sw.read_reels, "A" + "," * 20_000 + "x", "at most 16,384 columns"),
        (sw.read_reels, "A,1\nB,x\nC,2\nD,2".replace(",", "," * 28), "column 29 .AC2, 'x'"),
        (sw.read_reels, "A" * 5_000_000, "at most 4 MB"),
        (sw.read_reels, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(255)), "not a text file"),
        (sw.read_reels, b"PK\x03\x04 and no more", "damaged"),
        (sw.read_reels, "A,1,5\nB,2,3\nC,1,1\nD,1,1\nAlles,5,10", "sum of those above"),
        (sw.read_reels, "Symbol,Reel 1,Reel 2\nA,5,2\nB 3 4\nC,1,1", "B3, empty"),
        (sw.read_reels, "Cherry,,\nBell,3,4\nLemon,1,5", "B1, empty"),
        (sw.read_reels, "Cherry,5 stops,2 stops\nBell,3,4\nLemon,1,5", "'5 stops'"),
        (sw.read_reels, "Jackpot,Joker\nA,B\nB,A", "header or the first stop"),
        (sw.read_reels, "Reel 1,A,B\nReel 2,B,A\nRele 3,A,A", "'Rele 3'.*not headed"),
        (sw.read_reels, "Reel 1,Reel 2\nA,B\n\nSymbol,Count\nA,1", "second table"),
        (sw.read_reels, "Reel 1,Reel 2\nA,B\n\nSmith", "note or a symbol"),
        (sw.read_reels, "Symbol,Count,Probability\nA,5,0.25\nB,15,0.75", "second kind"),
        (sw.read_reels, "Stop,Reel 1\n1-5,A\n6,B", "'1-5'.*count up"),
        (sw.read_reels, "Symbol,Reel 1\nA,1½\nB,2", "must be a number"),
        (sw.read_reels, "Notes,Total\na,2", "no rows of data"),
        (sw.read_paytable, "Combination,Pays\nA A A,9\nA A -,\nA - -,2", "B3, empty"),
        (sw.read_paytable, "Combination,Pays\nA A A,9\nA A - 5", "B3, empty"),
        (sw.read_paytable, "R1,R2,Pays\nA,A,9\nany 2 B,,", "C3, empty"),
        (sw.read_paytable, "Bar,Star,1OO\nA,A,5", "'1OO'"),
        (sw.read_paytable, "R1,R2,Pays,Notes\nA,A,$1,500\nB,B,20,nice", "remove the comma"),
        (sw.read_reels, "", "empty"),
        (sw.read_paytable, "R1,R2,Pays\nA,A,$1,000\nA,-,2", "D2, '000'.*remove the comma"),
        (sw.read_paytable, "A,A,$1,000\nA,-,2", "D2, empty.*missing"),
        (sw.read_paytable, "A,A,2.5", "whole number"),
        (sw.read_paytable, "A,A,5.000\nA,-,2.000", "could be 5000 or"),
        (sw.read_paytable, "A,A,five\nA,-,2", "C1, 'five'"),
    ],
    ids=lambda value: str(value)[:30] if isinstance(value, str | bytes) else value.__name__,
)
def test_what_is_wrong_or_ambiguous_is_refused_with_its_place(saved, read, text, cause):
    with pytest.raises(sw.SlotError, match=f"table.csv: .*{cause}"):
        read(saved(text))


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in [["My machine"], [], *rows]:
            sheet.append(row)
        sheet.merge_cells("A1:C1")
    book.save(path)
    return book


def test_a_workbook_with_a_sheet_for_each(tmp_path):
    path = tmp_path / "both.xlsx"
    shares = [["Cherry", 0.1 + 0.025, "3"], ["Crème", 0.375, 1], ["Red 7", 0.5, 4]]
    book = workbook(path, Reels=[HEADER, *shares], Prizes=PRIZES)
    book["Prizes"].merge_cells("A3:B3")
    book.save(path)
    assert chances(sw.read_reels(path)) == CHANCES
    assert sw.read_paytable(path) == PAYTABLE
    workbook(path, One=WEIGHTS, Two=PRIZES)
    assert sw.read_paytable(path, sheet="Two") == PAYTABLE
    with pytest.raises(sw.SlotError, match="'One' or 'Two', with sheet="):
        sw.read_reels(path)


@pytest.mark.timeout(20)
def test_a_formatted_cell_in_the_far_corner_costs_nothing(tmp_path):
    book = workbook(tmp_path / "r.xlsx", Reels=WEIGHTS)
    book["Reels"]["XFD1048576"].number_format = "0.0"
    book.save(tmp_path / "r.xlsx")
    assert chances(sw.read_reels(tmp_path / "r.xlsx")) == CHANCES


@pytest.mark.parametrize(
    ("value", "cause"), [("=A3", "no saved value"), (datetime.date(2026, 2, 7), "made this a date")]
)
def test_workbook_cells_that_hide_their_meaning(tmp_path, value, cause):
    workbook(tmp_path / "p.xlsx", Pays=[["Cherry", value, 5]])
    with pytest.raises(sw.SlotError, match=f"Sheet 'Pays': Row 3, column 2.*{cause}"):
        sw.read_paytable(tmp_path / "p.xlsx")


@pytest.mark.parametrize(
    "machine",
    [
        *map(random_machine, range(15)),
        *(sw.sevens(), sw.near_miss(), sw.spinner(), sw.fruit("cards")),
        sw.fruit(["Total", "a, b", 'say "x"', "-", "Reel 1", "one two three"]),
    ],
)
def test_the_dialogs_table_reads_back_as_its_reels(machine):
    assert tuple(reels_from_table(table_from_text(reels_to_text(machine.reels)))) == machine.reels


PIECES = [
    *',,,;\t\n\n\n" -%/A7',
    "Reel 1",
    "Reel 2",
    "Symbol",
    "Total",
    "Pays",
    "Stop",
    "Weight",
    "1",
    "2",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.text())
def test_any_text_gives_what_its_cells_say_or_a_slot_error(text):
    with suppress(sw.SlotError):
        reels = reels_from_table(table := table_from_text(text))
        written = {cell.text for row in table.rows for cell in row}
        assert {symbol for reel in reels for symbol in reel.strip} <= written
        assert 1 <= len(reels) <= 6
    with suppress(sw.SlotError):
        rules = paytable_from_table(table_from_text(text))
        assert is_written_out(rules)


NAMES = st.lists(st.from_regex("Z[a-z]{3}", fullmatch=True), min_size=2, max_size=4, unique=True)


@given(NAMES, st.sampled_from([",", ";", "\t", " | ", "  "]), st.data())
def test_any_numbers_are_read_as_they_are_written(names, separator, data):
    numbers = {name: data.draw(st.integers(1, 10**9)) for name in names}

    def table(*rows):
        return table_from_text("\n".join(separator.join(map(str, row)) for row in rows))

    weights = table(["Symbol", "Reel 1"], *numbers.items())
    assert reels_from_table(weights) == [sw.Reel(names, list(numbers.values()))]
    prizes = table(["R1", "R2", "Pays"], *([name, "-", pays] for name, pays in numbers.items()))
    rules = [f"{name} - pays {pays}" for name, pays in numbers.items()]
    assert paytable_from_table(prizes).splitlines() == rules


@pytest.mark.parametrize("word", ["Piña", "€5", "Maçã", "Bob’s", "Glück"])
@pytest.mark.parametrize("end", ["\r\n", "\n"])
def test_one_accent_from_windows_is_never_taken_for_a_macs(word, end):
    assert decode(f"{word},1{end}B,2{end}".encode("cp1252")) == f"{word},1\nB,2\n"
