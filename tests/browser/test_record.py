"""A student practises, runs everything again, and comes back another day."""

from playwright.sync_api import expect

from widgets.record.log import Record


def test_what_was_practised_is_on_the_first_page_the_next_day(lab):
    record = Record(lab.server.folder)
    lab.open("02_perceptron.ipynb")
    lab.run_all()
    assert not (lab.server.folder / "record").exists()

    exercise = lab.cell("one_update")
    exercise.get_by_role("button", name="Hint 1").click()
    expect(exercise).to_contain_text("Put x₀ = 1 in front")
    exercise.locator(".cm-content").fill("practice.one_update.check([0, -1, -3])")
    lab.page.keyboard.press("ControlOrMeta+Enter")
    expect(exercise).to_contain_text("Correct.")
    lab.cell("pla-mistakes").get_by_role("button", name="It always lowers").click()
    questions = lab.cell("practice.questions")
    questions.get_by_role("button", name="It doubles").click()
    expect(questions).to_contain_text("N appears nowhere")
    drill = lab.cell("pla_drill")
    drill.get_by_role("button", name="New problem").click()
    expect(drill.locator("input[type=number]")).not_to_have_value("1")
    number = drill.locator("input[type=number]").input_value()
    drill.locator("input[type=text]").first.fill("4")
    drill.locator("input[type=text]").first.press("Enter")
    expect(drill.locator(".workbook-feedback")).to_contain_text("✗")
    noted = record.events()
    assert [event.outcome for event in noted] == ["hint", "right", "wrong", "wrong", "wrong"]

    lab.save()
    lab.reopen()
    lab.run_all()
    drill = lab.cell("pla_drill")
    expect(drill.locator("input[type=number]")).to_have_value(number)
    expect(drill.locator("input[type=text]").first).to_have_value("4")
    assert record.events() == noted

    lab.open("00_start_here.ipynb")
    lab.run_all()
    revising = lab.cell("revise_today(")
    revising.get_by_role("button", name="Start").click()
    expect(revising).to_contain_text("from lecture 2")
    progress = lab.cell("my_progress(")
    expect(progress).to_contain_text("△ shaky")
    progress.get_by_role("link", name="2. The perceptron").first.click()
    lab.wait_for_kernel("02_perceptron.ipynb")
