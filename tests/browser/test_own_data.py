"""In real JupyterLab: upload a file, paste a table, run everything again, save and reopen."""

from playwright.sync_api import expect

expect.set_options(timeout=30_000)

NOTEBOOK = "27_your_own_data.ipynb"
ROWS = [f"學生{n};{n % 9},5;{'<b>' if n % 9 > 4 else '$5-$10'};{40 + n}" for n in range(30)]
FILE = "\r\n".join(["姓名;hours;band;mark", *ROWS])
PASTED = "size\trooms\tprice\n" + "\n".join(f"{30 + n}\t{n % 4}\t{n * 7.5}" for n in range(12))


def desk(lab):
    cell = lab.cell("desk = open_desk")
    return cell, cell.locator(".workbook-summary")


def test_upload_paste_rerun_and_reopen(lab, tmp_path):
    lab.open(NOTEBOOK)
    lab.run_all()
    cell, summary = desk(lab)
    expect(summary).to_contain_text("Using the penguins")

    (path := tmp_path / "成績.csv").write_bytes(FILE.encode("big5"))
    with lab.page.expect_file_chooser() as chooser:
        cell.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(path)
    expect(summary).to_contain_text("The file 成績.csv cannot be read")
    menus = cell.locator(".workbook-control")
    menus.filter(has_text="encoding").locator("select").select_option("Big5")
    expect(summary).to_contain_text("Target mark")
    menus.filter(has_text="target").locator("select").select_option("band")
    expect(summary).to_contain_text("Target band: text, 2 level(s): '$5-$10', '<b>'")
    cell.locator(".workbook-features input").first.uncheck()
    expect(summary).to_contain_text("Left out: ['姓名']")
    lab.page.screenshot(path=tmp_path / "uploaded.png")

    lab.run_all()
    expect(desk(lab)[1]).to_contain_text("Left out: ['姓名']")
    expect(lab.cell("worked.report(comparison)")).to_contain_text("predicted <b>")
    lab.page.screenshot(path=tmp_path / "report.png")

    cell, summary = desk(lab)
    cell.locator("textarea").fill(PASTED + "\n1\t2")
    expect(summary).to_contain_text("line 14 has 2 cell(s)")
    for _ in range(4):
        cell.locator("textarea").press("Backspace")
    expect(summary).to_contain_text("Target price")

    lab.save()
    lab.reopen()
    expect(desk(lab)[0]).to_contain_text("Run this cell to upload or paste")
    expect(lab.notebook).not_to_contain_text("model not found")
    lab.run_all()  # in a new kernel
    expect(lab.cell("worked.report(comparison)")).to_contain_text("To predict price")
    expect(lab.cell("GridSearchCV")).to_contain_text("with E_cv = ")
    cell, summary = desk(lab)
    expect(cell.locator("textarea")).to_have_value(PASTED)
    using = cell.locator(".workbook-control").filter(has_text="table in use").locator("select")
    using.select_option("the file 成績.csv")
    expect(summary).to_contain_text("Target band")
    using.select_option("the penguins")
    expect(summary).to_contain_text("Target species")
