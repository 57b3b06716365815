"""Hosting and joining: what travels, what is kept, and how games end."""

import random
import re
import signal
import socket

from net.proxy import LOOPBACK
from net.rig import MIXER, NetTest, mashing, port_of, via
from support import ROOT, png

FRAMES = 400
ENDLESS = 10**8
PLAYERS = [mashing(seed, FRAMES) for seed in range(4)]


class PlayingTest(NetTest):
    def setUp(self):
        super().setUp()
        self.game = self.cart(MIXER)

    def pair(self, host_arguments=(), guest_arguments=(), players=PLAYERS, frames=FRAMES, status=0):
        """Plays a game for two, with enough delay that frames are predicted."""
        host = self.host(self.game, "--frames", frames, *host_arguments, lines=players[0])
        proxy = self.proxy(port_of(host.invite), round_trip=0.01, jitter=0.002, loss=0)
        invite = via(host.invite, proxy.port)
        guest = self.join(invite, "--frames", frames, *guest_arguments, lines=players[1])
        self.finish(host, guest, status=status)
        return host, guest

    def test_buttons_pointer_and_text_arrive_on_their_frames(self):
        extra = [(1, "pointer -5 300 down"), (2, 'typed "é \\"hi\\"\\n"'), (3, 'typed "x"')]
        players = [PLAYERS[0], sorted(PLAYERS[1] + extra, key=lambda line: line[0])]
        host, guest = self.pair(("--seed", -7), players=players)
        expected = self.offline(self.game, players, FRAMES, seed=-7)
        self.assert_agree(expected, host, guest)
        self.assertIn('2\t2\ttyped\té "hi"\n\n3\t2\ttyped\tx\n', guest.out())
        self.assertEqual(self.picture(host), self.picture(expected))
        self.assertNotEqual(self.picture(guest), self.picture(host), "drawFor")

    def test_sound_and_film_hold_confirmed_frames_only(self):
        host, guest = self.pair(("--gif", "host.gif"), ("--wav", "guest.wav"))
        self.offline(self.game, PLAYERS[:2], FRAMES, "--gif", "alone.gif", "--wav", "alone.wav")
        for online, alone in (("host.gif", "alone.gif"), ("guest.wav", "alone.wav")):
            self.assertEqual((self.dir / online).read_bytes(), (self.dir / alone).read_bytes())
        self.assertTrue(any((self.dir / "alone.wav").read_bytes()[100:]))

    def test_the_hosts_save_is_shared_and_a_guests_is_left_alone(self):
        for name, seed in (("host.save", 1), ("guest.save", 2)):
            lines = self.write("alone.in", "1 left\n")
            self.play(MIXER, "--save", name, "--seed", seed, "--replay", lines, frames=100)
        before = (self.dir / "guest.save").read_bytes()
        saved = self.play(MIXER, "--save", "host.save").stdout.split()[3]
        host, guest = self.pair(("--save", "host.save"), ("--save", "guest.save"))
        self.assertEqual(guest.out().split()[:4], ["start", "2", "true", saved])
        self.assertEqual((self.dir / "guest.save").read_bytes(), before)
        after = self.play(MIXER, "--save", "host.save").stdout.split()[3]
        self.assertEqual(after, host.out().split()[-1])

    def test_four_players_through_the_relay_and_one_who_leaves_early(self):
        arguments = ("--frames", FRAMES)
        relay = self.relay()
        peers = [
            self.host(self.game, "--players", 4, *arguments, lines=PLAYERS[0], relay=relay.port)
        ]
        for seat in (1, 2, 3):
            frames = 150 if seat == 2 else FRAMES
            peers.append(self.join(peers[0].invite, "--frames", frames, lines=PLAYERS[seat]))
            self.await_error(peers[-1], f"you are player {seat + 1}")
        self.finish(*peers)
        early = [line for line in PLAYERS[2] if line[0] <= 150] + [(151, "-")]
        expected = self.offline(self.game, [*PLAYERS[:2], early, PLAYERS[3]], FRAMES)
        self.assert_agree(expected, peers[0], peers[1], peers[3])
        self.assertIn("player 3 has left", peers[1].err())

    def test_a_large_cart_arrives_whole(self):
        chance = random.Random(1)
        noise = [[(*chance.randbytes(3), 255) for _ in range(256)] for _ in range(256)]
        main = "print(image('noise'):get(255, 255), image('noise'):get(7, 9))"
        self.game = self.cart(main, {"noise.png": png(noise)})
        host = self.host(self.game, "--frames", 5, relay=self.relay().port)
        guest = self.join(host.invite)
        self.finish(host, guest)
        self.assert_agree(host, guest)
        self.assertRegex(guest.out(), r"^\d+\t\d+\n$")

    def test_tiled_ldtk_and_aseprite_files_arrive_and_roll_back(self):
        self.game = ROOT / "tests/fixtures/api-art"
        host, guest = self.pair(frames=120)
        self.assert_agree(self.offline(self.game, PLAYERS[:2], 120), host, guest)
        self.assertEqual(self.picture(guest), self.picture(host))

    def test_every_bundled_cart_plays_or_is_watched(self):
        for cart in sorted((ROOT / "carts").iterdir()):
            with self.subTest(cart.name):
                host = self.host(cart, "--frames", FRAMES, lines=PLAYERS[0])
                guest = self.join(host.invite, "--frames", FRAMES, lines=PLAYERS[1])
                self.finish(host, guest)
                one = re.search(r"players = 1\b", (cart / "cart.lua").read_text())
                self.assertIn("you are a spectator" if one else "you are player 2", guest.err())
                expected = self.offline(cart, PLAYERS[: 1 if one else 2], FRAMES)
                self.assert_agree(expected, host, guest)
                self.assertEqual(self.picture(host), self.picture(expected))

    def test_either_peers_last_frame_ends_the_game_for_both(self):
        for frames in ((120, ENDLESS), (ENDLESS, 120)):
            host = self.host(self.game, "--frames", frames[0], lines=PLAYERS[0])
            guest = self.join(host.invite, "--frames", frames[1], lines=PLAYERS[1])
            self.finish(host, guest)
            self.assert_agree(self.offline(self.game, PLAYERS[:2], 120), host, guest)

    def test_an_interrupted_peer_leaves_on_the_same_frame_as_the_other(self):
        for leaver, farewell in ((0, "the host has left"), (1, "player 2 has left")):
            peers = [self.host(self.game, "--frames", ENDLESS, lines=PLAYERS[0])]
            peers.append(self.join(peers[0].invite, "--frames", ENDLESS, lines=PLAYERS[1]))
            self.await_frame(peers[0], 100)
            peers[leaver].send_signal(signal.SIGINT)
            self.finish(peers[leaver], status=-signal.SIGINT)
            self.finish(peers[1 - leaver])
            self.assert_agree(*peers)
            self.assertIn(farewell, peers[1 - leaver].err())

    def test_what_happens_only_in_a_predicted_frame_never_counts(self):
        # Player 2 lets go just in time, but the guess is that the button stays held.
        players = [[], [(frame, "a" if frame % 4 else "-") for frame in range(1, FRAMES)]]
        for deed in ("error('guessed')", "quit()", "print('guessed')", "drawFor = error"):
            with self.subTest(deed):
                condition = "frame() % 4 == 0 and button('a', 2) and frame() < 200"
                self.game = self.cart(f"function update() if {condition} then {deed} end end")
                host, guest = self.pair(("--stats",), players=players, frames=200)
                self.assertEqual(host.out(), "")
                self.assertIn("end 200\n", self.result(host)[1])
                self.assertNotIn("; 0 rollbacks", host.err())

    def test_a_real_error_or_quit_ends_everyone_on_its_frame(self):
        players = [[], [(77, "a")]]
        for deed, status in (("error('real')", 1), ("quit()", 0)):
            self.game = self.cart(f"function update() if button('a', 2) then {deed} end end")
            for peer in self.pair(players=players, status=status):
                self.assertIn("end 77\n", self.result(peer)[1])
                self.assertEqual(peer.err().count("main.lua:1: real"), status)
                self.assertNotIn("out of step", peer.err())

    def test_a_mismatch_stops_the_game_and_leaves_a_replay(self):
        # The order of C functions as keys follows their addresses, which differ between processes.
        main = """local order = {}
            for name, value in pairs(_G) do order[value] = name end
            function update()
              if frame() == 50 then for _, name in pairs(order) do print(name) end end
            end"""
        if len({self.play(main, frames=50).stdout for _ in range(4)}) < 4:
            self.skipTest("this system gives processes the same addresses")
        for peer in self.pair(status=1):
            self.assertGreaterEqual(
                int(re.search(r"out of step: by frame (\d+)", peer.err())[1]), 50
            )
            replay = re.search(r"replay is in (\S+)", peer.err())[1]
            self.cairn("run", self.game, "--headless", "--replay", replay)


