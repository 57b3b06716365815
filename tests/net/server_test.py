"""What a host and a relay serve over TCP: WebSockets, pages and the list of rooms."""

import contextlib
import functools
import json
import re
import shutil
import socket
import subprocess
import unittest
from unittest import mock

from net import wires
from net.proxy import LOOPBACK, StreamProxy
from net.raw import code_of
from net.rig import MIXER, NetTest, by_websocket, get, mashing, port_of, via
from support import CAIRN, PATIENCE, ROOT

FRAMES = 300
PLAYERS = [mashing(seed, FRAMES) for seed in range(3)]


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


def has_namespaces():
    tools = shutil.which("unshare") and shutil.which("ip")
    command = ["unshare", "-rn", "ip", "link", "add", "type", "veth"]
    return tools and subprocess.run(command, capture_output=True).returncode == 0


class Playing(NetTest):
    def setUp(self):
        super().setUp()
        self.game = self.cart(MIXER)

    def play_out(self, host, *invites):
        guests = []
        for seat, invite in enumerate(invites, 1):
            guests.append(self.join(invite, "--frames", FRAMES, lines=PLAYERS[seat]))
            self.await_error(guests[-1], f"you are player {seat + 1}")
        self.finish(host, *guests)
        expected = self.offline(self.game, PLAYERS[: len(invites) + 1], FRAMES)
        self.assert_agree(expected, host, *guests)

    def hosted(self, *arguments, **options):
        return self.host(self.game, "--frames", FRAMES, *arguments, lines=PLAYERS[0], **options)

    def test_udp_and_websocket_players_mix(self):
        for relay in (None, f"ws://{LOOPBACK}:{self.relay().port}"):
            host = self.hosted("--players", 3, relay=relay)
            self.assertEqual(host.link, "http://" + host.invite.replace("/", "/play#"))
            self.play_out(host, host.link, by_websocket(host.invite))

    def test_where_udp_gets_nowhere_an_invite_still_works(self):
        only_tcp = self.proxy(self.relay().port, StreamProxy, round_trip=0.01)
        host = self.hosted(relay=only_tcp.port)
        self.play_out(host, host.invite)

    @unittest.skipUnless(has_ipv6(), "needs IPv6")
    def test_ipv6(self):
        relay = self.start("relay", "--bind", "::1", "--port", 0)
        host = self.hosted(relay=self.await_error(relay, r"listening on (\[::1\]:\d+)")[1])
        self.assertRegex(host.link, r"^http://\[::1\]:\d+/play#")
        self.play_out(host, host.link)

    def test_an_executable_goes_online_only_if_it_was_given_a_relay(self):
        relay = f"{LOOPBACK}:{self.relay().port}"
        self.cairn("export", self.game, "--exe", "-o", "alone")
        self.finish(self.start("--host", "--headless", program=self.dir / "alone"), status=2)
        self.cairn("export", self.game, "--exe", "--relay", relay, "-o", "online")
        with mock.patch.object(
            self, "start", functools.partial(self.start, program=self.dir / "online")
        ):
            host = self.peer(("--host",), PLAYERS[0], ("--frames", FRAMES))
            link = self.await_error(host, r"link: (\S+)\n")[1]
            guest = self.peer(("--join", link), PLAYERS[1], ("--frames", FRAMES))
            notices = self.start("--licenses")
        self.finish(host, guest, notices)
        self.assert_agree(self.offline(self.game, PLAYERS[:2], FRAMES), host, guest)
        self.assertRegex(notices.out(), "(?s)Cairn.*libsodium.*LESSER GENERAL PUBLIC")
        errors = self.cairn(
            "export", self.game, "--exe", "--relay", "a b", "-o", "x", status=2
        ).stderr
        self.assertIn("--relay 'a b'", errors)

    def test_the_path_sees_no_code_cart_name_or_chat(self):
        relay = self.relay()
        proxy = self.proxy(relay.port, round_trip=0, jitter=0, loss=0)
        game = self.cart("function update() print(playerName(2), typed(2)) end", name="overheard")
        host = self.host(game, "--frames", 20, relay=proxy.port)
        guest = self.join(host.invite, "--name", "Zebedee", lines=[(5, 'typed "secret"')])
        self.finish(host, guest)
        self.assertIn("Zebedee\tsecret\n", host.out())
        seen = b"".join(proxy.seen)
        for secret in (b"Zebedee", b"secret", b"overheard", code_of(host.invite)):
            self.assertNotIn(secret, seen)

    def test_a_cut_websocket_is_called_again(self):
        host = self.hosted()
        proxy = self.proxy(port_of(host.invite), StreamProxy, round_trip=0.04)
        invite = by_websocket(via(host.invite, proxy.port))
        guest = self.join(invite, "--frames", FRAMES, lines=PLAYERS[1])
        self.await_frame(guest, 50)
        proxy.drop()
        self.finish(host, guest)
        self.assert_agree(self.offline(self.game, PLAYERS[:2], FRAMES), host, guest)

    @unittest.skipUnless(has_namespaces(), "needs a network namespace of its own")
    def test_each_of_a_hosts_addresses_answers_over_udp(self):
        """In a network of its own. Another program has the TCP port, so only UDP can work."""
        script = r"""set -e
            ip link set lo up
            unshare -n sleep 60 & guest=$!
            until [ "$(readlink /proc/$guest/ns/net)" != "$(readlink /proc/$$/ns/net)" ]; do :; done
            ip link add here type veth peer name there netns $guest
            ip address add 10.9.0.1/24 dev here; ip address add 10.9.0.2/24 dev here
            ip link set here up
            nsenter -n -t $guest sh -c 'ip address add 10.9.0.3/24 dev there; ip link set there up'
            python3 -c 'import os, socket, sys
taken = socket.create_server(("", 7460)); taken.set_inheritable(True); os.execv(sys.argv[1], sys.argv[1:])
' "$0" host game --headless --port 7460 --players 3 --frames 60 2>said & host=$!
            trap 'kill $guest $host 2>/dev/null || true' EXIT
            until code=$(grep -oP '^invite: .*/\K.*' said); do sleep 0.02; done
            nsenter -n -t $guest "$0" join 10.9.0.1/$code --headless &
            nsenter -n -t $guest "$0" join 10.9.0.2/$code --headless
            wait $host"""
        self.finish(self.start("-rn", "bash", "-c", script, CAIRN, program="unshare"))
        self.assertIn("put 10.9.0.2 in place of 10.9.0.1", (self.dir / "said").read_text())


