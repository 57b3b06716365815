"""The shelf, with carts in the current folder."""

from window.desktop import WindowTest, desktop

from support import png

SCREEN = (100, 200)  # a place on the shelf's television, at scale 2
LABELS = 380  # a row through the labels on the lower plank


def solid(color, update=""):
    """A cart that fills its screen with a colour of its own."""
    main = f"function draw() clear(0) end function update() {update} end"
    return main, {"palette.hex": f"{color:06x}\n"}


class ShelfTest(WindowTest):
    def open_shelf(self, **options):
        self.open("--scale", 2, **options)
        self.assertEqual(self.title(), "Cairn")

    def test_a_cart_is_previewed_played_and_left(self):
        self.cart(*solid(0x123456, "if pressed('b') then print('hello') end"), name="my game")
        self.open_shelf()
        self.keys("Left")  # round to the last
        self.await_color(*SCREEN, 0x123456)
        self.keys("Return")
        self.await_title("my game")
        self.keys("x")
        self.await_line("hello")
        self.keys("Escape Up Up Return")
        self.await_title("Cairn")
        self.await_color(*SCREEN, 0x123456)
        self.keys("ctrl+q")
        self.await_exit()

    def test_the_pointer_picks_a_cart_by_its_label_and_quit_leads_back(self):
        main, files = solid(0x204060, "if pressed('b') then quit() end")
        files["palette.hex"] += "abcdef\n"
        self.cart(main, {**files, "label.png": png([[(0xAB, 0xCD, 0xEF, 255)]])}, name="a")
        self.cart(*solid(0x654321), name="b")
        self.open_shelf()
        self.keys("Left")
        self.await_color(*SCREEN, 0x654321)
        self.game.until(lambda: {0xABCDEF, 0x654321} <= set(desktop().row(LABELS)))
        rows = []  # until the shelf has stopped sliding
        self.game.until(lambda: rows.append(desktop().row(LABELS)) or rows[-10:] == rows[-1:] * 10)
        self.click(rows[-1].index(0xABCDEF) + 40, LABELS)
        self.await_color(*SCREEN, 0x204060)
        self.click(*SCREEN)
        self.await_title("a")
        self.keys("x")
        self.await_title("Cairn")

    def test_broken_carts_and_other_files_do_not_get_in_the_way(self):
        self.cart(*solid(0x445566), name="a")
        self.cart("while true do end", name="b")
        self.cart("function draw() error('no') end print('heard')", name="c")
        self.cart("", {"palette.hex": "nonsense"}, name="d")
        self.write("e.lua", "function draw(")
        self.write("f.lua", "return 'a library'")
        self.write("g.png", png([[(0, 0, 0, 255)]]))
        self.write("h/notes.txt", "")
        self.open_shelf()
        self.keys("Left " * 5)
        self.await_color(*SCREEN, 0x445566)
        self.assertEqual(self.game.out() + self.game.err(), "")

    def test_inside_a_cart_it_lists_that_cart_and_not_its_modules(self):
        main, files = solid(0x778899)
        folder = self.cart(main, {**files, "view.lua": "function draw() end"})
        self.open_shelf(cwd=folder)
        self.keys("Left")
        self.await_color(*SCREEN, 0x778899)

    def test_a_tall_cart_is_previewed_whole(self):
        main = "function draw() clear(0) line(0, 0, 127, 0, 1) line(0, 235, 127, 235, 2) end"
        colors = "000000\n112233\n332211\n"
        self.cart(main, {"cart.lua": "return { height = 236 }", "palette.hex": colors})
        self.open_shelf()
        self.keys("Up")  # round to the last row
        self.await_color(SCREEN[0], 2 * 6, 0x112233)
        self.await_color(SCREEN[0], 2 * (6 + 235), 0x332211)

    def test_options_for_a_run_need_a_cart(self):
        self.assertIn("CART is missing", self.cairn("--frames", 1, status=2).stderr)
