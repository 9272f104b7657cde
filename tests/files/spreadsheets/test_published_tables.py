"""Tables in the shapes that real games and their design sheets use."""

from fractions import Fraction

import openpyxl
import pytest

import slotwidget as sw
from slotwidget.files.spreadsheets.cells import table_from_text
from slotwidget.files.spreadsheets.prize_tables import looks_like_cells, paytable_from_table
from slotwidget.files.spreadsheets.reel_tables import reels_from_table

RULES = (
    "run 3 Owl pays 30\nrun 4 Owl pays 120\nrun 5 Owl pays 600\nrun 3 Fox pays 8\nrun 4 Fox pays 25"
)
BODY = "\nOwl,30,120,600\nFox,8,25,0"
COUNTS = [sw.Reel(["Owl", "Fox"], [1, 4]), sw.Reel(["Owl", "Fox"], [2, 3])]


def paytable(text):
    return paytable_from_table(table_from_text(text))


def reels(text):
    return reels_from_table(table_from_text(text))


def workbook(folder, rows, merged=(), number_format="General"):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    for cell in book.active["B"]:
        cell.number_format = number_format
    book.save(folder / "table.xlsx")
    return folder / "table.xlsx"


@pytest.mark.parametrize("separator", [",", ";", "\t", " | ", "   "])
@pytest.mark.parametrize("step", [1, -1], ids=["ascending", "descending"])
@pytest.mark.parametrize("on_its_side", [False, True])
@pytest.mark.parametrize(
    "heading",
    [
        *("{n}", "x{n}", "{n}x", "×{n}", "{n} ×", "{n}+", "{n}.0", "{word}", "{word} of a kind"),
        *("{n} of a kind", "{n}-of-a-Kind", "{n}OAK", "{n} in a row", "Pays {n}", "pay_{n}"),
        *("Match {n}", "{n} symbols", "Payout (x{n})"),
    ],
)
def test_a_row_for_each_symbol_and_a_column_for_each_count(heading, on_its_side, step, separator):
    counts = [heading.format(n=n, word=word) for n, word in enumerate(["Three", "Four", "Five"], 3)]
    rows = [["Symbol", *counts], ["Owl", "30", "120", "600"], ["Fox", "8", "25", "-"]]
    rows = [[name, *rest[::step]] for name, *rest in rows]
    text = "\n".join(map(separator.join, zip(*rows, strict=True) if on_its_side else rows))
    assert paytable(text) == RULES
    assert looks_like_cells(text)


@pytest.mark.parametrize(
    "text",
    [
        ",3,4,5" + BODY,
        "Animal,x3,x4,x5" + BODY,
        "Night Woods\nStake,10\n\nSymbol,3,4,5" + BODY + "\n\nAll wins are from left to right.",
        "Symbol,Pays,,\n,3,4,5" + BODY,
        ",Number in a row,,\nSymbol,3,4,5" + BODY,
        "Symbol,3,4,5\n,of a kind,of a kind,of a kind" + BODY,
        "Symbol,2,3,4,5\nWild,Substitutes for all\nOwl,,30x,120x,600x\nFox,0,8x,25x\nEgg,—,—,—,—",
        "ID,Symbol,Kind,x3,x4,x5,Hits,Notes\n1,Owl,High,30,120,600,12,rare\n2,Fox,Low,8,25,,90",
        "Code,Symbol,Pays,,,Hits,,\n,,3,4,5,3,4,5\nH1,Owl,30,120,600,9,3,1\nL1,Fox,8,25,0,90,9,2",
        "       3    4    5\nOwl   30  120  600\nFox    8   25    -",
        "Symbol x3 x4 x5\nOwl 30 120 600\nFox 8 25 0",
        "## Pays\n\n| Symbol | 3 | 4 | 5 |\n|:-|-:|-:|-:|\n"
        "| ![](owl.png) **Owl** | 30 | 120 | **600** |\n| [_Fox_](fox.md) | `8` | 25 | &mdash; |",
        "Owl,Fox,Count,Notes\n30,8,3,common\n120,25,4\n600,0,5,rare",
        "```\n|Symbol|x3|x4|x5|\n|-|-|-|--|\n|Owl|30|120|600|\n|Fox|8|25||\n```",
        "Symbol,x3,x4,x5\nOwl,3.000E+01,1.200E+02,6.000E+02\nFox,8,25,0",
        "Pay table\nIn a row,Owl,Fox\n3,30,8\n4,120,25\n5,600,",
        "symbol,count,pay\nOwl,3,30\nOwl,4,120\nOwl,5,600\nFox,3,8\nFox,4,25\nFox,5,0",
        "Animal,Matches,Prize,Hits\nOwl,x5,600,1\n,x4,120,3\n,x3,30,9\nFox,x4,25,9\n,x3,8,90",
        "Pays,Win type,Symbol\n30,3 of a kind,Owl\n8,3 of a kind,Fox\n"
        "120,4 of a kind,Owl\n25,4 of a kind,Fox\n600,5 of a kind,Owl",
    ],
)
def test_other_layouts_of_prizes_by_count(text):
    assert paytable(text) == RULES
    assert looks_like_cells(text)


