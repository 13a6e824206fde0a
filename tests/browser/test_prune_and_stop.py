import re

from playwright.sync_api import expect


def node(page, index):
    return page.locator(f'.sw-tree-panel [data-node="{index}"]')


def test_a_subtree_folds_and_its_rows_light_up(play):
    page = play("/prune", moves=True)
    expect(page.locator(".sw-tree-panel .badge")).to_have_count(27)
    page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.folded = 0;
        SVGGElement.prototype.animate = function (...all) {
            folded += this.children.length;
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
    page = play("/prune", looks_ahead=True)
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


def test_nodes_that_grow_larger_go_straight_to_their_places(play):
    page = play("/prune", moves=True, looks_ahead=True)
    page.wait_for_function("played.player.reel.frames.size === played.player.reply.steps")
    steps = page.get_by_role("button", name="Next").evaluate("""async (next) => {
      const [tree, steps] = [document.querySelector('.sw-tree-panel svg'), []];
      while (!next.disabled) {
        const size = tree.style.fontSize;
        next.click();
        await new Promise(requestAnimationFrame);
        const moving = tree.getAnimations({ subtree: true });
        const glides = moving.some((each) => each.effect.target.matches('.node'));
        steps.push([size !== tree.style.fontSize, glides]);
        for (const each of moving) each.finish();
      }
      return steps;
    }""")
    assert [glides for is_resized, glides in steps if is_resized] == [False]
    assert any(glides for _, glides in steps)
