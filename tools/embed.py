"""Writes files as a C table of EmbeddedFile."""

import argparse
import os
import re
import subprocess
from pathlib import Path


def literal(data: bytes) -> str:
    plain = set(range(ord(" "), ord("~") + 1)) - set(b'"\\?')
    lines = [
        "".join(chr(byte) if byte in plain else f"\\{byte:03o}" for byte in line)
        for line in data.splitlines(keepends=True) or [b""]
    ]
    return "\n".join(f'"{line}"' for line in lines)


def bare(code: bytes) -> bytes:
    """Lua without its indents and whole-line comments, and with its line numbers as they were."""
    spans_lines = re.search(rb"\[=*\[|\\\r?\n", code)  # a string that may look like either
    return code if spans_lines else re.sub(rb"(?m)^ *(--.*)?", b"", code)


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
