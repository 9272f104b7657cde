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
        if re.search("= *[“”„‘]", text):
            advice = 'Change the curly quotation marks around its values to straight ones: ".'
        elif "\\" in str(error) or "hex value" in str(error):
            advice = "Put text that has a backslash in single quotation marks: '$A \\cap B$'."
        else:
            advice = "Text goes in quotation marks, and true and false in small letters."
        raise SlotError(f"It is not valid TOML: {error}. {advice}") from None
