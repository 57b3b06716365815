"""`cairn debug`, and what is shipped for the editors that start it."""

import json
import re
import shutil
import subprocess
import unittest
import zipfile
from pathlib import Path
from xml.etree import ElementTree

from support import CAIRN, PATIENCE, ROOT, RUNNER, CairnTest, unix_only

MODULES = ROOT / "build-tools" / "node_modules"
needs_node = unittest.skipUnless(shutil.which("node"), "needs node")

# Stands in for VS Code, and prints what the extension asks of it.
VSCODE = """
const tell = (...what) => console.log(JSON.stringify(what));
exports.DebugAdapterExecutable = function(...command) { tell(...command); };
exports.workspace = {getConfiguration: () => ({get: () => "cairn"})};
exports.window = {};
exports.commands = {registerCommand(name, run) { tell(name); run({variable: {evaluateName: "a.b"}}); }};
exports.debug = {
    activeStackItem: {frameId: 3},
    activeDebugSession: {customRequest: (_, {expression, frameId}) => tell(expression, frameId)},
    registerDebugAdapterDescriptorFactory: (_, factory) => factory.createDebugAdapterDescriptor(),
};
"""


def framed(message):
    data = message if isinstance(message, bytes) else json.dumps(message).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(data), data)


def request(command, **arguments):
    return framed({"seq": 1, "type": "request", "command": command, "arguments": arguments})


class DebugTest(CairnTest):
    def talk(self, *pieces):
        """Sends it all at once, and returns the responses."""
        options = {"cwd": self.dir, "env": self.env, "timeout": PATIENCE, "check": True}
        said = subprocess.run(
            [*RUNNER, CAIRN, "debug"], input=b"".join(pieces), stdout=subprocess.PIPE, **options
        )
        messages = map(json.loads, re.split(rb"Content-Length: \d+\r\n\r\n", said.stdout)[1:])
        return [each for each in messages if each["type"] == "response"]

    @unix_only
    @needs_node
    @unittest.skipUnless((MODULES / "@vscode").exists(), ".ci/run installs the client")
    def test_sessions_with_a_real_client(self):
        command = ["node", Path(__file__).with_name("debug_client.js"), *RUNNER, CAIRN]
        env = {**self.env, "NODE_PATH": str(MODULES)}
        result = subprocess.run(
            command, cwd=self.dir, env=env, capture_output=True, text=True, timeout=4 * PATIENCE
        )
        self.assertEqual(result.returncode, 0, result.stdout[-6000:] + result.stderr[-3000:])

    def test_each_malformed_message_gets_an_error_and_the_next_is_read(self):
        for bad, why in [
            (b"hello\r\n\r\n", "Content-Length"),
            (b"Content-Length: -5\r\n\r\n", "Content-Length"),
            (b"x" * 5000, "Content-Length"),
            (framed(b" " * 5_000_000), "at most 4 MiB"),
            (framed(b""), "not JSON"),
            (framed(b"[" * 100_000), "not JSON"),
            (framed([1]), "a request has"),
            (framed({"seq": 1, "type": "event", "command": "threads"}), "a request has"),
            (framed({"seq": 1e99, "type": "request", "command": "threads"}), "'seq'"),
            (framed(b'{"seq": 1, "type": "request", "command": "\xff"}'), "\\255"),
        ]:
            with self.subTest(bad[:30]):
                refusal, answer = self.talk(bad, request("initialize"), b"Content-Le")
                self.assertFalse(refusal["success"])
                self.assertIn(why, refusal["message"])
                self.assertTrue(answer["body"]["supportsStepBack"])

    def test_a_packed_cart_gives_its_own_sources(self):
        main = "function update()\n  n = frame()\nend\n"
        self.cairn("pack", self.cart(main), "-o", "game.png")
        *_, stack, source = self.talk(
            request("initialize"),
            request("launch", program="game.png", headless=True, stopOnEntry=True),
            request("configurationDone"),
            request("stackTrace"),
            request("source", sourceReference=1),
        )
        shown = stack["body"]["stackFrames"][0]["source"]
        self.assertEqual(shown, {"name": "main.lua", "sourceReference": 1})
        self.assertEqual(source["body"]["content"], main)

    def test_a_new_cart_has_a_configuration_that_launches(self):
        self.cairn("new", "game")
        text = (self.dir / "game/.vscode/launch.json").read_text()
        play = json.loads(text.replace("${workspaceFolder}", "game"))["configurations"][0]
        self.assertEqual((play["type"], play["request"]), ("cairn", "launch"))
        _, launched = self.talk(request("initialize"), request("launch", **play, headless=True))
        self.assertTrue(launched["success"], launched)

    @unix_only
    @needs_node
    def test_the_extension_starts_the_adapter_and_has_its_commands(self):
        with zipfile.ZipFile(Path(CAIRN).parent / "packaging" / "cairn.vsix") as archive:
            archive.extractall(self.dir)
        package = json.loads((self.dir / "extension/package.json").read_text())
        identity = ElementTree.parse(self.dir / "extension.vsixmanifest").find(".//{*}Identity")
        self.assertEqual(identity.get("Version"), package["version"])
        self.assertIn(package["version"], self.cairn("--version").stdout)
        self.write("node_modules/vscode.js", VSCODE)
        script = "require('./extension').activate({subscriptions: []})"
        said = subprocess.check_output(["node", "-e", script], cwd=self.dir, timeout=PATIENCE)
        started, *rest = map(json.loads, said.splitlines())
        self.assertEqual(started, ["cairn", ["debug"]])
        declared = [[each["command"]] for each in package["contributes"]["commands"]]
        self.assertEqual(rest[::2], declared)
        words = ["who a.b", "plot a.b", "back into", "back out"]
        self.assertEqual(rest[1::2], [[each, 3] for each in words])
