from widgets.papers.pages import key, paper
from widgets.papers.questions import draw_questions
from widgets.practice.drills import drills_of

A4_TEXT_WIDTH = 658  # 174 mm, in CSS pixels


def test_nothing_is_wider_than_the_page_so_the_print_is_not_shrunk(browser):
    questions = draw_questions(1, questions=len(drills_of())) + draw_questions(3, [21], 6)
    with browser.new_page(viewport={"width": A4_TEXT_WIDTH, "height": 900}) as page:
        page.emulate_media(media="print")
        for write in (paper, key):
            page.set_content(write("paper 1", questions))
            assert page.evaluate("document.documentElement.scrollWidth") <= A4_TEXT_WIDTH
