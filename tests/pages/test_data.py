import gc
import weakref
from types import SimpleNamespace

import pytest
from streamlit.proto.Common_pb2 import FileURLs
from streamlit.runtime.uploaded_file_manager import DeletedFile, UploadedFile, UploadedFileRec

from core.data import catalog
from lessons.kit.own_table import OwnTable, pack
from ui import uploads

TENNIS = b"day;sky;wind;play\n1;sun;2,5;no\n2;rain;?;yes\n3;sun;7;yes\n4;fog;1,5;no\n5;rain;3;yes\n"


def upload(page, content, name="games.csv", box=0):
    page.app.file_uploader[box].upload(name, content)
    return page.run()


def choose(page, choice, value):
    page.app.get_by_key(f"data-{choice}").set_value(value)
    return page.run()


def forget(page):
    """The button is the player's."""
    page.visit.request = {
        "player": "p",
        "actions": [{"number": 1, "name": "forget", "value": ""}],
        "wanted": [],
    }
    return page.run()


def kept(page):
    return page.visit.visitor.table


@pytest.fixture
def page(lesson):
    return upload(lesson("data"), TENNIS)


def test_settings_in_the_sidebar_change_the_table(page):
    assert page.sentence == "games.csv has 5 rows. Lessons will predict play (2 classes) from 2 features."
    assert kept(page.choose("features", ["sky", "day"])).data.feature_names == ("sky", "day")
    assert kept(page.choose("target", "wind")).data.y.tolist() == [2.5, 7, 1.5, 3]
    assert page.params == {}


def test_a_format_changed_and_changed_back(page):
    page.choose("target", "sky")
    assert "only one column" in page.choose("separator", "tab").components
    assert kept(page.choose("separator", "semicolon")).data.classes == ("fog", "rain", "sun")


def test_a_validation_and_a_test_file(page):
    upload(page, b"play,wind,sky\nno,4,fog\n", "more.csv", box=1)
    upload(page, b"play,wind,sky\nno,5,sun\n", "last.csv", box=1)
    assert (kept(page).validation.X.tolist(), kept(page).test.X.tolist()) == ([[2, 4]], [[0, 5]])


def test_an_edited_copy_leaves_a_way_back_to_the_file(page):
    choose(page.choose("source", "edit"), "origin", "iris").press("Use this copy")
    assert [upload.file.name for upload in page.visit.visitor.loading.earlier] == ["games.csv"]


def test_pasting_and_forgetting(lesson):
    page = lesson("data", source="paste")
    page.app.text_area[0].set_value("céu\tjoga\nsol\tnão\nchuva\tsim")
    assert kept(page.press("Read it")).data.classes == ("não", "sim")
    assert kept(forget(page)) is None and not page.app.text_area[0].value


@pytest.mark.parametrize("name", catalog.CATALOG)
def test_a_copy_of_each_bundled_table(lesson, name):
    page = choose(lesson("data", source="edit"), "origin", name).press("Use this copy")
    data, original = kept(page).data, catalog.load(name)
    assert (data.features, data.is_regression) == (original.features, original.is_regression)
    assert data.X.tobytes() == original.X.tobytes()


def test_a_table_too_long_to_edit(lesson):
    page = upload(lesson("data"), b"x,y\n" + b"1,a\n2,b\n" * 1001)
    page.app.get_by_key("data-source").set_value("edit")
    assert "up to 2,000 rows" in page.run().app.info[0].value


def test_nothing_on_the_server_holds_a_forgotten_table(page):
    data = weakref.ref(kept(page).data)
    for name in ("grow", "prune", "boosting"):
        assert page.go(name).params["data"] == "own"
    forget(page.go("data"))
    gc.collect()
    assert data() is None
    assert page.visit.visitor.loading.text is None
    assert "data" not in page.go("grow").params


@pytest.mark.parametrize("by_back", [False, True])
def test_one_tables_settings_do_not_apply_to_the_next(page, by_back):
    before = page.go("grow").choose("features", ["2"]).params
    assert before["features"] == "2"
    upload(page.go("data"), b"a,b,y\n1,5,p\n2,5,q\n2,7,q\n", "next.csv")
    assert page.go("grow", **(before if by_back else {})).params == {"data": "own"}


def test_a_link_keeps_its_settings_until_its_table_is_loaded(lesson):
    page = lesson("grow", data="own", features=2)
    assert "Load that file" in page.components
    assert upload(page.go("data"), TENNIS).go("grow").params == {"data": "own", "features": "2"}


def test_a_links_table_follows_until_other_data_is_chosen(lesson):
    loans, tennis = (pack(OwnTable(catalog.load(name))) for name in ("tan_loan", "play_tennis"))
    page = lesson("grow", data="link", table=loans, features=2)
    assert page.go("prune").params == {"data": "link", "table": loans}
    assert page.go("stop", data="link", table=tennis).go("grow").params == {"data": "link", "table": tennis}
    assert page.choose("data", "iris").go("prune").params == {"data": "iris"}


def test_the_editor_turns_to_a_table_that_has_just_come(lesson):
    page = lesson("data", source="edit").press("Use this copy")
    assert page.widget("origin").value == "play_tennis"
    assert (
        upload(page.choose("source", "upload"), TENNIS).choose("source", "edit").widget("origin").value
        == "own"
    )
    assert choose(page, "origin", "iris").widget("origin").value == "iris"


def test_projector_mode_has_settings_and_a_way_out(lesson):
    page = upload(lesson("data", projector=1), TENNIS)
    assert not page.app.sidebar.selectbox and page.widget("target").value == "play"
    assert page.press("Leave projector mode").params == {}
    assert page.go("grow").params == {"data": "own"}


def test_forgetting_a_table_that_is_in_the_editor(page):
    forget(page.choose("source", "edit"))
    assert (page.widget("origin").value, kept(page)) == ("play_tennis", None)


def test_a_file_that_a_second_run_brings_again_is_taken_once(monkeypatch):
    """Streamlit then calls back with a stand-in for the file, which the first run has deleted."""
    state, taken = {}, []

    def brought_twice(label, key, on_change, **options):
        state[key] = UploadedFile(UploadedFileRec("1", "games.csv", "text/csv", TENNIS), FileURLs())
        on_change()
        state[key] = DeletedFile("1")
        on_change()

    monkeypatch.setattr(uploads, "st", SimpleNamespace(session_state=state, file_uploader=brought_twice))
    uploads.upload_box("Table", "box", 20, lambda *file: taken.append(file))
    assert taken == [("games.csv", TENNIS)]
