"""run.py sets up once, again when it must, and leaves the checkout as it was."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.install.environments import ROOT, committed, copy_of_repository, run

# A project with no dependencies, so that setting it up again and again takes a moment.
SMALL_PROJECT = """
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"
[project]
name = "tabletop"
version = "1"
[project.optional-dependencies]
test = []
docs = []
binder = []
dask = []
pettingzoo = []
openspiel = ["pip==1", "pip==2"]
"""
ECHO = "import sys; print(__file__.rsplit('my project')[-1][1:9], *sys.argv[1:])"


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "my project"
    (folder / "tabletop").mkdir(parents=True)
    shutil.copy(ROOT / "run.py", folder)
    texts = {"pyproject.toml": SMALL_PROJECT, "pytest.py": ECHO, "tabletop/__main__.py": ECHO}
    for name, text in {**texts, "tabletop/__init__.py": ""}.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def start(project, *words, **options):
    command = [sys.executable, project / "run.py", *words]
    return subprocess.run(command, cwd=project.parent, capture_output=True, text=True, **options)


@pytest.mark.install
def test_it_sets_up_only_when_it_must(project):
    def said():
        done = start(project, "play", "a b")
        assert (done.returncode, done.stdout) == (0, "tabletop play a b\n"), done.stderr
        return ["Making" in done.stderr, "Installing" in done.stderr]

    (project / ".venv" / "lib").mkdir(parents=True)  # stopped while making the environment
    assert said() == [True, True]
    assert said() == [False, False]
    (project / "pyproject.toml").write_text(SMALL_PROJECT + "[broken", encoding="utf-8")
    assert "The installation failed" in start(project).stderr
    (project / "pyproject.toml").write_text(SMALL_PROJECT + "# new", encoding="utf-8")
    assert said() == [False, True]
    stamp = project / ".venv" / "tabletop-installed.json"
    stamp.write_text("{}", encoding="utf-8")  # stopped while installing
    assert said() == [True, True]

    done = start(project, "test", "--all", "-k", "codes")
    assert done.stdout == "pytest.p -n 2 -k codes\n"
    assert done.stderr.count("does not install here") == done.stderr.count("'openspiel'") == 1
    quick = start(project, "test")
    assert quick.stderr == "" and "-m walkthrough or not (browser or" in quick.stdout


@pytest.mark.install
def test_it_needs_no_uv(project):
    folders = os.environ["PATH"].split(os.pathsep)
    path = os.pathsep.join(folder for folder in folders if not shutil.which("uv", path=folder))
    done = start(project, "--version", env=os.environ | {"PATH": path})
    assert done.stdout == "tabletop --version\n", done.stderr
    assert "uv =" not in (project / ".venv" / "pyvenv.cfg").read_text(encoding="utf-8")


@pytest.mark.install
def test_the_real_project_sets_up_and_stays_clean(tmp_path):
    checkout = committed(copy_of_repository(tmp_path / "checkout"))
    environment = {key: value for key, value in os.environ.items() if key != "TABLETOP_LESSONS"}
    # JupyterLab's --show-config stops just before the server would start.
    said = run(sys.executable, "run.py", "--show-config", cwd=checkout, env=environment)
    assert "/lab/tree/00_start_here.ipynb" in said
    assert (checkout / "tabletop-lessons" / "00_start_here.ipynb").exists()
    assert run("git", "status", "--porcelain", cwd=checkout) == ""


def test_an_old_python_is_told_so(project):
    script = "import sys; sys.version_info = 3, 9; __file__ = 'run.py'; exec(open(__file__).read())"
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=project, capture_output=True, text=True
    )
    assert "needs Python 3.11 or newer, and this is 3.9" in done.stderr
    assert (done.returncode, (project / ".venv").exists()) == (1, False)


def test_a_folder_that_is_no_environment_is_not_deleted(project):
    (project / ".venv").mkdir()
    (project / ".venv" / "essay.txt").touch()
    assert "is not a Python environment" in start(project).stderr
    assert (project / ".venv" / "essay.txt").exists()
