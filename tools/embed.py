"""Writes files as a C table of EmbeddedFile."""

import argparse
import os
import re
import subprocess
from pathlib import Path

LUA_PARTS = re.compile(
    rb"""(?P<comment>--\[(=*)\[.*?\]\2\]|--[^\n]*)"""
    rb"""|(?P<string>\[(=*)\[.*?\]\4\]|"(\\.|[^"\\])*"|'(\\.|[^'\\])*')| +""",
    re.DOTALL,
)
WOULD_JOIN = re.compile(rb"\w\w|--|[\d.]\.|\.\d|\[[\[=]|>=")


def literal(data: bytes) -> str:
    plain = set(range(ord(" "), ord("~") + 1)) - set(b'"\\?')
    lines = [
        "".join(chr(byte) if byte in plain else f"\\{byte:03o}" for byte in line)
        for line in data.splitlines(keepends=True) or [b""]
    ]
    return "\n".join(f'"{line}"' for line in lines)


def bare(code: bytes) -> bytes:
    """Lua without its comments and spare spaces, and with its line numbers as they were."""

    def shorten(match: re.Match[bytes]) -> bytes:
        if match["string"]:
            return match[0]
        if match["comment"]:
            return b"\n" * match[0].count(b"\n")
        neighbours = code[match.start() - 1 : match.start()] + code[match.end() : match.end() + 1]
        return b" " if WOULD_JOIN.fullmatch(neighbours) else b""

    return LUA_PARTS.sub(shorten, code)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("symbol")
    parser.add_argument("root", help="the folder that names are relative to")
    parser.add_argument("files", nargs="+")
    parser.add_argument("--through", metavar="PROGRAM", help="embed what `PROGRAM NAME` makes")
    parser.add_argument("--bare", action="store_true", help="leave comments out of Lua")
    parser.add_argument("--join", action="store_true", help="make one nameless file of them all")
    options = parser.parse_args()
    if options.join:
        files = {"": b"\n".join(Path(path).read_bytes() for path in options.files)}
    else:
        files = {
            Path(os.path.relpath(path, options.root)).as_posix(): Path(path).read_bytes()
            for path in sorted(options.files)
        }
    rows = []
    for name, data in files.items():
        if options.bare and name.endswith(".lua"):
            data = bare(data)
        if options.through:
            data = subprocess.check_output([options.through, name], input=data)
        rows.append(f'{{"{name}", {{(const uint8_t *)\n{literal(data)}, {len(data)}}}}},\n')
    table = f"const EmbeddedFile {options.symbol}[] = {{\n{''.join(rows)}{{0}}}};\n"
    options.output.write_text('#include "base/embedded.h"\n\n' + table)


if __name__ == "__main__":
    main()
