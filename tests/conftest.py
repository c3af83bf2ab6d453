"""What holds for every test: no skips in CI, no stray saves, and no error hidden on a table."""

import logging
import os

import pytest


def _forbid_skip(report):
    if report.skipped and os.environ.get("CI") == "true" and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"A skip fails in CI. {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _forbid_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _forbid_skip((yield))


@pytest.fixture(scope="session", autouse=True)
def _saves_in_a_temporary_folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TABLETOP_SAVES", str(tmp_path_factory.mktemp("saves")))
        yield


@pytest.fixture(autouse=True)
def table_errors():
    """The errors that tables have caught. Any that a test leaves in this list fails it."""
    errors = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = lambda record: errors.append(handler.format(record))
    logger = logging.getLogger("tabletop.widgets")
    logger.addHandler(handler)
    yield errors
    logger.removeHandler(handler)
    if errors:
        pytest.fail("A table caught an error:\n" + "\n".join(errors), pytrace=False)
