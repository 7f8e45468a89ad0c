import gc
import signal
from contextlib import ExitStack

import pytest

pytest.register_assert_rewrite("helpers")
# A shell starts background jobs with Ctrl-C ignored, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
# As in the command: at Python's own pace, the collector keeps walking through the libraries' many objects.
gc.set_threshold(200_000, 20, 20)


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
