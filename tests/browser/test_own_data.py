"""In real JupyterLab: upload a file, break it, correct it, paste a table, save and reopen."""

import pytest
from playwright.sync_api import expect

expect.set_options(timeout=60_000)

NOTEBOOK = "27_your_own_data.ipynb"
ROWS = [f"甲{n % 3};{n % 9},5;{'<b>' if n % 9 > 4 else '$5-$10'};{40 + n}" for n in range(30)]
FILE = "\r\n".join(["班級;hours;band;mark", *ROWS])
PASTED = "size\trooms\tprice\n" + "\n".join(f"{30 + n * n}\t{n % 4}\t{n * 75}" for n in range(12))


@pytest.fixture(autouse=True)
def no_table_yet(server):
    (server.folder / "my_table.json").unlink(missing_ok=True)


def desk(lab):
    return lab.cell("desk = open_desk")


def menu(lab, label):
    return desk(lab).locator(".workbook-control").filter(has_text=label).locator("select").first


def upload(lab, path, content):
    path.write_bytes(content)
    with lab.page.expect_file_chooser() as chooser:
        desk(lab).get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(path)


def test_upload_break_correct_paste_save_and_reopen(lab, tmp_path):
    lab.open(NOTEBOOK)
    lab.run_all()
    expect(desk(lab)).to_contain_text("Using the penguins")

    upload(lab, path := tmp_path / "成績.csv", FILE.encode("big5"))
    expect(desk(lab)).to_contain_text("The file 成績.csv cannot be read")
    menu(lab, "encoding").select_option("Big5 (cp950)")
    expect(desk(lab)).to_contain_text("Target: mark")
    menu(lab, "target").select_option("band")
    expect(desk(lab)).to_contain_text("Target: band (categorical: $5-$10, <b>)")
    desk(lab).locator(".workbook-features input").first.uncheck()
    expect(desk(lab)).to_contain_text("30 rows and 2 features")

    upload(lab, path, f"{FILE}\r\n1;2".encode("big5"))
    expect(desk(lab)).to_contain_text("line 32")
    lab.page.screenshot(path=tmp_path / "broken.png")
    lab.run_all()
    for below in ("worked.report(comparison)", "explore.complexity"):
        expect(lab.cell(below)).to_contain_text("成績.csv cannot be read")
    upload(lab, path, f"{FILE}\r\n{ROWS[0]}".encode("big5"))
    expect(desk(lab)).to_contain_text("31 rows and 2 features")
    lab.page.screenshot(path=tmp_path / "uploaded.png")
    lab.run_all()
    expect(lab.cell("worked.report(comparison)")).to_contain_text("predicted <b>")

    box = desk(lab).locator("textarea")
    box.fill(PASTED + "\n1\t2")
    expect(desk(lab)).to_contain_text("line 14")
    for _ in range(4):
        box.press("Backspace")
    expect(desk(lab)).to_contain_text("Choose classes or numbers")
    lab.page.screenshot(path=tmp_path / "undecided.png")
    menu(lab, "task").select_option("numbers")
    expect(desk(lab)).to_contain_text("treated as numbers")

    lab.save()
    lab.reopen()
    expect(desk(lab)).to_contain_text("Run this cell to upload or paste")
    expect(desk(lab)).to_contain_text("Using the pasted table")
    expect(lab.notebook).not_to_contain_text("model not found")
    lab.page.screenshot(path=tmp_path / "reopened.png")
    lab.run_all()  # in a new kernel
    expect(lab.cell("worked.report(race)")).to_contain_text("To predict price")
    lab.cell("GridSearchCV").locator(".cm-line").first.click()
    for key in ("ControlOrMeta+End", "ControlOrMeta+/", "ControlOrMeta+Enter"):  # remove the #, run
        lab.page.keyboard.press(key)
    expect(lab.cell("GridSearchCV")).to_contain_text("} with E_cv = ")
    expect(desk(lab).locator("textarea")).to_have_value(PASTED)
    menu(lab, "table in use").select_option("the file 成績.csv")
    expect(desk(lab)).to_contain_text("Target: band")
    lab.shut_down_kernel()


def test_more_than_one_message_can_hold_loads_and_past_the_limit_is_refused(lab, tmp_path):
    lab.open(NOTEBOOK)
    lab.run_all()
    rows = "".join(f"{n % 7},{'words ' * 200}{n % 2}\n" for n in range(10_000))
    assert len(rows) > 12_000_000
    upload(lab, tmp_path / "large.csv", f"day,y\n{rows}".encode())
    expect(desk(lab)).to_contain_text("Read 10,000 rows")
    upload(lab, tmp_path / "huge.csv", bytes(100_000_001))
    expect(desk(lab)).to_contain_text("over the limit of 100 MB")
    upload(lab, tmp_path / "small.csv", b"a,y\n7,u\n2,v")
    expect(desk(lab)).to_contain_text("Read 2 rows")
    expect(desk(lab)).not_to_contain_text("over the limit")
