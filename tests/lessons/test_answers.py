"""Guesses and clicked answers, in each of the places where a notebook may have them."""

import json
from pathlib import Path
from pkgutil import resolve_name

import pytest

from tabletop.files import course
from tabletop.lessons import answers

FIRST_RELEASE = Path(__file__).with_name("kept") / "answered-lesson-5.json"
"""As JupyterLab saved it under release 1d45c60, less the outputs of the cells with no answer."""
CLEARED = FIRST_RELEASE.with_name("cleared-lesson-5.json")
"""As JupyterLab saved it after Clear All Outputs, so the answers are in its metadata alone."""
EXERCISE = "So near, and yet so far"


@pytest.fixture
def notebook():
    return json.loads(FIRST_RELEASE.read_bytes())


@pytest.fixture
def new_kernel(monkeypatch):
    monkeypatch.setattr(answers, "_answers", course.Kept({}, {}))
    monkeypatch.setattr(answers, "_is_read", False)


@pytest.mark.parametrize("sample", [FIRST_RELEASE, CLEARED], ids=["outputs", "metadata"])
def test_the_answers_in_a_stored_notebook_are_read(sample):
    guesses, clicks = course.kept_in(json.loads(sample.read_bytes()))
    assert ([*guesses.values()], clicks) == (["24"], {EXERCISE: "b2.nw"})


def test_every_name_that_the_first_releases_notebooks_use_is_still_there():
    for name in FIRST_RELEASE.with_name("names.txt").read_text(encoding="utf-8").split():
        assert resolve_name(name) is not None


def test_metadata_adds_to_the_outputs_and_yields_to_them(notebook):
    clicks = {EXERCISE: "b1.se", "Another": "c3.w", "No text": 3}
    notebook["metadata"]["tabletop"] = {"guesses": {}, "clicks": clicks}
    assert course.kept_in(notebook).clicks == {EXERCISE: "b2.nw", "Another": "c3.w"}


@pytest.mark.parametrize("noted", [None, [], "words", {"guesses": [], "clicks": 1}])
def test_damaged_metadata_hides_no_output(notebook, noted):
    notebook["metadata"]["tabletop"] = noted
    assert course.kept_in(notebook).clicks == {EXERCISE: "b2.nw"}


def test_with_no_extension_a_new_kernel_reads_the_file(new_kernel, monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", str(FIRST_RELEASE))
    monkeypatch.setattr(answers, "cells_run", lambda: ["lesson.play()"])
    assert answers.so_far().clicks == {EXERCISE: "b2.nw"}


def test_a_notebook_that_the_host_does_not_name_is_known_by_its_cells(
    new_kernel, notebook, monkeypatch, tmp_path
):
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "renamed by Aiko.ipynb").write_text(json.dumps(notebook))
    (tmp_path / "a.ipynb").write_text(json.dumps({"cells": [{"source": "import math"}]}))
    (tmp_path / "b.ipynb").write_text("[]")
    first = next(cell for cell in notebook["cells"] if cell["cell_type"] == "code")
    monkeypatch.setattr(answers, "cells_run", lambda: ["".join(first["source"])])
    assert answers.so_far().clicks == {EXERCISE: "b2.nw"}


def test_the_page_is_newer_than_the_first_sites_second_copy(new_kernel, monkeypatch, tmp_path):
    (tmp_path / "clicks.json").write_text(json.dumps({"A": "old", "B": "only here"}))
    monkeypatch.setenv("TABLETOP_ANSWERS", str(tmp_path))
    monkeypatch.setattr(
        answers.link, "answers_in_page", lambda: {"guesses": {}, "clicks": {"A": "new"}}
    )
    assert answers.so_far() == ({}, {"A": "new", "B": "only here"})
