"""CPU time of marking a class's zip and writing its feedback. Some answers are wrong or blank."""

import subprocess
import sys
import time
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import slotwidget as sw
from slotwidget.classroom.worksheets.worksheet import hand_in_file, kind_of
from slotwidget.common.draws import draw_below

WORKSHEETS = {
    "word problems": Path(__file__).with_suffix(".toml"),
    "one machine": Path(__file__).parents[1] / "tests" / "samples" / "format-1-worksheet.toml",
}
TARGET_SECONDS = 10
SMALL, LARGE = 150, 1_500


def write_class(sheet: sw.Worksheet, students: int, path: Path) -> float:
    """Gives the points that the class should get."""
    points, headings = 0.0, kind_of(sheet).headings()
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for student in range(students):
            paper, typed = sheet.paper(f"s{student}"), []
            for at, answer in enumerate(paper.answers):
                # No slip gives 12345, so every one has to be tried.
                wrong = str(not answer) if isinstance(answer, bool) else "12345"
                pick = draw_below(10, student, at)
                typed.append(str(answer) if pick < 6 else wrong if pick < 9 else "")
                points += headings[at].points * (pick < 6)
            archive.writestr(*hand_in_file(paper, typed))
    return points


def mark(worksheet: str, hand_ins: str) -> None:
    """Prints the seconds taken, and the class's points."""
    sheet = sw.load_worksheet(worksheet)
    start = time.process_time()
    marks = sheet.mark(hand_ins)
    marks.save_feedback(Path(hand_ins).with_name("feedback.zip"))
    print(time.process_time() - start, marks.to_frame()["score"].sum())


def seconds_to_mark(worksheet: Path, students: int) -> float:
    """It marks in a new Python, which has none of the answers in its caches."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "hand-ins.zip")
        points = write_class(sw.load_worksheet(worksheet), students, path)
        command = [sys.executable, "-m", "benchmarks.homework", worksheet, path]
        seconds, score = map(float, subprocess.check_output(command, text=True).split())
    assert score == points
    return seconds


def main() -> None:
    for name, worksheet in WORKSHEETS.items():
        small, large = (seconds_to_mark(worksheet, students) for students in (SMALL, LARGE))
        print(
            f"Marking {SMALL} hand-ins of ten parts, with feedback, {name}: {small:.1f} s against "
            f"{TARGET_SECONDS} s; {LARGE:,}: {large:.1f} s, {large / small:.1f}× as long"
        )


if __name__ == "__main__":
    if sys.argv[1:]:
        mark(*sys.argv[1:])
    else:
        main()
