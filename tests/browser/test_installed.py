"""The wheel, installed outside the checkout, and the plain Streamlit command."""

import site
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from playwright.sync_api import expect

from benchmarks.harness import serving

CHECKOUT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    (built,) = WheelBuilder(str(CHECKOUT)).build(
        directory=str(tmp_path_factory.mktemp("dist")), versions=["standard"]
    )
    return zipfile.ZipFile(built)


def test_the_wheel_has_one_package_and_no_litter(wheel):
    assert {name.partition("/")[0].partition("-")[0] for name in wheel.namelist()} == {"splitwood"}
    suffixes = {Path(name).suffix for name in wheel.namelist() if name.startswith("splitwood/")}
    assert suffixes <= {".py", ".js", ".css", ".svg", ".csv", ".toml", ".json", ".jinja"}


def test_the_installed_app_serves_a_lesson(wheel, visit, tmp_path):
    venv.create(tmp_path / "env", symlinks=sys.platform != "win32")
    python = str(tmp_path / "env" / Path(sys.executable).parent.name / "python")

    def ask(program):
        return subprocess.run(
            [python, "-c", program], cwd=tmp_path, capture_output=True, text=True, check=True
        ).stdout.strip()

    packages = Path(ask("import sysconfig; print(sysconfig.get_path('purelib'))"))
    wheel.extractall(packages)
    # This lends the dependencies without their own .pth files, so the checkout stays out of reach.
    (packages / "dependencies.pth").write_text("\n".join(site.getsitepackages()))
    assert ask("import splitwood, core; print(core.__file__)").startswith(str(packages))
    with serving([python, "-m", "splitwood", "--no-browser", "--port"], tmp_path) as server:
        page = visit(f"{server.url}/grow?data=penguins")
        page.get_by_role("button", name="Last").click()
        expect(page.locator(".sw-say")).to_contain_text("344 training rows")
        # The accent colour shows that the bundled configuration was found.
        page.get_by_role("button", name="First").click()
        page.mouse.move(0, 0)
        page.get_by_role("button", name="Next").blur()
        expect(page.get_by_role("button", name="Next")).to_have_css("background-color", "rgb(109, 67, 212)")


def test_streamlit_run_takes_a_deep_link_on_its_first_visit(visit):
    command = [
        sys.executable,
        "-m",
        "streamlit",
        "run",
        "app.py",
        "--server.headless=true",
        "--server.address=127.0.0.1",
        "--server.port",
    ]
    with serving(command, CHECKOUT) as server:
        page = visit(f"{server.url}/grow?step=2")
        expect(page.locator(".sw-say")).to_contain_text("humidity")
        expect(page.get_by_role("button", name="Ensembles")).to_be_visible()
