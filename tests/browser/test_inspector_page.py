from playwright.sync_api import expect

import slotwidget as sw
from tests.browser.controls import button, press, saved, when_ready

KEY = sw.answer_key("classic", ["Student 1"], "a secret")


def test_a_page_keeps_a_practice_verdict_and_saves_a_teachers_game(
    web, page, serious_faults, tmp_path
):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(web.publish(sw.InspectorWidget()))
    widget = when_ready(page)
    press(widget, "Pull", "Pull to 60")
    expect(widget.get_by_text("60 of 600 pulls")).to_be_visible()
    press(widget, "Test my pulls")
    expect(widget.get_by_role("img", name="10 expected")).to_be_visible()
    press(widget, "Fair")
    expect(widget.locator(".outcome")).to_contain_text("This machine is")
    outcome = widget.locator(".outcome").text_content()
    press(widget, "Pull to 600")
    expect(widget.get_by_text("Out of date: you have now made 600 pulls")).to_be_visible()
    assert serious_faults() == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.wait_for_function("() => Object.values(sessionStorage).some((x) => x.includes('600]'))")
    page.reload()
    widget = when_ready(page)
    expect(widget.locator(".outcome")).to_have_text(outcome)
    expect(widget.get_by_text("600 of 600 pulls")).to_be_visible()

    widget.get_by_label("Teacher's code").fill(KEY["code"][0].lower())
    page.keyboard.press("Enter")
    expect(widget.get_by_text("Mystery NJMSV-BHXJN")).to_be_visible()
    press(widget, "Pull to 600")
    expect(widget.get_by_text("600 of 600 pulls")).to_be_visible()
    press(widget, "Test my pulls")
    button(widget, "Rigged").click()
    expect(widget.locator(".outcome")).to_contain_text("Your teacher has the truth")
    file = saved(page, widget, "Save game", tmp_path)
    marked = sw.mark(KEY, {"Student 1": "rigged"}, evidence=[file])
    assert marked["tested"][0] == 600
    shown = float(widget.locator(".p-value dd").inner_text())
    assert abs(shown / marked["p_value"][0] - 1) < 0.05
