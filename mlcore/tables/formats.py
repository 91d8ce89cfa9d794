"""Get the lines of a path, an open file or pasted text. A format is recognised by its content."""

import csv
import io
import os
import re
from itertools import islice

from mlcore.inputs import Data, one_of
from mlcore.limits import check_size
from mlcore.tables.cells import Cells

MAX_BYTES = 100_000_000
# In "C:\new\table.csv", Python turns \n into a line break and \t into a tab.
BROKEN_PATH = r"(?i)(?=.*[\0-\x1f])[^,;|\n]+(\n[^,;|\n]+){0,2}\.(csv|tsv|txt|data?|xlsx?|arff)"
RULE = r"[ |:]*-[ :-]*\|[ |:-]*\n"  # under a Markdown header
SIGNS = {  # how each format begins
    "ARFF": r"(?i)\s*@relation",
    "LIBSVM": r"\s*([-+.\d]+\s+)+(\d+|qid):[-+.\d]",
    "Markdown": rf"(.*\n)+{RULE}",
    "MovieLens": r"\w+::.*::",
}
QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""


def limit(cells: int, most: int = 5_000_000) -> None:
    check_size("the number of cells in the table", cells, most, "read a part of it")


def content_of(source: Data) -> str | bytes:
    """Pasted text as it is, or else a file's bytes. One line of text is always a path."""
    if isinstance(source, str) and len(source) < 300 and re.fullmatch(BROKEN_PATH, source):
        raise ValueError(
            f"Python has read a backslash in the path {source!r} as a special character; "
            'write / for each backslash, or put r before the path, as in r"C:\\new\\table.csv"'
        )
    if one_line := isinstance(source, str) and len(source.strip().splitlines()) == 1:
        source = source.strip().strip('"')  # Windows copies a path with quotation marks
    if one_line or isinstance(source, os.PathLike):
        path = os.path.expanduser(source)
        if not os.path.isfile(path):
            raise ValueError(
                f"there is no file {path!r:.200} (the current folder is {os.getcwd()}); "
                "give the path of a file, or paste a table of at least two lines"
            )
        check_size("the number of bytes", os.path.getsize(path), MAX_BYTES)
        with open(path, "rb") as file:
            source = file.read()
    elif hasattr(source, "read"):
        source = source.read(MAX_BYTES + 1)
    if not isinstance(source, str | bytes | bytearray | memoryview):
        raise ValueError("source needs to be a path, text or bytes; Table.of takes other data")
    check_size("the number of bytes", len(source), MAX_BYTES)
    return source if isinstance(source, str) else bytes(source)


def lines_of(content: str | bytes, encoding: str) -> list[str]:
    advice = (
        "save it as CSV UTF-8 or .xlsx, or pass encoding='cp950' (Traditional Chinese), "
        "encoding='cp1252' (Western European) or encoding='utf-16'"
    )
    try:
        text = content if isinstance(content, str) else content.decode(encoding)
    except (UnicodeError, LookupError) as error:
        raise ValueError(f"the file cannot be read as {encoding} ({error}); {advice}") from None
    if "\0" in text:
        raise ValueError(f"the file has zero bytes in it, so it is not {encoding} text; {advice}")
    limit(max(map(text.count, "\n\r\t|;,")))
    text = re.sub(r"(?m)^ *```\w*(?=\r?$)", "", text)  # the fence round a table pasted from notes
    return io.StringIO(text.removeprefix("\ufeff") + "\n", newline=None).readlines()


def xlsx_lines(content: Data, sheet: str | None) -> list[str]:
    """One sheet as tab-separated lines, numbered as its rows are."""
    from zipfile import BadZipFile, ZipFile

    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with ZipFile(io.BytesIO(content)) as parts:
            check_size("the unpacked size", sum(p.file_size for p in parts.filelist), 3 * MAX_BYTES)
            starts = b"".join(parts.open(part).read(2000) for part in parts.filelist)
        for letters, height in re.findall(rb'dimension ref="\w+:([A-Z]+)(\d+)"', starts):
            width = sum((letter - 64) * 26**k for k, letter in enumerate(reversed(letters)))
            limit(width * int(height))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        every = [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
        sheets = {s.name: s for s in every if s.height}
    except (BadZipFile, CalamineError, RuntimeError) as error:
        raise ValueError(f"this is no readable .xlsx file ({error}); save it again") from None
    if not sheets:
        return []
    first, *others = sheets
    if sheet is None and others:
        raise ValueError(f"the sheets are {list(sheets)}; choose one, as in: pass sheet={first!r}")
    one_of("sheet", sheet or first, sheets)
    chosen, text = sheets[sheet or first], io.StringIO()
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
    check_size("the number of columns", X.shape[1], 100_000)
    numbers = [n for n, line in enumerate(lines, 1) if line.partition("#")[0].strip()]
    columns = {f"x{j + 1}": x for j, x in enumerate(X.toarray().T)} | {"y": y}
    return [Cells(name, x.astype(str).tolist(), numbers, "number") for name, x in columns.items()]
