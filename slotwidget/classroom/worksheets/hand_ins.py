"""Hand-in files: JSON, format 1. One holds what a student typed, and no mark or true answer."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from slotwidget.classroom.exercises.typed import LONGEST
from slotwidget.classroom.faults import collect_errors
from slotwidget.classroom.students import student_key, student_name
from slotwidget.classroom.submissions import submitted_files
from slotwidget.classroom.uploaders import Uploader
from slotwidget.classroom.worksheets.question import Question
from slotwidget.common.checks import items
from slotwidget.common.errors import SlotError, located
from slotwidget.common.names import name_key
from slotwidget.common.wording import counted, listed, shown
from slotwidget.files import disk

FORMAT = 1
MOST_BYTES = disk.MEGABYTE
MOST_QUESTIONS = 100

_NOT_A_HAND_IN = "It is not a hand-in, or it is damaged. Ask for the file that Hand in downloads."


class Reply(NamedTuple):
    question: str  # as the student read it
    typed: str


class HandIn(NamedTuple):
    title: str
    fingerprint: str  # of the worksheet's machine, and what varies
    student: str
    made: str  # in UTC, and written so that later times sort later
    replies: list[Reply]


class ReceivedHandIn(NamedTuple):
    file: str
    hand_in: HandIn
    uploader: Uploader | None


def new_hand_in(
    title: str, fingerprint: str, student: str, questions: Sequence[Question], typed: Sequence[str]
) -> HandIn:
    """A hand-in made now, from what was typed for each question."""
    answers = items(typed, "The typed answers", MOST_QUESTIONS)
    if len(answers) != len(questions):
        raise SlotError(
            f"{title} has {counted(len(questions), 'question')}, not {len(answers)}. "
            'Give an answer for each, or "" to leave one blank.'
        )
    replies = []
    for number, (question, answer) in enumerate(zip(questions, answers, strict=True), start=1):
        text = "" if answer is None else str(answer)
        if len(text) > LONGEST:
            raise SlotError(f"Answer {number}, {shown(text)}, has more than {LONGEST} characters.")
        replies.append(Reply(question.text, text))
    return HandIn(title, fingerprint, student, _utc_text(datetime.now(UTC)), replies)


def hand_in_file_name(hand_in: HandIn) -> str:
    """A name for a hand-in's file that is safe on any computer."""
    return f"{_slug(hand_in.title)}-{_slug(hand_in.student)}.json"


def hand_in_to_json(hand_in: HandIn) -> str:
    keys = {
        "format": FORMAT,
        "worksheet": hand_in.title,
        "fingerprint": hand_in.fingerprint,
        "student": hand_in.student,
        "made": hand_in.made,
        "answers": [{"question": each.question, "typed": each.typed} for each in hand_in.replies],
    }
    # Plain ASCII comes through any mail program or editor unharmed.
    return json.dumps(keys, indent=2) + "\n"


def hand_in_from_bytes(data: bytes) -> HandIn:
    """The hand-in in a file of any name, since browsers, mail and students all rename things."""
    try:
        keys = json.loads(disk.decode(data))
    except (ValueError, RecursionError):
        raise SlotError(_NOT_A_HAND_IN) from None
    if not isinstance(keys, dict) or "worksheet" not in keys:
        raise SlotError(_NOT_A_HAND_IN)
    disk.check_format(keys.get("format"), FORMAT)
    match keys:
        case {"worksheet": str(title), "fingerprint": str(fingerprint), "answers": list(answers)}:
            answers = items(answers, "Its list of answers", MOST_QUESTIONS)
            replies = [_read_reply(answer) for answer in answers]
            student = student_name(keys.get("student", ""))
            made = _read_time(keys.get("made"))
            return HandIn(" ".join(title.split()), fingerprint, student, made, replies)
    raise SlotError(_NOT_A_HAND_IN)


def latest_hand_ins(
    places: object, title: str, fingerprint: str, problems: list[str], found: list[Path]
) -> list[ReceivedHandIn]:
    """Each student's last hand-in for one worksheet, in order of name.

    Every file that is met on the disk is added to `found`.
    """
    by_name = defaultdict(list)
    for file in submitted_files(places, MOST_BYTES, problems, found=found):
        with collect_errors(problems), located(file.label):
            hand_in = hand_in_from_bytes(file.read())
            _check_worksheet(hand_in, title, fingerprint)
            received = ReceivedHandIn(file.label, hand_in, file.uploader)
            by_name[student_key(hand_in.student)].append(received)
    latest = []
    for name in sorted(by_name):
        for own in _by_person(by_name[name], problems):
            *earlier, last = sorted(own, key=_order_made)
            for each in earlier:
                problems.append(
                    f"{each.file}: {each.hand_in.student} handed in again, so {last.file} "
                    "counts instead."
                )
            latest.append(last)
    return latest


def _by_person(namesakes: list[ReceivedHandIn], problems: list[str]) -> list[list[ReceivedHandIn]]:
    """Hand-ins with one name in them, divided up if different people uploaded them."""
    by_uploader = defaultdict(list)
    for received in namesakes:
        by_uploader[received.uploader].append(received)
    uploaders = [uploader for uploader in by_uploader if uploader]
    if len(uploaders) < 2:
        return [namesakes]
    problems.append(
        f"{listed(each.file for each in namesakes)}: {listed(uploaders)} each handed in as "
        f"{namesakes[0].hand_in.student}. They were marked separately."
    )
    return list(by_uploader.values())


def _check_worksheet(hand_in: HandIn, title: str, fingerprint: str) -> None:
    if name_key(hand_in.title) != name_key(title):
        raise SlotError(f"It is for another worksheet, {shown(hand_in.title)}.")
    if hand_in.fingerprint != fingerprint:
        raise SlotError(
            f"{hand_in.student} answered a worksheet of this title with another machine "
            "or vary. Mark it with the worksheet as it was given out."
        )


def _order_made(received: ReceivedHandIn) -> tuple[str, int, str]:
    """A sort key. A file's own time is lost in downloading, and Canvas adds -1 to a later name."""
    return received.hand_in.made, len(received.file), received.file


def _read_reply(keys: object) -> Reply:
    match keys:
        case {"question": str(question), "typed": str() | int() | float() as typed}:
            return Reply(question, str(typed))
    raise SlotError(_NOT_A_HAND_IN)


def _read_time(made: object) -> str:
    """A time in UTC, however another program has respelt it, or "", which sorts before any."""
    try:
        time = datetime.fromisoformat(str(made))
        return _utc_text(time if time.tzinfo else time.replace(tzinfo=UTC))
    except (ValueError, OverflowError):
        return ""


def _utc_text(time: datetime) -> str:
    return time.astimezone(UTC).isoformat(timespec="microseconds")


def _slug(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", name_key(name)))[:30] or "x"
