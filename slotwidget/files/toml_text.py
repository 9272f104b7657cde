"""Reading the TOML of machine files and worksheets, as people type it."""

import re
import tomllib
from decimal import Decimal
from typing import Any

from slotwidget.common.errors import SlotError


def parse_toml(text: str, *, if_json: str) -> dict[str, Any]:
    """The keys in TOML text, with exact decimals. `if_json` is the refusal of a JSON file."""
    # Text copied from a web page or a word processor has no-break spaces.
    text = text.lstrip("\ufeff").replace("\u00a0", " ")
    if text.lstrip().startswith("{"):
        raise SlotError(if_json)
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except RecursionError:
        raise SlotError("It is not valid TOML: it is nested too deeply.") from None
    except (ValueError, ArithmeticError) as error:
        raise SlotError(f"It is not valid TOML: {error}. {_advice(text, str(error))}") from None


def _advice(text: str, complaint: str) -> str:
    """The likeliest remedy, going by the line that the parser stopped at."""
    place = re.search(r"at line (\d+)", complaint)
    line = text.split("\n")[int(place[1]) - 1].strip() if place else ""
    if re.search("= *[“”„‘]", text):
        return 'Change the curly quotation marks around its values to straight ones: ".'
    if line.startswith("```"):
        return "Delete the lines that begin with ```."
    if "\\" in complaint or "hex value" in complaint:
        return "Put text that has a backslash in single quotation marks: '$A \\cap B$'."
    if re.match(r"\w+ *= *'(?!'')[^']*'.*'$", line):
        return "Put text that has a ' in it between three at each end: '''$P(A')$'''."
    if re.match(r'\w+ *= *"(?!"")[^"]*".*"$', line):
        return 'Put text that has a " in it between single quotation marks.'
    if re.match(r"\w+ *= *\{[^}]*$", line):
        return "Keep all that is between { and } on one line."
    if re.search(r"^\w+ *:|[{,] *\w+ *:", line) and "Expected '='" in complaint:
        return "Write = after a key, in place of the colon."
    if line.startswith("[") and re.search("twice|overwrite", complaint):
        return "A heading that comes more than once has double brackets each time, as [[this]]."
    return "Text goes in quotation marks, and true and false in small letters."
