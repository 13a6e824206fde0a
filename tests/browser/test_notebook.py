"""A lesson in a real JupyterLab: live, and then from the saved notebook with no kernel."""

import json
import sys

from playwright.sync_api import expect

from benchmarks.harness import serving

CELL = 'import splitwood\nsplitwood.lesson("boosting", "lihang_adaboost")'
OPTIONS = """--no-browser --allow-root --ip=127.0.0.1 --log-level=ERROR --IdentityProvider.token=test
--LabApp.expose_app_in_browser=True --LabApp.news_url= --LabApp.extension_manager=readonly
--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate --port"""
LAB = (sys.executable, "-m", "jupyterlab", *OPTIONS.split())


def test_a_lesson_acts_through_the_kernel_and_outlives_it(browser, tmp_path, monkeypatch):
    for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(name, str(tmp_path / name))
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cell = {"cell_type": "code", "source": CELL, "metadata": {}, "outputs": [], "execution_count": None}
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": kernel, "cells": [cell]}
    (tmp_path / "lab.ipynb").write_text(json.dumps(notebook))
    with (
        serving(LAB, tmp_path) as lab,
        browser.new_context(viewport={"width": 1366, "height": 1000}) as context,
    ):
        page = context.new_page()
        page.goto(f"{lab.url}/lab/tree/lab.ipynb?token=test")
        expect(page.get_by_text("| Idle")).to_be_visible()
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => {})")
        view = page.frame_locator("iframe[name^=splitwood]")
        expect(view.locator("html.sw-live")).to_be_attached()
        view.get_by_role("button", name="Next").click()
        view.locator("tr[data-value='2']").click()
        expect(view.get_by_role("heading", name="Row 2 ")).to_be_visible()
        expect(view.get_by_text("Round 2 of")).to_be_visible()

        page.evaluate("jupyterapp.commands.execute('docmanager:save')")
        page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
        page.reload()
        view.get_by_role("button", name="Next").click()
        expect(view.get_by_text("Round 2 of")).to_be_visible()
        expect(view.get_by_text("need this cell to be run")).to_be_visible()
        page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
    assert "widget-view" not in (tmp_path / "lab.ipynb").read_text()
