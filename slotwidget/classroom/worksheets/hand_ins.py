"""Hand-in files, in JSON. One holds what a student typed, and no mark or true answer.

Format 1 has one fingerprint, and is written for a first attempt at a worksheet of format 1.
Format 2 has the attempt, and each answer has its question's id and fingerprint.
"""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from slotwidget.classroom.exercises.typed import LONGEST
from slotwidget.classroom.faults import collect_errors
from slotwidget.classroom.students import student_key, student_name
from slotwidget.classroom.submissions import submitted_files
from slotwidget.classroom.uploaders import Uploader
from slotwidget.classroom.worksheets.posed import PosedQuestion, each_part
from slotwidget.common.checks import items, whole
from slotwidget.common.errors import SlotError, located
from slotwidget.common.names import name_key
from slotwidget.common.wording import counted, listed, shown
from slotwidget.files import disk

NEWEST_FORMAT = 2
MOST_BYTES = disk.MEGABYTE
MOST_QUESTIONS = 100
MOST_ATTEMPTS = 20

_NOT_A_HAND_IN = "It is not a hand-in, or it is damaged. Ask for the file that Hand in downloads."


class Reply(NamedTuple):
    question: str  # the part's own words, as the student read them
    typed: str
    id: str  # its question's, or "" on a worksheet of format 1
    part: str  # the part's id, if it has one
    fingerprint: str  # of whatever decided its numbers


class HandIn(NamedTuple):
    title: str
    student: str
    attempt: int
    made: str  # in UTC, and written so that later times sort later
    replies: list[Reply]


class ReceivedHandIn(NamedTuple):
    file: str  # its name in messages
    path: PurePosixPath  # inside the download
    hand_in: HandIn
    uploader: Uploader | None


def check_attempt(attempt: object) -> int:
    return whole(attempt, "The attempt", 1, MOST_ATTEMPTS)


def new_hand_in(
    title: str, student: str, attempt: int, questions: Sequence[PosedQuestion], typed: Sequence[str]
) -> HandIn:
    """A hand-in made now, from what was typed for each part."""
    parts, answers = list(each_part(questions)), items(typed, "The typed answers", MOST_QUESTIONS)
    if len(answers) != len(parts):
        noun = "question" if all(part.label.isdecimal() for _, part in parts) else "part"
        raise SlotError(
            f"{title} has {counted(len(parts), noun)}, not {len(answers)}. "
            'Give an answer for each, or "" to leave one blank.'
        )
    replies = []
    for (question, part), answer in zip(parts, answers, strict=True):
        text = "" if answer is None else str(answer)
        if len(text) > LONGEST:
            raise SlotError(
                f"Answer {part.label}, {shown(text)}, has more than {LONGEST} characters."
            )
        replies.append(Reply(part.words, text, question.id, part.id, question.fingerprint))
    return HandIn(title, student, attempt, _utc_text(datetime.now(UTC)), replies)


def hand_in_file_name(hand_in: HandIn) -> str:
    """A name for a hand-in's file that is safe on any computer."""
    attempt = f"-attempt-{hand_in.attempt}" if hand_in.attempt > 1 else ""
    return f"{_slug(hand_in.title)}{attempt}-{_slug(hand_in.student)}.json"


def hand_in_to_json(hand_in: HandIn) -> str:
    fits_format_1 = hand_in.attempt == 1 and not any(x.id or x.part for x in hand_in.replies)
    keys = _format_1_keys(hand_in) if fits_format_1 else _format_2_keys(hand_in)
    # Plain ASCII comes through any mail program or editor unharmed.
    return json.dumps(keys, indent=2) + "\n"


def hand_in_from_text(text: str) -> HandIn:
    """The hand-in in a file of any name, since browsers, mail and students all rename things."""
    try:
        keys = json.loads(text)
    except (ValueError, RecursionError):
        raise SlotError(_NOT_A_HAND_IN) from None
    if not isinstance(keys, dict) or "worksheet" not in keys:
        raise SlotError(_NOT_A_HAND_IN)
    if disk.check_format(keys.get("format"), NEWEST_FORMAT) == 1:
        attempt, shared = 1, {"id": "", "part": "", "fingerprint": keys.get("fingerprint")}
    else:
        attempt, shared = check_attempt(keys.get("attempt")), {}
    match keys:
        case {"worksheet": str(title), "answers": list(answers)}:
            answers = items(answers, "Its list of answers", MOST_QUESTIONS)
            replies = [_read_reply(answer, shared) for answer in answers]
            student = student_name(keys.get("student", ""))
            made = _read_time(keys.get("made"))
            return HandIn(" ".join(title.split()), student, attempt, made, replies)
    raise SlotError(_NOT_A_HAND_IN)


def latest_hand_ins(
    places: object, check: Callable[[HandIn], None], problems: list[str], found: list[Path]
) -> list[ReceivedHandIn]:
    """Each student's last hand-in of those that `check` does not refuse, in order of name.

    Every file that is met on the disk is added to `found`.
    """
    by_name = defaultdict(list)
    for file in submitted_files(places, MOST_BYTES, problems, found=found):
        with collect_errors(problems), located(file.label):
            hand_in = hand_in_from_text(disk.decode(file.read()))
            check(hand_in)
            path = file.inner_path or PurePosixPath(Path(file.label).name)
            received = ReceivedHandIn(file.label, path, hand_in, file.uploader)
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


def _format_1_keys(hand_in: HandIn) -> dict[str, object]:
    return {
        "format": 1,
        "worksheet": hand_in.title,
        "fingerprint": hand_in.replies[0].fingerprint,
        "student": hand_in.student,
        "made": hand_in.made,
        "answers": [{"question": each.question, "typed": each.typed} for each in hand_in.replies],
    }


def _format_2_keys(hand_in: HandIn) -> dict[str, object]:
    return {
        "format": 2,
        "worksheet": hand_in.title,
        "student": hand_in.student,
        "attempt": hand_in.attempt,
        "made": hand_in.made,
        "answers": [reply._asdict() for reply in hand_in.replies],
    }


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


def _order_made(received: ReceivedHandIn) -> tuple[str, int, str]:
    """A sort key. A file's own time is lost in downloading, and Canvas adds -1 to a later name."""
    return received.hand_in.made, len(received.file), received.file


def _read_reply(keys: object, shared: dict[str, Any]) -> Reply:
    match keys | shared if isinstance(keys, dict) else None:
        case {
            "question": str(question),
            "typed": str() | int() | float() as typed,
            "id": str(question_id),
            "part": str(part_id),
            "fingerprint": str(fingerprint),
        }:
            return Reply(question, str(typed), question_id, part_id, fingerprint)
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
