"""Real browsers, and a player who uses the page in one."""

import contextlib
import functools
import math
import os
import re
import signal
import subprocess
import sys
import threading
import time
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.servers import missing, require

ROOT = Path(__file__).parent.parent
_NEAREST = {"block": "nearest", "inline": "nearest", "behavior": "instant"}


def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = require("chromium")
    quiet = ("background-networking", "component-update", "sync", "quic", "gpu", "dev-shm-usage")
    for flag in ("headless=new", "no-first-run", *(f"disable-{what}" for what in quiet)):
        options.add_argument(f"--{flag}")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium will not start as root with one
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    # Given a driver's path, Selenium neither looks for one nor reports its use.
    service = webdriver.ChromeService(require("chromedriver"), log_output=os.devnull)
    return webdriver.Chrome(options, service)


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = require("firefox-esr")
    options.add_argument("-headless")
    # It then looks up no name, so it can reach only the tests' own numeric addresses.
    options.set_preference("network.dns.disabled", True)
    service = webdriver.FirefoxService(require("geckodriver"), log_output=os.devnull)
    return webdriver.Firefox(options, service)


@contextlib.contextmanager
def webkit(home):
    """WebKitGTK, on a screen of its own. It has no headless mode."""
    programs = Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")
    browser = max(programs, default=None) or missing("webkit2gtk-driver is not installed")
    # Its toolbar would keep the window wider than a phone.
    style = home / ".config" / "gtk-3.0" / "gtk.css"
    style.parent.mkdir(parents=True)
    style.write_text("entry, button { margin: 0 -50px; }")
    command = [require("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = f":{screen.stdout.readline().strip()}"
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(browser)
            options.add_argument("--automation")
            env = {"PATH": os.environ["PATH"], "DISPLAY": display, "HOME": str(home)}
            service = WebKitService(require("WebKitWebDriver"), log_output=os.devnull, env=env)
            service.start()
            # Not `webdriver.WebKitGTK`, which calls a part of Selenium that is deprecated.
            with contextlib.ExitStack() as stack:
                stack.callback(service.stop)
                connection = RemoteConnection(client_config=ClientConfig(service.service_url))
                driver = stack.enter_context(webdriver.Remote(connection, options=options))
                driver.set_window_size(390, 800)
                yield driver
        finally:
            screen.terminate()


def pyodide():
    folder = ROOT / "node_modules" / "pyodide"
    if not folder.is_dir():
        missing("pyodide is not installed: run `npm ci`")
    return folder


class _Files(SimpleHTTPRequestHandler):
    def log_request(self, code, size=None):
        self.server.asked.append(self.path)

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def hosted(folder):
    """A plain static host on loopback, with its `url`, and the paths that it was `asked` for."""
    handler = functools.partial(_Files, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.url, server.asked = f"http://127.0.0.1:{server.server_port}/", []
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextlib.contextmanager
def play_web(path, *flags):
    """The running command, with its `address`. It is stopped as by Ctrl-C."""
    if os.name == "nt":
        pytest.skip("Windows cannot send Ctrl-C to one process")
    command = [sys.executable, "-m", "pbem", "play", path, "--web", "--no-open", *flags]
    # A shell has its background jobs ignore SIGINT, and a child would inherit that.
    heed = functools.partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, preexec_fn=heed) as process:
        try:
            addresses = (re.search(r"http://\S+", line) for line in process.stdout)
            process.address = next(filter(None, addresses))[0]
            yield process
        finally:
            process.send_signal(signal.SIGINT)
            process.said = process.communicate()[0]


class Player:
    """Each action waits until the page has answered. Only one who `watches` sees its story."""

    def __init__(self, driver, watches=False):
        self.driver, self.watches = driver, watches
        self._place, self._time = (0, 0), 0

    def resize(self, width, height, scheme="light", scale=1):
        screen = {"width": width, "height": height, "deviceScaleFactor": scale}
        screen["mobile"] = width < 600
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        features = {"prefers-color-scheme": scheme, "prefers-reduced-motion": "reduce"}
        media = [{"name": name, "value": value} for name, value in features.items()]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": media})

    def open(self, address):
        self.driver.get("about:blank")
        self.driver.get(address)
        self.settle()

    def reload(self):
        self.driver.refresh()
        self.settle()

    def wait_for(self, expression):
        self.wait_until(lambda: self.value(expression))

    def wait_until(self, condition):
        WebDriverWait(self.driver, 180, 0.02).until(lambda _: condition())

    def settle(self):
        self.wait_for("document.body.ariaBusy === 'false'")
        if not self.watches and self.has("#later"):
            self.value("document.querySelector('#skip').click()")
            self.settle()

    def value(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def has(self, selector):
        return bool(self.driver.find_elements("css selector", selector))

    def text(self, selector):
        return self.find(selector).get_attribute("textContent")

    def click(self, selector):
        """With the pointer, at the middle of the element, whatever may lie on top of it."""
        target = self.find(selector)
        self.driver.execute_script("arguments[0].scrollIntoView(arguments[1])", target, _NEAREST)
        # The page drops the second half of a double tap.
        box = self.driver.execute_script("return arguments[0].getBoundingClientRect()", target)
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        if math.dist(middle, self._place) < 30:
            time.sleep(max(0, self._time + 0.42 - time.monotonic()))
        # By its place, since WebKit's driver finds none for a shape of an SVG.
        pointer = ActionChains(self.driver, duration=0)
        pointer.w3c_actions.pointer_action.move_to_location(*map(round, middle))
        pointer.click().perform()
        self._place, self._time = middle, time.monotonic()
        self.settle()

    def tap(self, *taps):
        for tap in taps:
            self.click(f'[data-tap="{tap}"]')

    def taps(self, within="#play"):
        found = f"document.querySelectorAll('{within} [data-tap]:not(:disabled, .unlit)')"
        return self.value(f"[...{found}].map((target) => target.dataset.tap)")

    def make_any_move(self, rng):
        """Tap at random until the order is ready, and give the taps."""
        made = []
        while not self.has("#send"):
            assert len(made) < 100, f"no order after {made}"
            taps = self.taps()
            made.append("page:done" if "page:done" in taps else rng.choice(taps))
            self.tap(made[-1])
        return made
