import pytest

from tests.web import pages
from tests.web.harness import serving
from tests.web.scenes import vault


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("GLOAM_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("GLOAM_ADDRESS", pages.HOST)
    return tmp_path / "data"


@pytest.fixture
def ambush():
    with serving("ambush", seed=1) as served:
        yield served


@pytest.fixture
def painted(tmp_path):
    scene, picture = vault(tmp_path)
    with serving(scene, picture=picture, seed=1) as served:
        yield served


@pytest.fixture
def scene(tmp_path):
    """Serves the text of a scene file."""

    def scene(text, **options):
        (tmp_path / "scene.toml").write_text(text)
        return serving(tmp_path / "scene.toml", **options)

    return scene


@pytest.fixture(scope="module")
def browser():
    if not pages.CHROMIUM:
        pytest.skip("The pages are tested in Chromium, and there is no chromium on PATH.")
    with pages.chromium() as browser:
        yield browser


@pytest.fixture
def open_screen(browser):
    """Opens pages, and fails the test if any of them threw an error."""
    opened = []

    def open_screen(link, device=pages.DESKTOP):
        opened.append(pages.Screen(browser, link, device, reduced_motion="reduce"))
        return opened[-1]

    yield open_screen
    for screen in opened:
        screen.context.close()
    assert [fault for screen in opened for fault in screen.faults] == []


@pytest.fixture
def gm(ambush, open_screen):
    gm = open_screen(ambush.link("gm"))
    gm.shows("Rogue")
    return gm
