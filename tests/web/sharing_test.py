"""Files and links, into the whole console and out of it."""

import json
import random
import shutil
import zipfile

from cli.import_test import Pico8
from support import png
from web.browser import chromium_only
from web.console_rig import TALKER, ConsoleTest
from web.firefox import Firefox
from web.tab import CTRL

DOT = png([[(255, 0, 0, 255)]])
SAME_ID = {"cart.lua": "return { id = 'same' }"}

# Stands in for the user's choice of a folder, with one in the browser's own file system.
PICKS_A_FOLDER = """window.folder = navigator.storage.getDirectory()
    .then(root => root.getDirectoryHandle("outside", {create: true}));
window.showDirectoryPicker = () => folder;
window.put = async (name, text) => {
    const stream = await (await (await folder).getFileHandle(name, {create: true})).createWritable();
    await stream.write(text), await stream.close();
};
window.get = async name => (await (await (await folder).getFileHandle(name)).getFile()).text()"""


class Sharing(ConsoleTest):
    def zip(self, name, files):
        with zipfile.ZipFile(self.dir / name, "w", zipfile.ZIP_DEFLATED) as made:
            for path, content in files.items():
                made.writestr(path, content)
        return self.dir / name

    def cartridge(self, name, main=TALKER, files=SAME_ID):
        self.cairn("pack", self.cart(main, files, "mine"), "-o", self.write(name, ""))
        return self.dir / name

    def refuses(self, text):
        self.shows(text, "dialog[open]")
        self.choose("Close")

    def test_each_kind_of_file_becomes_a_project_and_replaces_none(self):
        self.edit("-- the first")
        self.cairn("pack", "8bomb", "-o", "8bomb.png")
        self.cairn("unpack", "8bomb.png", "whole")
        self.bring(self.dir / "8bomb.png")
        self.editing("8bomb")
        whole = (self.dir / "whole").rglob("*.*")
        native = {
            path.relative_to(self.dir / "whole").as_posix(): path.read_bytes() for path in whole
        }
        self.tab.until(lambda: self.stored("/cairn-carts/8bomb") == native)

        self.bring(self.cartridge("renamed.png"))
        self.editing("mine-2")
        mac = {"jeu é/main.lua": TALKER, "jeu é/a/b.png": DOT, "__MACOSX/jeu é/._main.lua": "?"}
        self.bring(self.zip("Archive.ZIP", {**mac, "jeu é/empty.txt": ""}))
        self.editing("jeu é")
        self.bring(self.write("old.p8.png", Pico8().picture()))
        self.refuses("Cairn does not run PICO-8's code")
        self.editing("old")
        self.choose("Shelf")
        self.shows("Edit", "#bar")
        self.bring(self.write("<b>art.png", DOT))
        self.editing("-b-art")
        self.bring(self.write("sprites.png", png([[(0, 0, 255, 255)]])))
        self.choose("Keep both")
        self.keeps("-b-art/sprites2.png", "PNG")
        self.assertEqual(self.stored()["-b-art/sprites.png"], DOT)  # until the palette recolours it
        self.bring(self.write("mine.gpl", "GIMP Palette\n18 52 86\n"))
        self.tab.until(lambda: self.tab.press("Enter") or "-b-art/palette.hex" in self.stored())
        self.keeps("-b-art/palette.hex", "123456")
        stored = self.stored()
        self.assertEqual((stored["jeu é/a/b.png"], stored["jeu é/empty.txt"]), (DOT, b""))
        self.assertEqual(stored["mine/main.lua"], b"-- the first")

    def test_files_brought_together_do_not_replace_each_other(self):
        self.open()
        self.bring(self.write("hero.png", DOT), self.write("sprites.png", DOT))
        self.editing("sprites")
        self.keeps("sprites/hero.png", "PNG")
        self.bring(self.write("hero2.png", DOT), self.dir / "hero.png")
        self.choose("Keep both")
        self.keeps("sprites/hero3.png", "PNG")

    def test_bad_files_are_refused_by_name(self):
        self.open()
        good, cartridge = self.zip("a.zip", {"main.lua": TALKER}), self.cartridge("a.png")
        flipped = bytearray(good.read_bytes())
        flipped[50] ^= 1
        for path, reason in [
            (self.write("cut.zip", good.read_bytes()[:-9]), "cut.zip is damaged"),
            (self.write("bit.zip", flipped), "bit.zip: main.lua is damaged"),
            (self.zip("case.zip", {"g/Main.lua": ""}), "Rename g/Main.lua"),
            (self.zip("out.zip", {"main.lua": "", "../x/main.lua": ""}), "leads out of its folder"),
            (self.zip("many.zip", dict.fromkeys(map(str, range(20001)), "")), "over 20000 files"),
            (self.write("cut.png", cartridge.read_bytes()[:-300]), "cut.png: "),
            (self.write("bad.p8", "words"), "bad.p8"),
            (self.write("essay.doc", "words"), "essay.doc is not a cartridge"),
        ]:
            self.bring(path)
            self.refuses(reason)
        self.assertEqual(self.projects(), [])

    @chromium_only
    def test_a_dropped_folder_or_cartridge(self):
        tab = self.open()
        tab.drop(self.cart(TALKER, {"art/dot.png": DOT, ".git/HEAD": "x"}, "dropped"))
        self.editing("dropped")
        tab.drop(self.cartridge("a.png"))
        self.editing("mine")
        self.keeps("mine/main.lua", "word")
        self.assertEqual(set(self.stored("/cairn-carts/dropped")), {"main.lua", "art/dot.png"})

    @chromium_only
    def test_a_real_folder_is_worked_on_beside_another_editor(self):
        tab = self.open(self.serve() + "/cairn.html", first=PICKS_A_FOLDER)
        tab.run(f"put('main.lua', {json.dumps(TALKER)})")
        self.choose("Open", "Work in a folder")
        tab.expect("word one.")
        tab.run(f"put('main.lua', {json.dumps(TALKER.replace('one', 'two'))})")
        tab.expect("word two.")
        self.editing("outside")
        self.append("-- here")
        tab.press("KeyS", modifiers=CTRL)
        tab.until(lambda: tab.run("get('main.lua').catch(String)").endswith("-- here\n"))
        self.assertEqual(self.projects(), [])

    def test_a_link_plays_for_a_stranger_who_can_edit_a_copy(self):
        site = self.serve()
        tab = self.edit(url=site + "/cairn.html")
        self.choose("Share", "Copy link")
        link = tab.until(lambda: tab.run("document.querySelector('dialog input')?.value"))
        self.choose("Close")
        self.bring(
            self.write(
                "noise.png",
                png(
                    [[random.Random(x * 99 + y).randbytes(4) for x in range(99)] for y in range(99)]
                ),
            )
        )
        self.keeps("mine/noise.png", "PNG")
        self.choose("Share", "Copy link")
        self.shows("too large for a link")

        tab = self.tab = self.stranger()
        self.open(link).expect("word one.")
        self.assertEqual(self.projects(), [])
        self.choose("Edit")
        self.editing("mine")
        self.keeps("mine/main.lua", TALKER)
        tab.run(f"location = '{link[:-20]}'")
        self.refuses("The link")

    def test_a_strangers_cart_reaches_no_project_and_no_other_save(self):
        site, other_site = self.serve(), self.serve()
        self.open(f"{site}/cairn.html")
        self.bring(self.cartridge("open/a.png"))
        self.editing("mine")
        self.tab.press("Escape", "KeyZ")
        self.tab.until(lambda: self.stored("/data/saves"))
        before = self.stored(), self.stored("/data/saves/cairn-carts")
        shutil.copy(self.dir / "open/a.png", self.dir / "open/b.png")
        for name, presses in [("a", 1), ("b", 1), ("a", 2)]:
            saves = self.stored("/data/saves/visiting")
            self.tab.lines.clear()
            self.open(f"{site}/cairn.html?cart={other_site}/open/{name}.png").expect("word one.")
            self.tab.press("KeyZ")
            self.tab.expect(f"presses {presses}")
            self.tab.until(lambda: self.stored("/data/saves/visiting") != saves)
        self.assertEqual((self.stored(), self.stored("/data/saves/cairn-carts")), before)

        shutil.copy(self.dir / "open/a.png", self.dir / "shut.png")
        for address, reason in [
            (f"{other_site}/shut.png", "CORS"),
            ("open/none.png", "the site answers 404"),
            ("mine/main.lua", "is not a cartridge"),
        ]:
            self.open(f"{site}/cairn.html?cart={address}")
            self.shows(reason, "dialog[open]")
        self.tab.requests.clear()
        self.tab.problems.clear()

    def test_a_game_exported_with_the_workbench_can_be_edited_from_its_menu(self):
        cart = self.cart(TALKER, {"cart.lua": "return { title = '<b>Mine' }"}, "mine")
        self.cairn("export", cart, "--workbench", "-o", "game.html")
        tab = self.open((self.dir / "game.html").as_uri())
        tab.expect("word one.")
        tab.until(lambda: tab.run("document.title") == "<b>Mine")
        self.assertEqual(tab.box("#bar")["height"], 0)
        tab.press("Escape", "ArrowUp", "ArrowUp", "Enter")
        self.editing("mine")
        self.append("word = 'two'")
        tab.expect("word two.")


class SharingInFirefox(Sharing):
    BROWSER = Firefox
    USUALLY = ["each_kind_of_file"]
