"""An explorer with two views, and one that outlives its kernel."""

from playwright.sync_api import expect


def test_two_views_agree_and_say_so_when_the_kernel_stops_mid_drag(notebook):
    page = notebook.page
    notebook.run("import bayes_widgets as bw; e = bw.explore(); display(e.view, e.view)")
    first, second = (page.locator(".bayes-picture").nth(i) for i in range(2))
    second.locator(".bayes-handle").first.wait_for()
    before = second.locator(".bayes-number").first.text_content()
    first.locator(".bayes-handle").first.hover()
    page.mouse.down()
    box = first.locator(".bayes-area").first.bounding_box()
    page.mouse.move(box["x"] + 50, box["y"] + 50)
    expect(second.locator(".bayes-number").first).not_to_have_text(before, timeout=60_000)
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    page.mouse.move(box["x"] + 90, box["y"] + 90)
    page.mouse.up()
    expect(first).to_contain_text("Run its cell again", timeout=60_000)
    assert not notebook.errors
