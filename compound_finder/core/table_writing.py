"""Tables out, in the format of the file's extension."""

import io
import re
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

import pandas as pd

from compound_finder.core.errors import CompoundFinderError, import_extra
from compound_finder.core.files import PathLike, atomic_write

_FORMULA_STARTS = ("=", "+", "-", "@")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_EXCEL_ROWS = 1_048_575
_EXCEL_WIDTHS = {"compound": 32, "structure": 34, "forms": 34, "note": 30, "example": 90, "left": 50}
_DECIMALS = 4


def xml_safe(text: str) -> str:
    return _NOT_XML.sub(" ", text)


def unguarded(cell: str) -> str:
    """A cell without the apostrophe that keeps a spreadsheet from running it."""
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA_STARTS) else cell


def _guarded(frame: pd.DataFrame) -> pd.DataFrame:
    def guard(cell: Any) -> Any:
        return "'" + cell if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS) else cell

    text_columns = [name for name in frame if not pd.api.types.is_numeric_dtype(frame[name])]
    return frame.assign(**{str(name): frame[name].map(guard) for name in text_columns})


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
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    if len(frame) > _EXCEL_ROWS:
        raise CompoundFinderError(f"{len(frame):,} rows are more than Excel holds: write .tsv, or use --top")
    book = Workbook(write_only=True)
    sheet = book.create_sheet("compound-finder")
    letters = {name: get_column_letter(number) for number, name in enumerate(frame.columns, 1)}
    for name, letter in letters.items():
        sheet.column_dimensions[letter].width = _EXCEL_WIDTHS.get(name.split("_")[0], len(name) + 5)
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(letters))}{len(frame) + 1}"
    if "verdict" in letters:
        choices = DataValidation(type="list", formula1='"yes,no,unsure"', allow_blank=True)
        choices.add(f"{letters['verdict']}2:{letters['verdict']}{len(frame) + 2}")
        sheet.data_validations.append(choices)

    def cell(value: Any) -> Any:
        if not isinstance(value, str):
            return None if pd.isna(value) else value
        text = WriteOnlyCell(sheet, xml_safe(value) or None)
        text.data_type = "s"  # never a formula
        return text

    for row in [tuple(frame.columns), *frame.round(_DECIMALS).itertuples(index=False)]:
        sheet.append(list(map(cell, row)))
    # Through memory, since a half-written zip complains again when it is collected.
    whole = io.BytesIO()
    book.save(whole)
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
        raise CompoundFinderError(f"cannot write a table to {path}: use .tsv, .csv, .xlsx, .jsonl or .parquet")
    if suffix == ".parquet":
        import_extra("pyarrow", extra="parquet")


def write_table(frame: pd.DataFrame, path: PathLike) -> None:
    check_table_format(path)
    with atomic_write(path) as file:
        _WRITERS[Path(path).suffix.lower()](frame, file)
