"""Read .xlsx, Markdown, ARFF and LIBSVM tables. Each is recognised by its content."""

import csv
import io
import re
from itertools import islice

from mlcore.inputs import Data, one_of
from mlcore.tables.cells import Cells
from mlcore.tables.files import MAX_BYTES, limit

RULE = r"[ |:]*-[ :-]*\|[ |:-]*\n"  # under a Markdown header
SIGNS = {  # how each format begins
    "ARFF": r"(?i)\s*@relation",
    "LIBSVM": r"\s*([-+.\d]+\s+)+(\d+|qid):[-+.\d]",
    "Markdown": rf"(.*\n)+{RULE}",
    "MovieLens": r"\w+::.*::",
}
QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""


def xlsx_lines(content: Data, sheet: str | None) -> list[str]:
    """One sheet as tab-separated lines, numbered as its rows are."""
    from zipfile import BadZipFile, ZipFile

    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with ZipFile(io.BytesIO(content)) as parts:
            limit(sum(part.file_size for part in parts.filelist), 3 * MAX_BYTES, "unpacked bytes")
            starts = b"".join(parts.open(part).read(2000) for part in parts.filelist)
        for letters, height in re.findall(rb'dimension ref="\w+:([A-Z]+)(\d+)"', starts):
            width = sum((letter - 64) * 26**k for k, letter in enumerate(reversed(letters)))
            limit(width * int(height), unit="cells, counting empty ones")
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        every = [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
        sheets = {s.name: s for s in every if s.height}
    except (BadZipFile, CalamineError, RuntimeError) as error:
        raise ValueError(
            f"this is no readable .xlsx file ({error}); unzip or save it again"
        ) from None
    if not sheets:
        return []
    first, *others = sheets
    if sheet is None and others:
        raise ValueError(f"the sheets are {list(sheets)}; choose one, as in: pass sheet={first!r}")
    one_of("sheet", sheet or first, sheets)
    chosen = sheets[sheet or first]
    text = io.StringIO()
    csv.writer(text, delimiter="\t").writerows(
        [f"{cell:.15g}" if isinstance(cell, float) else " ".join(str(cell).split()) for cell in row]
        for row in chosen.to_python()
    )
    return ["\n"] * (chosen.start or [0])[0] + text.getvalue().splitlines(keepends=True)


def markdown_line(line: str) -> str:
    """One line of a Markdown table, with tabs between its cells."""
    line = "" if re.fullmatch(RULE, line) else line
    inside = re.sub(r"^\||(?<!\\)\|$", "", " ".join(line.split()))
    return re.sub(r"(?<!\\)\|", "\t", inside).replace("\\|", "|") + "\n"


def format_of(lines: list[str]) -> str:
    start = "".join(islice((line for line in lines if line.strip()[:1] not in "%#"), 20))
    return next((name for name, sign in SIGNS.items() if re.match(sign, start)), "")


def _unquoted(cell: str) -> str:
    return re.sub(r"\\(.)", r"\1", cell[1:-1]) if re.fullmatch(QUOTED, cell) else cell


def arff_columns(lines: list[str]) -> list[Cells]:
    """Columns with the declared names and kinds. ? is missing, and % begins a comment."""
    attribute = re.compile(rf"(?i)\s*@attribute\s+({QUOTED}|[^\s{{]+)\s*(\S+)")
    value = re.compile(rf"{QUOTED}|%.*|[^,\s%]+")
    declared, rows = [], {}
    for n, line in enumerate(lines, 1):
        if found := attribute.match(line):
            is_numeric = found[2].lower() in ("numeric", "real", "integer")
            declared.append((_unquoted(found[1]), "number" if is_numeric else "text"))
        elif (cells := [c for c in value.findall(line) if c[0] != "%"]) and cells[0][0] != "@":
            if len(cells) != len(declared) or cells[0][0] == "{":
                raise ValueError(
                    f"line {n} needs one value for each of the {len(declared)} attributes; put "
                    "text with spaces in quotation marks, and save sparse ARFF as ordinary ARFF"
                )
            rows[n] = ["" if cell == "?" else _unquoted(cell) for cell in cells]
    if not rows:
        raise ValueError("the ARFF file has no rows; they need to follow the line @data")
    columns, numbers = zip(declared, zip(*rows.values(), strict=True), strict=True), list(rows)
    return [Cells(name, cells, numbers, kind) for (name, kind), cells in columns]


def libsvm_columns(lines: list[str]) -> list[Cells]:
    """Each line is `label index:value index:value ...`, and an index that is left out means 0."""
    from sklearn.datasets import load_svmlight_file

    limit(sum(line.count(":") for line in lines))
    try:
        X, y = load_svmlight_file(io.BytesIO("".join(lines).encode()))
    except (ValueError, OverflowError) as error:
        raise ValueError(
            f"each line of a LIBSVM file needs the form 1 1:0.5 2:3 ({error}); correct it, or "
            "pass separator=' ' if this is an ordinary table"
        ) from None
    limit(X.shape[0] * X.shape[1])
    limit(X.shape[1], 100_000, "columns")
    numbers = [n for n, line in enumerate(lines, 1) if line.partition("#")[0].strip()]
    columns = {f"x{j + 1}": x for j, x in enumerate(X.toarray().T)} | {"y": y}
    return [
        Cells(name, list(map(str, x.tolist())), numbers, "number") for name, x in columns.items()
    ]
