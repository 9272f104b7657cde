"""CPU time of marking a class's zip, in which two answers in five are wrong or blank."""

import time
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import slotwidget as sw
from slotwidget.classroom.worksheets.worksheet import hand_in_file
from slotwidget.common.draws import draw_below

WORKSHEET = Path(__file__).parents[1] / "tests" / "samples" / "format-1-worksheet.toml"
TARGET_SECONDS = 5
SMALL, LARGE = 150, 1_500


def write_class(sheet: sw.Worksheet, students: range, path: Path) -> float:
    """Gives the points that the class should get."""
    points = 0.0
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for student in students:
            paper, typed = sheet.paper(f"s{student}"), []
            for at, answer in enumerate(paper.answers):
                # No slip gives 12345, so every one has to be tried.
                wrong = str(not answer) if isinstance(answer, bool) else "12345"
                pick = draw_below(10, student, at)
                typed.append(str(answer) if pick < 6 else wrong if pick < 9 else "")
                points += sheet.questions[at].points * (pick < 6)
            archive.writestr(*hand_in_file(paper, typed))
    return points


def seconds_to_mark(sheet: sw.Worksheet, students: range) -> float:
    with TemporaryDirectory() as folder:
        points = write_class(sheet, students, path := Path(folder, "hand-ins.zip"))
        start = time.process_time()
        marks = sheet.mark(path)
        seconds = time.process_time() - start
    assert marks.to_frame()["score"].sum() == points
    return seconds


def main() -> None:
    sheet = sw.load_worksheet(WORKSHEET)
    small = seconds_to_mark(sheet, range(SMALL))
    large = seconds_to_mark(sheet, range(SMALL, SMALL + LARGE))
    print(
        f"Marking {SMALL} hand-ins of {len(sheet.questions)} questions: {small:.1f} s against "
        f"{TARGET_SECONDS} s; {LARGE:,}: {large:.1f} s, {large / small:.1f}× as long"
    )


if __name__ == "__main__":
    main()
