from playwright.sync_api import expect


def test_ticked_members_go_on_to_be_combined(visit):
    page = visit("/choose?strategy=best-k&size=80")
    sentence, board = page.locator(".sw-say"), page.locator(".sw-mistakes")
    expect(sentence).to_contain_text("joins first")
    page.keyboard.press("ArrowRight")
    expect(board.get_by_role("checkbox", checked=True)).to_have_count(2)
    board.get_by_role("checkbox", checked=False).last.click()
    expect(sentence).to_contain_text("The vote of your 3")
    expect(board.get_by_role("checkbox", checked=True)).to_have_count(3)
    names = [
        name.removeprefix("✓") for name in board.get_by_role("checkbox", checked=True).all_text_contents()
    ]
    page.get_by_role("link", name="Combine these").click()
    expect(page.get_by_text("On their own, the 3 members")).to_be_visible()
    page.get_by_text("The rules' regions").click()
    page.get_by_role("button", name="The members").click()
    expect(page.locator(".sw-members tbody th")).to_have_text(names)


def test_a_click_on_a_pair_works_its_diversity(play):
    page = play("/choose?view=diversity")
    page.get_by_role("button", name="3. SVM (C = 1) and 4. KNN").click()
    expect(page.locator(".sw-say")).to_contain_text("SVM (C = 1) #3 and KNN (k = 5) #4")
    expect(page.locator(".sw-formula")).to_contain_text("Disagreement")
    page.locator(".sw-formula [data-link=d]").hover()
    expect(page.locator("td[data-lit]")).to_contain_text("d = ")