class WaitingTest(NetTest):
    def test_peers_give_up_on_one_that_stays_away(self):
        game, arguments = self.cart(MIXER), ("--wait", 1, "--frames", ENDLESS)
        hosts = [self.host(game, *arguments) for _ in range(2)]
        guests = [self.join(host.invite, *arguments) for host in hosts]
        for victim in (hosts[0], guests[1]):
            self.await_frame(victim, 50)
            victim.kill()
        self.finish(guests[0], hosts[1], status=1)
        self.assertIn("the host could not be reached again", guests[0].err())
        self.assertIn("player 2 did not come back", hosts[1].err())

    def test_a_host_that_is_cut_off_gets_its_room_back(self):
        game, relay = self.cart(MIXER), self.relay()
        proxy = self.proxy(relay.port, round_trip=0.04, jitter=0, loss=0)
        host = self.host(game, "--frames", FRAMES, lines=PLAYERS[0], relay=proxy.port)
        guest = self.join(via(host.invite, relay.port), "--frames", FRAMES, lines=PLAYERS[1])
        self.await_frame(guest, 50)
        proxy.cut = True
        self.await_error(relay, "room 1: the host left: no answer")
        proxy.cut = False
        self.finish(host, guest)
        self.assert_agree(self.offline(game, PLAYERS[:2], FRAMES), host, guest)
        self.assertIn("room 1: taken back", relay.err())

    def test_a_game_outlasts_a_restart_of_its_relay(self):
        game, relay = self.cart(MIXER), self.relay()
        proxy = self.proxy(relay.port, round_trip=0.02, jitter=0, loss=0)
        host = self.host(game, "--frames", FRAMES, lines=PLAYERS[0], relay=proxy.port)
        guest = self.join(host.invite, "--frames", FRAMES, lines=PLAYERS[1])
        self.await_frame(guest, 50)
        relay.terminate()
        self.finish(relay)
        proxy.target = (LOOPBACK, self.relay().port)
        self.finish(host, guest)
        self.assert_agree(self.offline(game, PLAYERS[:2], FRAMES), host, guest)
        self.assertIn("the relay is back", host.err())


