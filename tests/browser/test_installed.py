"""The wheel, built from the sdist and installed outside the clone, and the plain Streamlit command."""

import ast
import re
import site
import subprocess
import sys
import tarfile
import venv
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder
from playwright.sync_api import expect

from benchmarks.harness import serving

CHECKOUT = Path(__file__).resolve().parents[2]
COMMON_NAMES = ("core", "datasets", "lessons", "pages", "render", "ui")


def build(builder, source, folder, version="standard"):
    (built,) = builder(str(source)).build(directory=str(folder), versions=[version])
    return built


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    with tarfile.open(build(SdistBuilder, CHECKOUT, folder)) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)  # new in Python 3.11.4
        archive.extractall(folder / "source")
    (source,) = (folder / "source").iterdir()
    with zipfile.ZipFile(build(WheelBuilder, source, folder)) as built:
        yield built


@pytest.fixture(scope="module")
def users_folder(tmp_path_factory):
    """Someone's project, whose modules have the names of ours."""
    folder = tmp_path_factory.mktemp("project")
    for name in (*COMMON_NAMES, "app"):
        (folder / f"{name}.py").write_text("OWNER = 'user'\n")
    return folder


@pytest.fixture(scope="module")
def python(wheel, tmp_path_factory):
    """An interpreter with the wheel installed."""
    folder = tmp_path_factory.mktemp("env")
    venv.create(folder, symlinks=sys.platform != "win32")
    interpreter = str(folder / Path(sys.executable).parent.name / "python")
    packages = Path(ask(interpreter, "import sysconfig; print(sysconfig.get_path('purelib'))", folder))
    wheel.extractall(packages)
    # This lends the dependencies without their own .pth files, so the checkout stays out of reach.
    (packages / "dependencies.pth").write_text("\n".join(site.getsitepackages()))
    return interpreter


def ask(python, program, folder):
    done = subprocess.run([python, "-c", program], cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_the_wheel_has_one_package_and_no_litter(wheel):
    assert {name.partition("/")[0].partition("-")[0] for name in wheel.namelist()} == {"splitwood"}
    ours = [Path(name) for name in wheel.namelist() if name.startswith("splitwood/")]
    suffixes = {path.suffix for path in ours if "LICENSE" not in path.name.upper()}
    assert suffixes <= {
        ".py",
        ".js",
        ".css",
        ".svg",
        ".csv",
        ".toml",
        ".json",
        ".jinja",
        ".typed",
        ".woff2",
        ".md",
        ".mjs",
    }


def test_no_module_of_the_wheel_imports_by_a_top_level_name(wheel):
    """The build prefixes `from core.x import y`, and would miss `import core.x`."""
    for file in (name for name in wheel.namelist() if name.endswith(".py")):
        for node in ast.walk(ast.parse(wheel.read(file))):
            modules = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            modules += [node.module] if isinstance(node, ast.ImportFrom) and not node.level else []
            assert not {module.partition(".")[0] for module in modules} & set(COMMON_NAMES), file


def test_the_wheel_states_the_terms_of_its_data(wheel):
    (metadata,) = (wheel.read(name).decode() for name in wheel.namelist() if name.endswith("/METADATA"))
    assert "License-Expression: MIT AND CC-BY-4.0 AND CC0-1.0" in metadata
    assert "License-File: datasets/catalog.toml" in metadata


def test_an_editable_install_only_points_at_the_clone(tmp_path):
    with zipfile.ZipFile(build(WheelBuilder, CHECKOUT, tmp_path, "editable")) as editable:
        (pointer,) = (name for name in editable.namelist() if ".dist-info/" not in name)
        assert editable.read(pointer).decode() == str(CHECKOUT)


@pytest.mark.parametrize("users_first", [True, False])
def test_it_works_beside_a_users_modules(python, users_folder, users_first):
    theirs = f"import {', '.join(COMMON_NAMES)}"
    ours = "from splitwood.cli import main; main(['tree', 'play_tennis', '--algorithm', 'id3'])"
    program = [
        "import sys; path = list(sys.path)",
        *([theirs, ours] if users_first else [ours, theirs]),
        *(f"assert {name}.OWNER == 'user'" for name in COMMON_NAMES),
        "assert sys.path == path",
    ]
    assert "outlook = overcast -> yes" in ask(python, "\n".join(program), users_folder)


def test_the_installed_library_pickles_steps_and_saves(python, users_folder):
    program = """
import pickle, splitwood
table = splitwood.load("play_tennis")
X, y = table.iloc[:, :-1], table.iloc[:, -1]
view = splitwood.show(pickle.loads(pickle.dumps(splitwood.TreeClassifier("id3").fit(X, y))), X, y)
view.save("tree.html")
print(view)
"""
    assert "outlook" in ask(python, program, users_folder)
    assert 'id="recording"' in (users_folder / "tree.html").read_text(encoding="utf-8")


def test_the_installed_app_serves_a_lesson(python, users_folder, visit):
    with serving([python, "-m", "splitwood", "--no-browser", "--port"], users_folder) as server:
        page = visit(f"{server.url}/grow?data=penguins")
        page.get_by_role("button", name="Last").click()
        expect(page.get_by_role("status").filter(has_text="344 training rows")).to_be_visible()
        # The accent colour shows that the bundled configuration was found.
        expect(page.locator(".sw-player")).to_have_css("--st-primary-color", re.compile("#6d43d4", re.I))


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
        expect(page.get_by_role("status").filter(has_text="humidity")).to_be_visible()
        expect(page.get_by_role("button", name="Ensembles")).to_be_visible()