def test_a_header_of_merged_cells(tmp_path):
    rows = [["Symbol", "Pays"], [None, 5, 4, 3], ["Owl", 600, 120, 30], ["Fox", None, 25, 8]]
    assert sw.read_paytable(workbook(tmp_path, rows, ["A1:A2", "B1:D1"])) == RULES


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Symbol,x2,x3\nOwl,,9\nStar (Scatter),,50", "Star"),
        ("Symbol,x2,x3\nOwl,,9\nScatter,,50", '"Scatter"'),
        ("Symbol,Type,x2,x3\nOwl,High,,9\nStar,Scatter,,50", "Star"),
        ("Symbol,x2,x3,Scatter?\nOwl,,9,no\nStar,,50,yes", "Star"),
        ("Symbol,3,Note\nOwl,9,Substitutes for all but the scatter\nStar,50,Scatter pay", "Star"),
        ("Symbol,In a row,Pays,Notes\nOwl,3,9\nStar,3,50,scatter", "Star"),
        ("Count,Owl,Star (scatter)\n2,0,0\n3,9,50", "Star"),
    ],
)
def test_a_symbol_that_is_marked_as_a_scatter(text, name):
    assert paytable(text) == f"run 3 Owl pays 9\nscatter 3 {name} pays 50"


@pytest.mark.parametrize("number_of_reels", [1, 2, 3, 5])
@pytest.mark.parametrize(
    "text",
    [
        '"""Owl""",40\n"""Red 7""",9',
        "Owl,40\nRed 7,9",
        "Symbol,Prize\nOwl,40\nRed 7,9",
        "No,Code,Symbol,Icon,Pays,Probability\n1,H1,Owl,🦉,40,0.1\n2,L1,Red 7,7,9,0.9",
        "Symbol,Count,Pays\nOwl,1,40\nRed 7,19,9",
    ],
)
def test_a_symbol_and_a_prize_mean_that_symbol_on_every_reel(text, number_of_reels):
    machine = sw.Machine([["Owl", "Red 7"]] * number_of_reels, paytable(text))
    assert sw.odds(machine).rtp == Fraction(49, 2**number_of_reels)


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("Face,Pays\n1,5\n2,10", "all 1 pays 5\nall 2 pays 10"),
        ("Symbol,Pays\nOne,5\nTwo,10", "all One pays 5\nall Two pays 10"),
        ("Symbol,,Pays\nOwl,Fox,5\nFox,-,2", "Owl Fox pays 5\nFox - pays 2"),
        ("Toss,Die,Pays\nHeads,6,10\nTails,1,2", "Heads 6 pays 10\nTails 1 pays 2"),
        ("Symbol,,Pays\n7,2,10\n2,2,5", "7 2 pays 10\n2 2 pays 5"),
        ("Symbol,Symbol,Pays\nBar,,2\nBar,Bar,5", "Bar - pays 2\nBar Bar pays 5"),
        ("R1,R2,Pays\nOne,Two,5\nTwo,,3\nThree,,2", "One Two pays 5\nTwo - pays 3\nThree - pays 2"),
        ("Bell,-,-,50\nBar,-,-,10", "Bell - - pays 50\nBar - - pays 10"),
        ("Symbol,Symbol,Pays\nBar,,2", "Bar - pays 2"),
        ("Symbol,,Pago\n4,3,50\n3,3,5", "4 3 pays 50\n3 3 pays 5"),
        ("Colour,Shape,Pays\nRed,Star,5", "Red Star pays 5"),
        ("2x,3x,4x,500\n2x,2x,2x,50", "2x 3x 4x pays 500\n2x 2x 2x pays 50"),
        (",1,2,Pays\n,7,7,50\n,2,3,5", "7 7 pays 50\n2 3 pays 5"),
        ("Code,Reel 1,Reel 2,Pays,Hits,RTP\nJ,Owl,Owl,50,1,20%", "Owl Owl pays 50"),
        ("Symbol,Any 2,Any 3\nOwl,2,9 flat", "any 2 Owl pays 2\nany 3 Owl pays 9 flat"),
        ("Symbol,2,3\n7,20,90\n10,,5", "run 2 7 pays 20\nrun 3 7 pays 90\nrun 3 10 pays 5"),
        ("| Reel 1 | Reel 2 | Pays |\n|--|--|--|\n| A \\| B | * | 5 |", "A/B - pays 5"),
    ],
)
def test_tables_that_resemble_another_shape(text, rules):
    assert paytable(text) == rules


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "Symbol,3x,4x,5x\nOwl,0.6×,2.5×,12.0×\nFox,0.2×,0.7×,3.0×",
            "B2, '0.6×'.*stake of 10 .*Owl pays 6, 25 and 120",
        ),
        (BODY, "B2, '30'.*Add a header"),
        ("Animal,3,4,5" + BODY, "B1, '3'.*Add a header"),
        ("Symbol,Three,Four,Fiev" + BODY, "D1, 'Fiev'.*under no count"),
        ("Symbol,1 coin,2 coins,3 coins" + BODY, "B1, '1 coin'.*Add a header"),
        ("Symbol,Bonus,Pays\nOwl,3,30", "B1, 'Bonus'.*not clear"),
        ("Symbol,Coins bet,,\n,1,2,3" + BODY, "C2, '2'.*past the last heading"),
        ("Symbol,Reel 1,Reel 2,Reel 3" + BODY, "D1, 'Reel 3'.*headed Pays"),
        ("Symbol,x3,x4,x5\nOwl,30,120,1,000", "E2, '000'.*thousands comma"),
        ("Symbol,x3,x4,x5,Notes\nOwl,30,120,1,000", "D2, '1'.*less than"),
        ("Symbol,x3,x4,x5" + BODY + "\nowl,30,,", "B4, '30'.*second prize for 3"),
        ("Symbol,x3,x4,x5" + BODY + "\n,1,2,3", "A4, empty.*name of a symbol"),
        ("Symbol,x3,x4,x5\nHen 1 2 3" + BODY, "A2, 'Hen 1 2 3'.*cell of its own"),
        ("Symbol,x3,x4,x5" + BODY + "\nEgg,10 free spins", "B4.*must be a number"),
        ("Symbol  x2  x3\nOwl         30\nFox      2   8", "A2, 'Owl'.*Write - for none"),
        ("Symbol,x3,x4,x5" + BODY + "\n\nThe Fox is a scatter.", "A5.*Write .scatter."),
        ("Symbol,x3,x4,Notes\nOwl,3,9,pays anywhere", "D2.*may or may not"),
        ("Symbol,Pays\nOwl,9\nStar (scatter),50", "A3.*needs a count"),
        ("Symbol,Count,Pays\nOwl,2,9\nFox,3,5", "B1, 'Count'.*'In a row' or 'Weight'"),
        ("Count,Owl,Fox\n3,30,8\n4,120,25\nfiev,600,90", "A4, 'fiev'.*under no count"),
        ("Symbol,Hits,Pays\nOwl,3,9\nOwl,4,50", "A3, 'Owl'.*two prizes"),
        ("Symbol,Count,Pays\nOwl,3,9\nOwl,4-5,50", "B3, '4-5'.*how many"),
    ],
)
def test_a_pay_table_that_could_be_misread_is_refused(text, cause):
    with pytest.raises(sw.SlotError, match=cause):
        paytable(text)


