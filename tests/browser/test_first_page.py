"""The first page, and the terminal beside it."""

from playwright.sync_api import expect

from workbook.cli import main


def test_a_paper_is_downloaded_opens_and_prints(lab, tmp_path):
    lab.open("00_start_here.ipynb")
    lab.run_all()
    cell = lab.cell("practice_paper(")
    cell.get_by_role("button", name="Make the paper").click()
    with lab.page.expect_download() as download:
        cell.get_by_role("link", name="Download paper 1").click()
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)

    main(["exam", "--seed", "1", "--out", str(tmp_path / "same"), "--lectures", "17-21"])
    assert saved.read_bytes() == (tmp_path / "same" / "paper-1.html").read_bytes()
    lab.page.goto(saved.as_uri())
    expect(lab.page.locator("h1")).to_contain_text("paper 1")
    assert lab.page.pdf().startswith(b"%PDF")


def test_the_terminal_starts_in_the_folder_and_has_the_command(lab):
    lab.open("00_start_here.ipynb")
    lab.command("terminal:create-new")
    lab.page.locator(".jp-Terminal").click()
    lab.page.wait_for_timeout(1000)
    lab.page.keyboard.type("workbook exam --seed 1 --out papers --lectures 2\n")
    for _ in range(600):
        if (lab.server.folder / "papers" / "key-1.html").exists():
            break
        lab.page.wait_for_timeout(100)
    assert (lab.server.folder / "papers" / "paper-1.html").exists()
