"""Finds a Chromium for the browser tests. Run as a module, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

SETTING = "SLOTWIDGET_CHROMIUM"
NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def find(playwright):
    """The one named in the setting, one on PATH, or Playwright's own; else None."""
    if named := os.environ.get(SETTING):
        if not shutil.which(named):
            raise SystemExit(f"{SETTING} is {named!r}, which is not a program.")
        return shutil.which(named)
    own = playwright.chromium.executable_path
    return next(filter(None, map(shutil.which, NAMES)), own if Path(own).exists() else None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find(playwright), args=QUIET)


def is_debian_root():
    # Ubuntu's chromium package is only a pointer to a snap, so it does not count.
    release = Path("/etc/os-release")
    is_debian = release.exists() and "ID=debian" in release.read_text().splitlines()
    return is_debian and os.geteuid() == 0


def install():
    if is_debian_root():
        quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "update", "-qq"], check=True, env=quiet)
        subprocess.run(["apt-get", "install", "-y", "-qq", "chromium"], check=True, env=quiet)
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        if not find(playwright):
            install()
        print("Chromium:", find(playwright))
