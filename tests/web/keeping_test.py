"""The whole console never loses work: projects, reloads, crashes, storage that fails, and tabs."""

import zipfile

from web.browser import chromium_only
from web.console_rig import TALKER, ConsoleTest
from web.firefox import Firefox
from web.tab import CTRL

BLOCKED = """Object.defineProperty(window, "indexedDB", {
    get() { throw new DOMException("blocked", "SecurityError") }
})"""

FILLS = """const put = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = function (record) {
    if (window.full) throw new DOMException("full", "QuotaExceededError");
    return put.call(this, record);
}"""

CRASHES = """window.Worker = class extends Worker {
    constructor(url) { super(url), window.crash = () => this.postMessage({events: [["none"]]}) }
}"""

COUNTS_ASKING = """window.asked = 0;
if (navigator.storage) navigator.storage.persist = async () => ++window.asked > 0"""


class Keeping(ConsoleTest):
    def test_projects_are_kept_as_typed_and_can_be_renamed_copied_and_deleted(self):
        tab = self.edit(first=COUNTS_ASKING)
        self.append("-- kept")
        self.keeps("mine/main.lua", "-- kept")
        self.assertEqual(tab.run("asked"), 1)
        tab.press("Escape", "KeyZ")
        tab.expect("presses 1")
        self.choose("Projects")
        self.shows("in this browser's storage")
        self.choose("Copy")
        self.shows("mine-copy")
        self.choose("Rename", beside="mine")
        for name, refusal in [("MINE-copy", "taken"), ("a/b", "cannot hold /")]:
            tab.press("KeyA", modifiers=CTRL)
            tab.type(name + "\n")
            self.shows(refusal)
        tab.press("KeyA", modifiers=CTRL)
        tab.type("the best\n")
        tab.until(lambda: self.projects() == ["mine-copy", "the best"])
        self.editing("the best")
        self.choose("Delete", beside="mine-copy")
        self.choose("Download it, then delete")
        copy = zipfile.ZipFile(self.downloaded("mine-copy.zip"))
        self.assertIn(b"-- kept", copy.read("mine-copy/main.lua"))
        tab.until(lambda: self.projects() == ["the best"])

        self.reload()
        self.editing("the best")
        tab.press("Escape", "KeyZ")
        tab.expect("presses 2")

    def test_a_crash_loses_nothing(self):
        tab = self.edit(first=CRASHES)
        self.append("print('kept')")
        tab.expect("word one")
        self.keeps("mine/main.lua", "print('kept')")
        tab.run("crash()")
        self.shows("your projects are safe")
        self.choose("Back up")
        backup = zipfile.ZipFile(self.downloaded("cairn-backup-*.zip"))
        self.assertIn(b"print('kept')", backup.read("mine/main.lua"))
        tab.lines.clear()
        tab.problems.clear()
        self.choose("Start again", "Projects", "Open")
        tab.expect("kept")

    def test_a_full_store_is_told_of_and_catches_up(self):
        tab = self.edit(first=FILLS)
        self.keeps("mine/main.lua", "word")
        tab.run("window.full = true")
        self.append("")
        self.shows("The browser's storage is full")
        self.choose("Close")
        tab.until(lambda: tab.run("document.activeElement.id") == "typing")
        self.append("print('late')")
        self.shows("Not saved", "#place")
        self.assertNotIn(b"late", self.stored()["mine/main.lua"])
        tab.run("window.full = false")
        self.keeps("mine/main.lua", "print('late')")
        self.shows("Saved in this browser", "#place")

    def test_with_storage_blocked_work_goes_on_and_can_be_carried_away(self):
        tab = self.edit(first=BLOCKED)
        self.shows("The browser blocks storage")
        self.choose("Download it now")
        backup = self.downloaded("cairn-backup-*.zip")
        self.assertEqual(zipfile.ZipFile(backup).read("mine/main.lua"), TALKER.encode())
        self.reload()
        self.assertIn("the browser asks: beforeunload", tab.lines)
        self.bring(backup)
        self.editing("mine")

    def test_a_store_that_is_cleared_under_the_page_is_filled_again(self):
        tab = self.edit()
        self.keeps("mine/main.lua", "word")
        self.bring(self.write("notes.txt", "old"))
        self.keeps("mine/notes.txt", "old")
        tab.run("new Promise(resolve => indexedDB.deleteDatabase('cairn').onsuccess = resolve), 0")
        self.append("-- new")
        self.keeps("mine/main.lua", "-- new")
        self.keeps("mine/notes.txt", "old")
        self.assertEqual(self.projects(), ["mine"])

    def second_tab(self, **options):
        self.keeps("mine/main.lua", "word")
        self.tab = self.browser.open_tab(self.user)
        self.open(**options)
        self.choose("Projects", "Open")
        self.editing("mine")
        return self.tab

    def test_two_tabs_follow_each_other_and_keep_both_sides_of_a_clash(self):
        first, second = self.edit(), self.second_tab(first=FILLS)
        self.append("word = 'two'")
        first.expect("word two.")

        second.run("window.full = true")
        second.press("Enter")
        self.shows("The browser's storage is full")
        self.tab = first
        first.focus()
        self.append("-- first's")
        self.keeps("mine/main.lua", "-- first's\n")
        second.run("window.full = false")
        self.tab = second
        self.shows("Two tabs changed one file")
        self.keeps("mine (other tab)/main.lua", "-- first's")
        self.assertTrue(self.stored()["mine/main.lua"].endswith(b"'two'\n\n"))

    def test_a_project_that_another_tab_deletes_stays_while_it_is_open(self):
        first, _ = self.edit(), self.second_tab()
        self.choose("Projects", "Delete", "Delete")
        self.tab = first
        self.shows("Another tab removed this project")
        self.keeps("mine/main.lua", "word")

    @chromium_only
    def test_a_tab_that_is_killed_has_lost_nothing(self):
        tab = self.edit()
        self.append("-- kept")
        self.keeps("mine/main.lua", "-- kept")
        tab.browser.send("Page.crash", tab.session)
        self.tab = self.browser.open_tab(self.user)
        self.open()
        self.choose("Projects", "Open")
        self.tab.expect("word one.")


class KeepingInFirefox(Keeping):
    BROWSER = Firefox
    USUALLY = ["kept_as_typed"]
