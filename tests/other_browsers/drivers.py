"""Starts Firefox and WebKit under Selenium. Run as a module, it installs what is missing."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from pyvirtualdisplay import Display
from selenium import webdriver

from tests.browser.chromium import is_debian_root

DEBIAN_PACKAGES = {
    "firefox-esr": ("firefox-esr", "firefox"),
    "webkit2gtk-driver": ("WebKitWebDriver",),
    "xvfb": ("Xvfb",),
}
GECKODRIVER_HOME = Path(sys.prefix) / "geckodriver"  # Debian has none, so it is conda-forge's

# geckodriver turns off updates and telemetry. With no names to look up, the rest stays home too.
QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}


def find(*names):
    path = os.pathsep.join([*os.get_exec_path(), str(GECKODRIVER_HOME / "bin")])
    return next(filter(None, (shutil.which(name, path=path) for name in names)), None)


def needed(*names):
    """Selenium is always given a program's path: without one, it would download its own."""
    if not (program := find(*names)):
        raise FileNotFoundError(f"{names[0]} is missing. Run: make test-browsers")
    return program


def settings_under(home):
    folders = ("XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME")
    return os.environ | {"HOME": str(home)} | {name: str(home / name.lower()) for name in folders}


@contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = needed(*DEBIAN_PACKAGES["firefox-esr"])
    options.add_argument("-headless")
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(needed("geckodriver"), env=settings_under(home))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(home):
    """WebKit's MiniBrowser asks for nothing by itself. It has no headless mode."""
    with Display(size=(1400, 1400), manage_global_env=False) as display:
        env = settings_under(home) | {"DISPLAY": display.new_display_var, "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(needed("WebKitWebDriver"), env=env)
        with webdriver.WebKitGTK(service=service) as driver:
            yield driver


BROWSERS = {"firefox": firefox, "webkit": webkit}


def install():
    if packages := [name for name, programs in DEBIAN_PACKAGES.items() if not find(*programs)]:
        if not is_debian_root():
            raise SystemExit(f"Install these first. Debian calls them: {' '.join(packages)}")
        for command in (["update"], ["install", "--yes", "--no-install-recommends", *packages]):
            subprocess.run(["apt-get", "-qq", *command], check=True)
    if not find("geckodriver"):
        if not find("micromamba"):
            raise SystemExit("Put geckodriver on PATH, or micromamba, which can install it.")
        create = ["micromamba", "create", "--quiet", "--yes", f"--prefix={GECKODRIVER_HOME}"]
        subprocess.run([*create, "--channel=conda-forge", "geckodriver"], check=True)


if __name__ == "__main__":
    install()
