"""Unpacks one of the archives that deps/sources.ini pins, and prints the folder that holds it.

An archive is looked for in the folder that CAIRN_SOURCES names, under any name, and then in
build-sources/. Failing that it is downloaded into build-sources/: from its makers, or else from the
Debian archive that apt is set to. Only a file with a pinned hash is ever used.
"""

import argparse
import configparser
import hashlib
import http.client
import io
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = ROOT / "build-sources"
PATIENCE = 30  # seconds of silence from a server


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def find_on_disk(hashes: set[str]) -> bytes | None:
    for folder in filter(None, [os.environ.get("CAIRN_SOURCES"), str(CACHE)]):
        for path in sorted(Path(folder).glob("*.t*z*")):
            if path.is_file() and digest(data := path.read_bytes()) in hashes:
                return data
    return None


def apt_archives() -> list[str]:
    if not shutil.which("apt-get"):
        return []
    command = ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"]
    listed = subprocess.run(command, capture_output=True, text=True).stdout.split()
    return sorted({uri for uri in listed if uri.rstrip("/").endswith(("/debian", "/ubuntu"))})


def download(name: str, pin: configparser.SectionProxy) -> bytes:
    place, debian_hash = pin["debian"].split()
    choices = [pin["makers"].split()] if "makers" in pin else []
    archive = choices[0][0] if choices else f"{place} from a mirror of Debian"
    choices += [[uri + place, debian_hash] for uri in apt_archives()]
    failures = []
    for address, wanted in choices:
        try:
            with urllib.request.urlopen(address, timeout=PATIENCE) as answer:
                data: bytes = answer.read()
        except (OSError, http.client.HTTPException) as error:
            failures.append(f"  {address}: {error}")
            continue
        if digest(data) == wanted:
            CACHE.mkdir(exist_ok=True)
            (CACHE / f"{name}-{address.rsplit('/', 1)[1]}").write_bytes(data)
            return data
        failures.append(f"  {address}: its SHA-256 is {digest(data)}, not {wanted}")
    advice = f"Put {archive} in a folder, and name that folder in CAIRN_SOURCES."
    sys.exit("\n".join([f"The source of {name} cannot be had:", *failures, advice]))


def unpack(data: bytes, folder: Path, patch: Path | None) -> None:
    """The files get today's date, so that all that was built from older ones is built again."""
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        with tarfile.open(fileobj=io.BytesIO(data)) as archive:
            for member in filter(tarfile.TarInfo.isfile, archive):
                path = Path(scratch, "tree", *Path(member.name).parts[1:])
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes((archive.extractfile(member) or io.BytesIO()).read())
                path.chmod(member.mode | 0o644)
        tree = Path(scratch, "tree")
        if patch:
            command = ["patch", "--strip=1", "--fuzz=0", "--batch", "--input", str(patch.resolve())]
            if subprocess.run(command, cwd=tree, stdout=sys.stderr).returncode:
                sys.exit(f"{patch}: does not fit this source")
        shutil.rmtree(folder, ignore_errors=True)
        tree.rename(folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pins", type=Path)
    parser.add_argument("name")
    parser.add_argument("folder", type=Path)
    parser.add_argument("patch", type=Path, nargs="?")
    options = parser.parse_args()
    pins = configparser.ConfigParser(interpolation=None)
    pins.read(options.pins)
    pin = pins[options.name]
    hashes = {pin[source].split()[1] for source in pin}
    stamp = options.folder / "unpacked-from"
    origin = " ".join(
        [*sorted(hashes), digest(options.patch.read_bytes()) if options.patch else ""]
    )
    if not stamp.exists() or stamp.read_text() != origin:
        options.folder.parent.mkdir(parents=True, exist_ok=True)
        unpack(find_on_disk(hashes) or download(options.name, pin), options.folder, options.patch)
        stamp.write_text(origin)
    print(options.folder, end="")


if __name__ == "__main__":
    main()
