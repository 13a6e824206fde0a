"""What `export --live` says when it cannot work, and what it leaves of an earlier export."""

import sys
from dataclasses import replace

import pytest

from core.errors import InputError
from splitwood.cli import main
from splitwood.live import downloads
from splitwood.live.site import remove_outdated


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "user_cache_path", lambda *_, **__: tmp_path)


def fake_npm(folder, monkeypatch, code):
    (npm := folder / "npm").write_text(f"#!{sys.executable}\n{code}")
    npm.chmod(0o755)
    monkeypatch.setenv("PATH", str(folder))


def test_a_missing_npm_is_named_and_nothing_is_written(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")
    assert main(["export", "--course", "--live", "--output", str(tmp_path / "site")]) == 2
    assert "'npm' is not on the PATH" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_a_failed_download_names_the_package_and_the_reason(tmp_path, monkeypatch):
    fake_npm(tmp_path, monkeypatch, "raise SystemExit('npm error network is down')")
    with pytest.raises(InputError, match=r"pyodide@.* network is down"):
        downloads.fetched(downloads.PYODIDE)


def test_only_the_pinned_content_is_used_and_it_is_kept(tmp_path, monkeypatch):
    fake_npm(tmp_path, monkeypatch, "open('any.tgz', 'w').write('abc')")
    with pytest.raises(InputError, match="not the file that Splitwood pins"):
        downloads.fetched(downloads.PYODIDE)
    # The first example of FIPS 180.
    pin = replace(
        downloads.PYODIDE, sha256="ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    )
    kept = downloads.fetched(pin)
    monkeypatch.setenv("PATH", "")
    assert downloads.fetched(pin).read_text() == "abc"
    kept.write_text("abd")
    with pytest.raises(InputError, match="npm"):
        downloads.fetched(pin)


@pytest.mark.parametrize(
    ("words", "cause"),
    [("grow --live", "goes with --course"), ("--course --live --include none.json", "none.json")],
)
def test_flags_that_do_not_fit_are_refused(tmp_path, capsys, words, cause):
    assert main(["export", *words.split(), "--output", str(tmp_path / "site")]) == 2
    assert cause in capsys.readouterr().err


def test_a_newer_export_removes_only_what_an_older_one_wrote(tmp_path):
    old, new = "splitwood-" + "a" * 12, "splitwood-" + "b" * 12
    for folder in (old, new, "splitwood-notes"):
        (tmp_path / folder).mkdir()
    (tmp_path / "tour-old.html").write_text('<nav class="sw-site-menu">')
    (tmp_path / "tour-of-the-campus.html").write_text("mine")
    remove_outdated(tmp_path, {f"{new}/worker.js": b""})
    assert {path.name for path in tmp_path.iterdir()} == {new, "splitwood-notes", "tour-of-the-campus.html"}
