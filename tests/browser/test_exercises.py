"""The exam's versions of the ensemble lessons."""

import re

from playwright.sync_api import expect


def test_a_pick_survives_the_change_that_it_makes_to_the_form(visit):
    page = visit("/boosting?view=pick&data=stump_choice")
    page.get_by_role("button", name="x2 ≤ 3.5").click()
    expect(page.locator(".sw-say")).to_contain_text("Your stump has ε = 0.3,")
    expect(page).to_have_url(re.compile("stumps=2(:|%3A)3.5"))


def test_samples_come_from_a_file(visit):
    page = visit("/bagging?view=out-of-bag")
    file = {"name": "samples.txt", "mimeType": "text/plain", "buffer": b"1 2 3\r\n4,5,5\r\n"}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.locator(".sw-say")).to_contain_text("Member 1 never drew 11 rows")
