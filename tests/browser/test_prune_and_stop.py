import re

from playwright.sync_api import expect


def node(page, index):
    return page.locator(f'.sw-tree-panel [data-node="{index}"]')


def test_a_subtree_folds_and_its_rows_light_up(play):
    page = play("/prune?data=heart_disease", moves=True)
    page.set_viewport_size({"width": 1920, "height": 1080})
    expect(page.locator(".sw-tree-panel .badge")).to_have_count(27)
    page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.folded = 0;
        SVGGElement.prototype.animate = function (...all) {
            folded += all[0] ? this.children.length : 0;
            return animate.apply(this, all);
        };
    }""")
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".sw-tree-panel .node")).to_have_count(27)
    assert page.evaluate("folded") == 28
    page.locator('math [data-link="mended"]').hover()
    expect(page.locator(".sw-judges [data-lit]")).to_have_count(9)
    page.mouse.move(0, 0)
    working = page.locator('.sw-text-panel:has(math [data-link="mended"])')
    for _ in working.locator("[data-link]").all():
        working.press("ArrowDown")
        if page.locator('math [data-link="mended"][data-lit]').count():
            break
    expect(page.locator(".sw-judges [data-lit]")).to_have_count(9)
    page.get_by_role("button", name="Last").click()
    expect(page.locator(".sw-say")).to_contain_text("Pruning stops with")


def test_quick_cuts_all_count_and_a_click_restores(play):
    page = play("/prune?data=heart_disease", looks_ahead=True)
    page.locator(".sw-tree-panel .node").evaluate_all("""nodes => {
        for (const node of nodes.filter(({ dataset }) => ["1", "5", "6"].includes(dataset.node)))
            node.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    }""")
    expect(page).to_have_url(re.compile(r"view=hand&cuts=r\.0,r\.1\.0,r\.1\.1$"))
    node(page, 1).click()
    expect(page.locator(".sw-say")).to_contain_text("brings back 28 nodes")


def test_a_looser_level_lets_more_splits_stand(visit):
    page = visit("/stop?view=chi-square&level=0.1&step=last")
    expect(page.locator(".sw-say")).to_contain_text("3 leaves")
    page.get_by_role("slider", name="Significance level").press("ArrowRight")
    expect(page.locator(".sw-say")).to_contain_text("4 leaves")
