"""Set tabletop up in .venv, and run it. This needs nothing but Python.

python run.py            open the lessons in JupyterLab
python run.py test       run the quick tests; further arguments go to pytest
python run.py test --all run every test: the browser, the notebooks and the installs too
python run.py COMMAND    any `tabletop` command, such as `play neko` or `--help`
python run.py site       build the manual, the play page and the course as a web site, in site/;
                         --lessons DIR adds your own
"""

# Keep this file's syntax old, so that even Python 2 gets as far as the message about its age.
# ruff: noqa: RUF005, SIM105, UP031

import hashlib
import json
import os
import shutil
import subprocess
import sys

OLDEST_PYTHON = (3, 11)
ROOT = os.path.dirname(os.path.abspath(__file__))
VENV = os.path.join(ROOT, ".venv")
PYTHON = os.path.join(VENV, *(("Scripts", "python.exe") if os.name == "nt" else ("bin", "python")))
STAMP = os.path.join(VENV, "tabletop-installed.json")
LESSONS = os.path.join(ROOT, "tabletop-lessons")
OPTIONAL = ["docs", "binder", "dask", "pandas", "pettingzoo", "openspiel"]
QUICK = "walkthrough or not (browser or install or extras or notebooks or slow)"


def main(arguments):
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            "tabletop needs Python %d.%d or newer, and this is %d.%d. Get one from python.org, "
            "and run this again with it." % (OLDEST_PYTHON + tuple(sys.version_info[:2]))
        )
    command, rest = arguments[:1], arguments[1:]
    if command == ["test"]:
        set_up(["test"], OPTIONAL)
        picked = [] if "--all" in rest else ["-m", QUICK]
        rest = [word for word in rest if word != "--all"]
        hand_over(["-m", "pytest", "-n", "2"] + picked + rest, ROOT)
    elif command == ["site"]:
        set_up(["docs"], [])
        os.environ["NO_MKDOCS_2_WARNING"] = "1"  # the theme's news, which is not about this site
        hand_over(["-m", "docs._site.build"] + from_here(rest, "--lessons"), ROOT)
    else:
        set_up([], [])
        # Students work on copies, so that the checkout's own notebooks stay as committed.
        os.environ.setdefault("TABLETOP_LESSONS", LESSONS)
        hand_over(["-m", "tabletop"] + arguments, os.getcwd())


def from_here(arguments, option):
    """The arguments, with this option's path made absolute, as the command runs in ROOT."""
    words = []
    for word in arguments:
        words += word.split("=", 1) if word.startswith(option + "=") else [word]
    return [
        os.path.abspath(os.path.expanduser(word)) if before == option else word
        for before, word in zip([None] + words, words)  # noqa: B905
    ]


def set_up(needed, optional):
    """Make sure of .venv and these extras. The stamp is written last, when all has worked."""
    stamp = read_stamp()
    if stamp.get("root") != ROOT or not works():  # new, half made, moved or broken
        make_environment()
        stamp = {}
    with open(os.path.join(ROOT, "pyproject.toml"), "rb") as file:
        project = hashlib.sha256(file.read()).hexdigest()
    done = stamp.get("extras", []) if stamp.get("project") == project else None
    if done is not None and set(needed + optional) <= set(done):
        return
    write_stamp({})  # an install that is cut short may leave packages half there: start anew
    say("Installing tabletop into .venv. The first time, this can take a few minutes.")
    if not (optional and install(needed + optional, quiet=True)):
        if not install(needed):
            write_stamp(dict(stamp, root=ROOT))
            sys.exit("The installation failed: see above. Is this machine online?")
        for extra in optional:
            if not install(needed + [extra], quiet=True):
                say("The optional extra '%s' does not install here: its tests will skip." % extra)
    extras = sorted(set((done or []) + needed + optional))
    write_stamp({"root": ROOT, "project": project, "extras": extras})


def make_environment():
    say("Making a Python environment in " + VENV)
    if os.path.isdir(VENV) and os.path.samefile(sys.prefix, VENV):
        return  # it is the one that is running this, so it works, and must not be deleted
    uv = shutil.which("uv")
    make = [uv, "venv", "-q", "--python", sys.executable] if uv else [sys.executable, "-m", "venv"]
    if os.path.exists(STAMP) or (os.path.isdir(VENV) and not works()):
        remove_environment()
    # Somebody's own working .venv is used as it is.
    if not os.path.isdir(VENV) and subprocess.call(make + [VENV]) != 0:
        shutil.rmtree(VENV, ignore_errors=True)
        sys.exit("Could not make .venv. On Debian or Ubuntu, install the package python3-venv.")


def remove_environment():
    usual = {"bin", "scripts", "lib", "lib64", "include", "share", "etc", "pyvenv.cfg"}
    names = {name.lower() for name in os.listdir(VENV)}
    if names and not names & usual and not os.path.exists(STAMP):
        sys.exit(VENV + " is not a Python environment. Move it away, and run this again.")
    shutil.rmtree(VENV)


def install(extras, quiet=False):
    target = ["--editable", ".[%s]" % ",".join(extras) if extras else "."]
    uv = shutil.which("uv")
    if uv:
        command = [uv, "pip", "install", "-q", "--compile-bytecode", "--python", PYTHON] + target
    else:
        if not succeeds([PYTHON, "-m", "pip", "--version"]):
            succeeds([PYTHON, "-m", "ensurepip"])
        command = [PYTHON, "-m", "pip", "install", "--quiet"] + target
    return succeeds(command) if quiet else subprocess.call(command, cwd=ROOT) == 0


def works():
    return succeeds(
        [PYTHON, "-c", "import sys; sys.exit(sys.version_info < %r)" % (OLDEST_PYTHON,)]
    )


def succeeds(command):
    try:
        return subprocess.run(command, cwd=ROOT, capture_output=True).returncode == 0
    except OSError:
        return False


def read_stamp():
    try:
        with open(STAMP, encoding="utf-8") as file:
            return dict(json.load(file))
    except (OSError, ValueError, TypeError):
        return {}


def write_stamp(stamp):
    with open(STAMP, "w", encoding="utf-8") as file:
        json.dump(stamp, file)


def hand_over(arguments, folder):
    """Run the environment's Python in place of this one, as if the environment were activated."""
    os.environ["VIRTUAL_ENV"] = VENV
    os.environ["PATH"] = os.path.dirname(PYTHON) + os.pathsep + os.environ.get("PATH", "")
    os.chdir(folder)
    if os.name != "nt":
        os.execv(PYTHON, [PYTHON] + arguments)
    child = subprocess.Popen([PYTHON] + arguments)
    while True:
        try:
            sys.exit(child.wait())
        except KeyboardInterrupt:  # the child has it too, and decides what to do
            pass


def say(message):
    sys.stderr.write(message + "\n")
    sys.stderr.flush()


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command again to set up afresh.")
