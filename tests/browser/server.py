"""A real Jupyter server that keeps all its files in one temporary folder."""

import json
import os
import secrets
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import tabletop
from tabletop.jupyter.servers import LAB_EXTENSIONS

PATIENCE = 90  # seconds: the machine may be busy
FOLDERS = (
    "JUPYTER_CONFIG_DIR",
    "JUPYTER_DATA_DIR",
    "JUPYTER_RUNTIME_DIR",
    "IPYTHONDIR",
    "JUPYTERLAB_SETTINGS_DIR",
    "JUPYTERLAB_WORKSPACES_DIR",
    "TABLETOP_SAVES",
)
SHIPPED_SETTINGS = Path(tabletop.__file__).parent / "jupyter" / "lab_settings"
"""What the `tabletop` command starts JupyterLab with. The tests change no other setting."""


def until(condition, what="the condition", patience=PATIENCE):
    """Wait for a true value, and return it."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.05)
    return value


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def isolated_environment(folder, python=sys.executable):
    """Environment variables that keep Jupyter away from the user's own settings and saves."""
    environment = {**os.environ, **{name: str(folder / name.lower()) for name in FOLDERS}}
    environment["PATH"] = os.pathsep.join([str(Path(python).parent), os.environ["PATH"]])
    return environment


class Server:
    """JupyterLab, which also serves Notebook 7 and Voilà where they are installed.

    Args:
        folder: An empty folder. Notebooks go in `root`, inside it.
        python: The interpreter of the environment to test.
    """

    def __init__(self, folder, python=sys.executable):
        self.root = Path(folder) / "notebooks"
        self.root.mkdir(parents=True, exist_ok=True)
        self.log = Path(folder) / "server.log"
        port, self.token = free_port(), secrets.token_hex(16)
        self.url = f"http://127.0.0.1:{port}"
        command = [
            *(str(python), "-m", "jupyterlab", "--no-browser", "--ip=127.0.0.1", f"--port={port}"),
            "--ServerApp.port_retries=0",
            f"--IdentityProvider.token={self.token}",
            "--LabApp.expose_app_in_browser=True",
            "--JupyterNotebookApp.expose_app_in_browser=True",
            f"--LabApp.app_settings_dir={SHIPPED_SETTINGS}",
            f"--JupyterNotebookApp.app_settings_dir={SHIPPED_SETTINGS}",
            f"--LabApp.extra_labextensions_path={LAB_EXTENSIONS}",
            f"--JupyterNotebookApp.extra_labextensions_path={LAB_EXTENSIONS}",
            "--LabApp.news_url=None",
            "--LabApp.extension_manager=readonly",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            *(["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
        ]
        self.environment = environment = isolated_environment(Path(folder), python)
        with self.log.open("wb") as log:
            self._process = subprocess.Popen(
                command, cwd=self.root, env=environment, stdout=log, stderr=log
            )
        try:
            until(self._answers, "JupyterLab to start")
        except BaseException:
            self.stop()
            raise

    def _answers(self):
        assert self._process.poll() is None, self.log.read_text(encoding="utf-8")
        try:
            return self.api("status")
        except OSError:
            return False

    def api(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        request = urllib.request.Request(f"{self.url}/api/{path}", headers=headers, method=method)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=PATIENCE) as response:
            return json.loads(response.read() or "null")

    def write(self, cells):
        """Save a new notebook of these code cells, and return its name."""
        name = f"test-{secrets.token_hex(4)}.ipynb"
        blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        notebook = {
            "cells": [{**blank, "id": f"c{n}", "source": code} for n, code in enumerate(cells)],
            "metadata": {"kernelspec": kernel},
            "nbformat": 4,
            "nbformat_minor": 5,
        }
        (self.root / name).write_text(json.dumps(notebook), encoding="utf-8")
        return name

    def hand_out(self, *options):
        """The lessons in a new folder, as `tabletop` writes them. Returns the folder's name."""
        name = f"lessons-{secrets.token_hex(4)}"
        command = [sys.executable, "-m", "tabletop", "lessons", self.root / name, *options]
        subprocess.run(command, env=self.environment, check=True, capture_output=True)
        return name

    def stop(self):
        self._process.terminate()
        try:
            self._process.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            self._process.kill()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