class UsageTest(NetTest):
    def refused(self, *arguments, status):
        return self.cairn(*arguments, "--headless", status=status).stderr

    def test_bad_invites_and_options_are_wrong_usage(self):
        for invite in ("", "hello", "127.0.0.1:7460/short", "127.0.0.1:99999/0123456789abcdef"):
            self.assertIn("is no invite", self.refused("join", invite, status=2))
        hosting = ("host", self.cart(MIXER), "--bind", LOOPBACK)
        for option, value in (
            ("--players", 5),
            ("--port", 65536),
            ("--relay", "a b"),
            ("--wait", 0),
        ):
            self.assertIn(option, self.refused(*hosting, option, value, status=2))

    def test_nobody_is_invited_to_a_game_that_cannot_start(self):
        pair = self.cart("", {"cart.lua": "return { players = 2 }"}, name="pair")
        with socket.socket(type=socket.SOCK_DGRAM) as taken:
            taken.bind((LOOPBACK, 0))
            for arguments, cause in (
                ((self.cart("error('broken')"), "--port", 0), "main.lua:1: broken"),
                ((pair, "--port", 0, "--players", 3), "takes at most 2 players"),
                ((pair, "--port", taken.getsockname()[1]), "Address already in use"),
            ):
                errors = self.refused("host", "--bind", LOOPBACK, *arguments, status=1)
                self.assertIn(cause, errors)
                self.assertNotIn("invite", errors)

    def test_invites_are_fresh_and_give_the_address_asked_for(self):
        game = self.cart(MIXER)
        plain, named = self.host(game), self.host(game, "--address", "games.example:99")
        self.assertRegex(plain.invite, r"^127\.0\.0\.1:\d+/[0-9a-z]{16}$")
        self.assertRegex(named.invite, r"^games\.example:99/")
        self.assertNotEqual(plain.invite[-16:], named.invite[-16:])
