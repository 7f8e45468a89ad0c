import gc
import os
import shutil
import signal
from contextlib import ExitStack

import pytest

pytest.register_assert_rewrite("helpers")
# A shell starts background jobs with Ctrl-C ignored, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
# As in the command: at Python's own pace, the collector keeps walking through the libraries' many objects.
gc.set_threshold(200_000, 20, 20)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"scheduler", "browser"} & set(item.fixturenames):
            item.add_marker("slow")


@pytest.fixture
def write(tmp_path):
    """Writes text exactly as given, and returns its path."""

    def written(text, name="data.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return written


@pytest.fixture(scope="session")
def scheduler():
    """The address of a cluster whose two workers are processes of their own."""
    pytest.importorskip("distributed")
    from regreport.runtime import local_cluster

    with ExitStack() as stack:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(local_cluster, "WORKERS", 2)
            workers = stack.enter_context(local_cluster.local_cluster())
        yield workers.address


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    """Chromium, on a computer whose only font is a wide one."""
    if not (program := shutil.which("chromium")):
        pytest.skip("needs Chromium")
    from playwright.sync_api import sync_playwright

    from regreport.report.fonts import face_path

    folder = tmp_path_factory.mktemp("fonts")
    shutil.copy(face_path("sans-bold"), folder)
    (folder / "fonts.conf").write_text(f"<fontconfig><dir>{folder}</dir><cachedir>{folder}</cachedir></fontconfig>")
    with sync_playwright() as driver:
        yield driver.chromium.launch(
            executable_path=program, env=os.environ | {"FONTCONFIG_FILE": str(folder / "fonts.conf")}
        )


@pytest.fixture
def opened(browser, tmp_path):
    """Opens an HTML report from a file, and returns its tab."""
    with ExitStack() as stack:

        def tab_of(page, width=1280, scripts=True):
            (tmp_path / "opened.html").write_text(page, "utf-8")
            size = {"width": width, "height": 800}
            window = browser.new_context(viewport=size, java_script_enabled=scripts, reduced_motion="reduce")
            tab = stack.enter_context(window).new_page()
            tab.goto((tmp_path / "opened.html").as_uri())
            if scripts:
                tab.evaluate("Promise.all([...document.fonts].map(font => font.load())).then(() => null)")
            return tab

        yield tab_of
