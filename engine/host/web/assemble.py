"""Makes a page's one file from its template.

In a template, @@include FILE@@ stands for a file's text, @@base64 FILE@@ for its bytes, and
@@option NAME@@ for what the command line gives. Slots in capitals are left for `cairn export`.

The bundle is the page's modules and other files: each name and each content as a 4-byte length and
that many bytes, all in one LZMA stream, as the dense text of unpack/bundle.js. The text of each
element that is marked data-packed moves there too, under "#" and its id.

A page that carries other pages, to export games with, starts its bundle with theirs. So the code
that they share takes little room, and since the start of a stream can be unpacked alone, an export
only has to copy that.
"""

import argparse
import base64
import lzma
import re
import sys
from pathlib import Path

HERE = Path(__file__).parent
BUNDLE = re.compile(r'(?<=id="bundle" data-size=")\d+">([^<]*)')
PACKED = re.compile(r'(<(\w+) [^>]*id="([\w-]+)" data-packed[^>]*>)(.*?)(?=</\2>)', re.DOTALL)
DIGITS = [chr(code) for code in range(1, 127) if chr(code) not in "\t\n\f\r\x1a\x1b &<@"]
GROUP_BYTES = 6
PADDING = re.compile(r"^ *(//.*\n|/\*([^*]|\*(?!/))*\*/\n)|^ +", re.MULTILINE)  # comments, indents
LZMA_HEADER, LZMA_PROPERTIES = 13, 5  # the rest of the header is a size, which the page has itself
FILTERS = [{"id": lzma.FILTER_LZMA1, "preset": 9, "dict_size": 1 << 23, "pb": 0, "nice_len": 273}]


def record(name: str, data: bytes) -> bytes:
    return b"".join(len(part).to_bytes(4, "little") + part for part in (name.encode(), data))


def to_dense(data: bytes) -> str:
    text = []
    for at in range(0, len(data), GROUP_BYTES):
        group = data[at : at + GROUP_BYTES]
        number = int.from_bytes(group, "little")
        for _ in range(len(group) + 1):
            number, digit = divmod(number, len(DIGITS))
            text.append(DIGITS[digit])
    return "".join(text)


def from_dense(text: str) -> bytes:
    values, data = {digit: value for value, digit in enumerate(DIGITS)}, bytearray()
    for at in range(0, len(text), GROUP_BYTES + 1):
        group = text[at : at + GROUP_BYTES + 1]
        number = sum(values[digit] * len(DIGITS) ** place for place, digit in enumerate(group))
        data += number.to_bytes(len(group) - 1, "little")
    return bytes(data)


def pack(bundle: bytes) -> str:
    stream = lzma.compress(bundle, lzma.FORMAT_ALONE, filters=FILTERS)
    return to_dense(stream[:LZMA_PROPERTIES] + stream[LZMA_HEADER:])


def unpack(text: str) -> bytes:
    stream = from_dense(text)
    no_size = b"\xff" * (LZMA_HEADER - LZMA_PROPERTIES)
    return lzma.decompress(stream[:LZMA_PROPERTIES] + no_size + stream[LZMA_PROPERTIES:])


class Assembly:
    def __init__(self, options: argparse.Namespace) -> None:
        self.used: list[Path] = []
        self.options = {
            "connect": options.connect,
            "page": "".join(map(self.text, options.page)),
            "worker": "".join(map(self.text, options.worker)),
            "notices": "\n".join(self.read(path).decode() for path in options.notices),
            "unpacker": to_dense(self.read(options.unpacker)),
        }
        whole = self.text(options.template)
        parts = [record(f"#{name}", text.encode()) for _, _, name, text in PACKED.findall(whole)]
        bundle = self.bundle(options, b"".join(parts))
        filling = f'{len(bundle)}">{pack(bundle)}'
        self.page = BUNDLE.sub(lambda _: filling, PACKED.sub(r"\1", whole))

    def read(self, path: Path) -> bytes:
        self.used.append(path)
        return path.read_bytes()

    def text(self, path: Path) -> str:
        text = self.read(path).decode()
        if path.suffix == ".html":
            return re.sub(r"@@(include|base64|option) (\S+?)@@", self.expand, text)
        if re.search(r"</script|<!--|@@", text, re.IGNORECASE):
            sys.exit(f"{path}: holds text that would break out of its place in the page")
        return PADDING.sub("", text)

    def expand(self, match: re.Match[str]) -> str:
        kind, name = match.groups()
        if kind == "option":
            return str(self.options[name])
        if kind == "base64":
            return base64.b64encode(self.read(HERE / name)).decode()
        return self.text(HERE / name)

    def bundle(self, options: argparse.Namespace, elements: bytes) -> bytes:
        bundle, carried = b"", b""
        for path in options.carry:
            page = self.read(path).decode()
            bundle += unpack(BUNDLE.findall(page)[0])
            carried += record(f"web/{path.name}", BUNDLE.sub(f'{len(bundle)}">', page).encode())
        bundle += record("sound.wasm", self.read(options.sound))
        bundle += record("core.wasm", self.read(options.core)) + elements + carried
        for folder in options.folder:
            # Files of a kind pack better side by side.
            for path in sorted(folder.rglob("*"), key=lambda path: (path.suffix, path.parts)):
                if path.is_dir():
                    self.used.append(path)
                elif not path.name.startswith("."):
                    bundle += record(path.relative_to(folder.parent).as_posix(), self.read(path))
        return bundle


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ["template", "unpacker", "sound", "core", "output", "depfile"]:
        parser.add_argument(name, type=Path)
    parser.add_argument("--connect", default="'none'", help="where the page may make requests")
    for name, meaning in [
        ("--page", "more scripts for the page"),
        ("--worker", "more scripts for its Worker"),
        ("--notices", "more licence notices"),
        ("--carry", "built pages to carry"),
        ("--folder", "folders to put in the bundle"),
    ]:
        parser.add_argument(name, type=Path, nargs="*", default=[], help=meaning)
    options = parser.parse_args()
    assembly = Assembly(options)
    options.output.write_text(assembly.page, "utf-8")
    used = " ".join(str(path).replace(" ", "\\ ") for path in assembly.used)
    options.depfile.write_text(f"{options.output}: {used}\n")


if __name__ == "__main__":
    main()
