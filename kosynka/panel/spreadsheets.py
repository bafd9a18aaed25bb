"""CSV that Excel opens with a double click, and in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from functools import lru_cache

from django.http import StreamingHttpResponse
from django.utils import formats

_CHUNK = 64 * 1024
_MONTHS = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    "|oct(ober)?|nov(ember)?|dec(ember)?"
    "|(янв|фев|мар|апр|ма|июн|июл|авг|сен|окт|ноя|дек)(ар|рал|т|ел|уст|тябр|бр|абр)?[аяйь]?"
)
_FORMULA = "[-+=@＋－＝＠]"
# With other regional settings Excel splits at the other separator, even inside quotes. So text
# after a comma or a semicolon can become a cell of its own, and must not start a formula either.
_INNER_FORMULA = re.compile(rf'(?<=[,;\t\r\n])(?=[\s"]*{_FORMULA})')
_CONVERTED_BY_EXCEL = re.compile(
    rf"""
      [\t\r\n].* | \s*{_FORMULA}.* | \#.*[!?a]                    # a formula, or an error: #N/A
    | (?=.*\d) ([\W\d] | (?<=\d)e(?=[-+]?\d) | [ap]m?$ | р\.$)*   # 007, 1e5, 1/2, 50%, 5 pm
    | (?=.*\d) [\W\d]* ({_MONTHS}) [\W\d]*                        # a date: march1, 1 мая
    | true | false | истина | ложь
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


def csv_response(
    name: str, columns: Sequence[str], rows: Iterable[Iterable[object]]
) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        _chunks(columns, rows, formats.get_format("DECIMAL_SEPARATOR")),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}.csv"'},
    )


def cell(value: object, decimal_sign: str = ".") -> object:
    if value is None or type(value) is int:  # most cells
        return value
    if isinstance(value, str):
        return _as_text(value)
    if isinstance(value, float):
        return f"{value:.4f}".replace(".", decimal_sign)
    if isinstance(value, datetime):
        return value.astimezone(UTC).isoformat(" ", "seconds").removesuffix("+00:00")
    return int(value) if isinstance(value, bool) else value


@lru_cache(maxsize=1024)
def _as_text(value: str) -> str:
    text = _INNER_FORMULA.sub("'", value)
    return f"'{text}" if _CONVERTED_BY_EXCEL.fullmatch(value) else text


def _chunks(
    columns: Sequence[str], rows: Iterable[Iterable[object]], decimal_sign: str
) -> Iterator[str]:
    text = io.StringIO()
    text.write("\ufeff")  # without it, Excel reads UTF-8 in the system's code page
    # Where a comma is the decimal sign, as in Russian, Excel splits cells at semicolons.
    writer = csv.writer(text, delimiter=";" if decimal_sign == "," else ",")
    writer.writerow(columns)
    for row in rows:
        writer.writerow([cell(value, decimal_sign) for value in row])
        if text.tell() > _CHUNK:
            yield text.getvalue()
            text.seek(0)
            text.truncate()
    yield text.getvalue()