@pytest.mark.parametrize(
    "text",
    [
        "Owl\tOwl\t5",
        "Owl,40\nFox,9",
        "Owl;Owl;1,000\nFox;-;9",
        "Owl  Owl  40\nFox  Fox  9",
        "Symbol Pays\nOwl 40",
        "| Animal | Pago |\n|---|---|\n| Owl | 40 |",
        "Pay table\nReel 1,Reel 2,Pays\nOwl,Owl,5",
    ],
)
def test_pasted_cells_are_recognised(text):
    assert looks_like_cells(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Owl Owl pays 5",
        "Owl\tOwl pays 5",
        "Owl Owl 1,000",
        "Owl Owl pays\nFox Fox 5",
        "Owl, Owl pays five",
        "Owl  Owl  pay  5\nFox  Fox  pay  2",
        "Owl  Owl  pays 1,000\nFox  Fox  2",
        "Coin Coin pays\nOwl Owl pays 5",
        "run 3 Owl 30\nrun 4 Owl 120",
        "any 2 pays\nrun 3 Owl pays 5",
        "Owl|Fox Owl pays 5\nOwl|Fox - 2",
    ],
)
def test_mistyped_rules_are_not_taken_for_cells(text):
    assert not looks_like_cells(text)


@pytest.mark.parametrize(
    "text",
    [
        "| Symbol | Reel 1 | Reel 2 |\n|---|---|---|\n| `Owl` | **1** | 2 |\n| *Fox* | 4 | 3 |\n"
        "| **Total** | **5** | **5** |",
        "Symbol,Reel 1,Reel 2\nOwl,1,2\nFox,4,3\n,5,5",
        "ID,Symbol,Type,Reel 1,Reel 2,Hits,Probability\n7,Owl,High,1,2,2,8%\n9,Fox,Low,4,3,12,48%",
        "Code,Reel 1,Reel 2,Hits\nOwl,1,2,2\nFox,4,3,12",
    ],
)
def test_counts_by_symbol(text):
    assert reels(text) == COUNTS