class Pages(NetTest):
    def rooms(self, relay):
        return json.loads(get(relay.port, "/rooms")[1])

    def test_only_public_rooms_are_listed_and_only_while_they_last(self):
        relay, game = self.relay(), self.cart(MIXER)
        self.host(game, relay=relay.port)
        host = self.host(game, "--public", "<i>Ann's</i>", "--frames", 10**8, relay=relay.port)
        room = {"name": "<i>Ann's</i>", "game": "game", "code": host.invite[-16:], "players": 1}
        room |= {"seats": 2, "spectators": 0, "playing": False}
        relay.until(lambda: self.rooms(relay) == [room])
        self.join(host.invite, "--frames", 10**8)
        relay.until(lambda: self.rooms(relay) == [room | {"players": 2, "playing": True}])
        metrics = get(relay.port, "/metrics")[1].decode()
        for line in ("cairn_rooms 2", "cairn_listed_rooms 1", "cairn_guests 1"):
            self.assertIn(f"\n{line}\n", metrics)
        self.assertRegex(metrics, r'\A((# (HELP|TYPE) \w+ .*|\w+(\{\w+="[^"]*"\})? \d+)\n)+\Z')
        self.assertEqual(get(relay.port, "/healthz"), (200, b"ok\n"))
        host.terminate()
        relay.until(lambda: self.rooms(relay) == [])

    def test_the_games_are_the_operators_and_the_bundled_ones(self):
        files = {"cart.lua": "return { title = 'Mine', players = 3 }", "notes.txt": "private"}
        self.cart("", files, name="games/my game")
        self.cart("", {"cart.lua": "error '\\27]0;title\\7'"}, name="games/broken")
        self.write("games/my game/label.png", bytes(2**20 + 1))
        relay = self.relay("--games", "games")
        games = json.loads(get(relay.port, "/games")[1])
        bundled = sorted(cart.name for cart in (ROOT / "carts").iterdir())
        self.assertEqual([game["name"] for game in games], ["my game", *bundled])
        self.assertEqual((games[0]["title"], games[0]["players"]), ("Mine", 3))
        self.assertEqual(get(relay.port, "/games/my%20game")[0], 200)
        self.assertFalse(games[0]["label"])
        self.assertRegex(relay.err(), r"left out games/broken: .*\\027]0;title\\007")
        errors = self.cairn("relay", "--bind", LOOPBACK, "--games", "absent", status=1).stderr
        self.assertIn("absent: No such file", errors)

    def test_no_url_names_a_file(self):
        game = self.cart(MIXER)
        self.write("private.txt", "private")
        for port in (self.relay("--games", game).port, port_of(self.host(game).invite)):
            for path in (
                "/private.txt",
                "/../private.txt",
                "/games/../private.txt",
                "/games/game/main.lua",
                "/labels/%2e%2e%2fprivate.txt",
                f"/{self.dir}/private.txt",
            ):
                self.assertEqual(get(port, path), (404, b"There is no such page.\n"), path)
            self.assertEqual(get(port, "/", "POST")[0], 405)
            self.assertEqual(get(port, "/", "HEAD")[1], b"")

    def test_sockets_that_idle_or_ramble_are_closed_and_others_are_served(self):
        relay = self.relay()
        openings = [b"", b"GET /", b"GET / HTTP/1.1\r\nX: " + b"x" * 40000, b"\x16\x03" * 99]
        openings += [wires.WebSocket.REQUEST, wires.WebSocket.REQUEST + b"\x82\xff" + b"\x7f" * 12]
        socks = [socket.create_connection((LOOPBACK, relay.port), PATIENCE / 4) for _ in openings]
        for sock, opening in zip(socks, openings):
            sock.sendall(opening)
        self.assertEqual(get(relay.port, "/healthz")[0], 200)
        for sock in socks:
            with sock, contextlib.suppress(ConnectionResetError):
                while sock.recv(4096):
                    pass
        relay.until(lambda: re.search(rb"cairn_connections 0\n", get(relay.port, "/metrics")[1]))
