"""The course, as a learner meets it."""

from playwright.sync_api import expect

from benchmarks.harness import settle


def test_progress_outlives_a_reload_and_a_subject_is_found_as_it_is_typed(visit):
    page = visit("/check?unit=pruning")
    page.get_by_role("button", name="Either").click()
    expect(page.get_by_text("1 of 4 done")).to_be_visible()
    page.wait_for_function("localStorage['splitwood.progress']?.includes('pruning/purer')")
    page.get_by_role("link", name="Back to the unit").click()
    expect(page.get_by_text("You will be able to")).to_be_visible()
    page.reload()
    expect(page.get_by_text("1 done.")).to_be_visible()
    page.get_by_role("button", name="Course", exact=True).click()
    page.get_by_role("menuitem", name="The course and its index").click()
    expect(page.get_by_role("link", name="Continue: unit 3")).to_be_visible()
    settle(page)
    page.get_by_label("Find a subject").press_sequentially("OOB")
    expect(page.locator(".sw-index li:visible")).to_have_text(["Out-of-bag error"])