def test_a_last_row_with_no_symbol_that_is_no_total_is_refused():
    with pytest.raises(sw.SlotError, match="A4, empty.*symbol is missing"):
        reels("Symbol,Reel 1,Reel 2\nOwl,1,2\nFox,4,3\n,5,6")


def test_strips_of_numbers_beside_a_line_index(tmp_path):
    rows = [["line", "R1", "R2"], [0, 2, 1], [1, 3, 3], [2, 2, 1]]
    assert sw.read_reels(workbook(tmp_path, rows)) == [sw.Reel([2, 3, 2]), sw.Reel([1, 3, 1])]


@pytest.mark.parametrize(("number_format", "whole"), [("0%", 1), ('0"%"', 100)])
def test_a_workbooks_percentages_must_add_up(tmp_path, number_format, whole):
    def read(*shares):
        rows = [[name, share * whole] for name, share in zip("ABC", shares, strict=True)]
        return sw.read_reels(workbook(tmp_path, [["Symbol", "Reel 1"], *rows], (), number_format))

    assert read(0.5, 0.3, 0.2) == reels("Symbol,Reel 1\nA,50%\nB,30%\nC,20%")
    with pytest.raises(sw.SlotError, match="B2, '50%'.*add up to 90%"):
        read(0.5, 0.3, 0.1)


@pytest.mark.parametrize("read", [sw.read_reels, sw.read_paytable])
def test_excels_lock_file(tmp_path, read):
    (tmp_path / "~$mine.xlsx").write_bytes(b"\x03Sam".ljust(165))
    with pytest.raises(sw.SlotError, match="lock file"):
        read(tmp_path / "~$mine.xlsx")
