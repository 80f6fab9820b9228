"""Tables out, in the format of the file's extension."""

import io
import re
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import IO, Any

import pandas as pd

from compound_finder.core.atomic import PathLike
from compound_finder.core.errors import CompoundFinderError, OptionError, import_extra
from compound_finder.files.destination import Destination
from compound_finder.files.own_outputs import SHEET_NAME

_FORMULA_STARTS = ("=", "+", "-", "@")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_EXCEL_ROWS = 1_048_575
_EXCEL_WIDTHS = {
    "compound": 32,
    "structure": 34,
    "forms": 34,
    "note": 30,
    "definition": 40,
    "subject": 16,
    "source": 30,
    "example": 90,
    "left": 50,
}
_DECIMALS = 4
_NO_DATE = datetime(1980, 1, 1)  # so that equal tables give equal files


def xml_safe(text: str) -> str:
    return _NOT_XML.sub(" ", text)


def unguarded(cell: str) -> str:
    """A cell without the apostrophe that keeps a spreadsheet from running it."""
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA_STARTS) else cell


def _guarded(frame: pd.DataFrame) -> pd.DataFrame:
    def guard(cell: Any) -> Any:
        return "'" + cell if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS) else cell

    text_columns = [name for name in frame if not pd.api.types.is_numeric_dtype(frame[name])]
    guarded = frame.copy(deep=False)
    for name in text_columns:
        guarded[name] = pd.Series(map(guard, frame[name]), frame.index, object)
    return guarded.rename(columns=guard)  # a heading may be the user's too


def write_tsv(frame: pd.DataFrame, file: IO[bytes]) -> None:
    frame.round(_DECIMALS).to_csv(file, sep="\t", index=False, lineterminator="\n", encoding="utf-8")


def _write_tsv_file(frame: pd.DataFrame, file: IO[bytes]) -> None:
    write_tsv(_guarded(frame), file)


def _write_csv(frame: pd.DataFrame, file: IO[bytes]) -> None:
    # Excel takes a CSV for UTF-8 only if it has a byte order mark.
    _guarded(frame).round(_DECIMALS).to_csv(file, index=False, lineterminator="\r\n", encoding="utf-8-sig")


def _write_jsonl(frame: pd.DataFrame, file: IO[bytes]) -> None:
    if len(frame):
        frame.to_json(file, orient="records", lines=True, double_precision=_DECIMALS)


def _write_parquet(frame: pd.DataFrame, file: IO[bytes]) -> None:
    frame.to_parquet(file, index=False)


def _write_excel(frame: pd.DataFrame, file: IO[bytes]) -> None:
    from xlsxwriter import Workbook

    if len(frame) > _EXCEL_ROWS:
        raise CompoundFinderError(f"{len(frame):,} rows are more than Excel holds: write .tsv, or use `top`")
    whole = io.BytesIO()  # so that a full disk fails in one place
    with Workbook(whole, {"in_memory": True}) as book:
        book.set_properties({"created": _NO_DATE})
        sheet = book.add_worksheet(SHEET_NAME)
        bold = book.add_format({"bold": True})
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(frame), len(frame.columns) - 1)
        for column, (name, values) in enumerate(frame.round(_DECIMALS).items()):
            sheet.set_column(column, column, _EXCEL_WIDTHS.get(name.split("_")[0], len(name) + 5))
            sheet.write_string(0, column, xml_safe(name), bold)
            if name == "verdict":
                choices = {"validate": "list", "source": ["yes", "no", "unsure"], "show_error": False}
                sheet.data_validation(1, column, len(frame), column, choices)
            for row, value in enumerate(values.tolist(), 1):
                if isinstance(value, str):
                    sheet.write_string(row, column, xml_safe(value))  # never a formula
                elif not pd.isna(value):
                    sheet.write_number(row, column, value)
    file.write(whole.getvalue())


_WRITERS: dict[str, Callable[[pd.DataFrame, IO[bytes]], None]] = {
    ".tsv": _write_tsv_file,
    ".txt": _write_tsv_file,
    "": _write_tsv_file,
    ".csv": _write_csv,
    ".xlsx": _write_excel,
    ".jsonl": _write_jsonl,
    ".parquet": _write_parquet,
}


def check_table_format(path: PathLike) -> None:
    suffix = Path(path).suffix.lower()
    if suffix not in _WRITERS:
        raise OptionError(f"cannot write a table to {path}: use .tsv, .csv, .xlsx, .jsonl or .parquet")
    if suffix == ".parquet":
        import_extra("pyarrow", extra="parquet")


def write_table(frame: pd.DataFrame, destination: Destination) -> None:
    check_table_format(destination.path)
    with destination.open() as file:
        _WRITERS[destination.suffix](frame, file)
