"""The shipped HAProxy configuration, with TLS, in front of two relays."""

import json
import re
import shutil
import signal
import socket
import ssl
import subprocess
import unittest
import urllib.error
import urllib.request

from net.proxy import LOOPBACK
from net.rig import MIXER, NetTest, get, mashing
from support import ROOT

HAPROXY = shutil.which("haproxy") or shutil.which("/usr/sbin/haproxy")
ROOMS = 12


@unittest.skipUnless(HAPROXY and shutil.which("openssl"), "needs haproxy and openssl")
class BehindHaproxy(NetTest):
    def setUp(self):
        super().setUp()
        self.game = self.cart(MIXER)
        self.relays = [self.relay(), self.relay()]
        make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
        make += " -subj /CN=localhost -addext subjectAltName=DNS:localhost -keyout /dev/stdout"
        pem = self.write("cairn.pem", subprocess.run(make.split(), capture_output=True).stdout)
        fronts = [socket.create_server((LOOPBACK, 0)) for _ in range(2)]
        config = (ROOT / "packaging/haproxy.cfg").read_text()
        for shipped, own in {
            ":::80 v4v6": f"fd@{fronts[0].fileno()}",
            ":::443 v4v6": f"fd@{fronts[1].fileno()}",
            "/etc/haproxy/cairn.pem": pem,
            "maxconn 8000": "maxconn 200",
            "user haproxy\n    group haproxy": "",
            ":7461": f":{self.relays[0].port}",
            ":7462": f":{self.relays[1].port}",
        }.items():
            self.assertIn(shipped, config)
            config = config.replace(shipped, str(own))
        given = [front.fileno() for front in fronts]
        self.proxy_process = self.start(
            "-db", "-f", self.write("haproxy.cfg", config), program=HAPROXY, pass_fds=given
        )
        self.plain_port, port = (front.getsockname()[1] for front in fronts)
        for front in fronts:
            front.close()
        self.address = f"https://localhost:{port}"
        self.trust = ssl.create_default_context(cafile=pem)
        self.env["SSL_CERT_FILE"] = str(pem)
        # libwebsockets 4.1 now and then leaks OpenSSL's objects when a call over TLS is cut off.
        leaks = self.write("leaks", "leak:libcrypto\nleak:libssl\n")
        self.env["LSAN_OPTIONS"] = f"suppressions={leaks}"

    def fetch(self, path):
        opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=self.trust)
        )
        with opener.open(self.address + path) as answer:
            return answer.read()

    def await_listed(self, count):
        self.proxy_process.until(lambda: len(json.loads(self.fetch("/rooms"))) == count)

    def room_count(self, relay):
        return int(re.search(rb"\ncairn_rooms (\d+)", get(relay.port, "/metrics")[1])[1])

    def test_rooms_are_spread_listed_as_one_and_outlast_a_relay(self):
        players = [mashing(seed, 400) for seed in (1, 2)]
        arguments = ("--frames", 400, "--public", "ours")
        host = self.host(self.game, *arguments, lines=players[0], relay=self.address)
        self.assertRegex(host.link, rf"^{self.address}/play#\w{{16}}$")
        lost = max(self.relays, key=self.room_count)
        others = [self.host(self.game, *arguments, relay=self.address) for _ in range(ROOMS - 1)]
        # The rooms' names are random, so now and then all of them fall to one relay.
        while not all(map(self.room_count, self.relays)):
            self.assertLess(len(others), 3 * ROOMS, "one relay has every room")
            others.append(self.host(self.game, *arguments, relay=self.address))
        self.await_listed(len(others) + 1)
        self.assertEqual(sum(map(self.room_count, self.relays)), len(others) + 1)

        guest = self.join(host.link, "--frames", 400, lines=players[1])
        self.await_error(guest, "you are player 2")
        guest.send_signal(signal.SIGSTOP)  # so that the game cannot end before the relay does
        lost.kill()
        guest.send_signal(signal.SIGCONT)
        self.finish(host, guest)
        self.assertIn("the relay is back", host.err())
        self.assert_agree(self.offline(self.game, players, 400), host, guest)
        self.await_listed(len(others))

        self.await_error(self.proxy_process, " is DOWN")  # or it would never learn of the return
        self.relay(port=lost.port)
        self.await_error(self.proxy_process, " is UP")
        self.finish(*[self.join(other.link, "--frames", 5) for other in others])

    def test_metrics_stay_private_and_http_leads_to_https(self):
        for path in ("/metrics", "/x/../%6detrics"):
            with self.assertRaisesRegex(urllib.error.HTTPError, "403"):
                self.fetch(path)
        self.assertEqual(get(self.plain_port, "/play")[0], 302)

    def test_a_certificate_that_is_not_trusted_or_is_anothers_is_refused(self):
        hosting = ("host", self.game, "--headless", "--relay")
        by_number = self.address.replace("localhost", LOOPBACK)
        self.assertIn(
            "certificate is not trusted", self.cairn(*hosting, by_number, status=1).stderr
        )
        del self.env["SSL_CERT_FILE"]
        errors = self.cairn(*hosting, self.address, status=1).stderr
        self.assertIn("certificate is not trusted", errors)
