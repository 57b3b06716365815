"""Tests of pages, in real browsers.

A PageTest runs in Chromium. To run one in Firefox too:

    class SavesInFirefox(Saves):
        BROWSER = Firefox
"""

import functools
import os
import unittest
from pathlib import Path

from support import CAIRN, CairnTest
from web.chromium import Chromium

PLAYER = Path(CAIRN).parent / "cairn-share/web/player.html"

needs_player = unittest.skipUnless(PLAYER.exists(), "needs the web player: run tools/build-web")


@functools.cache
def started(kind):
    """One browser of each kind serves all the tests of a file."""
    if not kind.program:
        raise unittest.SkipTest(f"needs {kind.__name__}")
    return kind()


def chromium_only(test):
    """For a test that needs what only Chromium's driver can do, such as another keyboard layout."""
    test.chromium_only = True
    return test


@needs_player
class PageTest(CairnTest):
    """Each test is a new user, with one tab, `self.tab`, who downloads to `self.downloads`.

    It also checks that the page asked no network or file for anything, nor threw.
    """

    BROWSER = Chromium
    # Firefox is slow to drive. With words here, only tests whose names hold one of them run, unless
    # CAIRN_EVERY_BROWSER is set.
    USUALLY = [""]

    def setUp(self):
        name = self._testMethodName
        if self.BROWSER is not Chromium and hasattr(getattr(self, name), "chromium_only"):
            self.skipTest("only for Chromium")
        if not any(word in name for word in self.USUALLY) and not os.getenv("CAIRN_EVERY_BROWSER"):
            self.skipTest("set CAIRN_EVERY_BROWSER")
        super().setUp()
        self.browser = started(self.BROWSER)
        self.downloads = self.dir / "downloads"
        self.downloads.mkdir()
        self.user = self.add_user(self.browser)
        self.tab = self.browser.open_tab(self.user)

    def tearDown(self):
        self.tab.run("0")
        outside = [url for url in self.tab.requests if not url.startswith(("blob:", "data:"))]
        self.assertEqual(outside, [])
        self.assertEqual(self.tab.problems, [])

    def add_user(self, browser):
        user = browser.add_user(self.downloads)
        self.addCleanup(browser.remove_user, user)
        return user

    def stranger(self, kind=None):
        """The tab of another user, in this test's browser or in one of that kind."""
        browser = started(kind or self.BROWSER)
        return browser.open_tab(self.add_user(browser))

    def export(self, cart):
        page = self.dir / f"{Path(cart).name}.html"
        self.cairn("export", cart, "--html", "-o", page)
        return page.as_uri()

    def visit(self, main, files=None, name="game", **options):
        """Opens the page of a cart made of `main` and `files`."""
        self.tab.visit(self.export(self.cart(main, files, name)), **options)
        return self.tab
