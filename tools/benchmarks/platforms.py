#!/usr/bin/env python3
"""Measures the scenes on Linux, under Wine and in Chromium, and rollbacks in a slowed Chromium.

It needs tools/build-web and tools/build-windows. A scene's time is processor time, less that of an
empty cart: only the page mixes sound for a speaker. A shared machine's speed changes by the second,
so each round takes the three in turn, and a ratio is the median of the rounds' own ratios.
A rollback's time is by the clock, so it needs a quiet machine.
"""

import base64
import os
import resource
import subprocess
import tempfile
import time
from importlib import import_module
from operator import truediv
from pathlib import Path
from statistics import median
from typing import Any

from browser import ROOT, Tab, new_tab

CAIRN = ROOT / "build" / "cairn"
WINDOWS = ["wine", str(ROOT / "build-windows" / "cairn.exe")]
ROLLBACK = "engine/host/web/bench-rollback.wasm"
SCENES = "pixels sprites rects circles lines text map triangles logic".split()
FRAMES, ROUNDS, SLOWDOWN = 1000, 25, 4

# Chromium can slow only a page's own thread, so the core runs there in place of its Worker.
LOAD_CORE = """(async module => {
    await cairn.playReplay("").catch(() => {}); // which ends the Worker
    window.cart = fromDense(embeddedText("cart"));
    await core.load(module ? Uint8Array.from(atob(module), c => c.charCodeAt(0))
                           : (await unpacked).get("core.wasm"));
})"""
RUN_FRAMES = f'for (let i = 0; i < {FRAMES}; i++) core.call("hurry", 1), core.report.sound.pop()'


def run(*command: object) -> None:
    """With no pipes, which Wine's server would hold open for seconds."""
    nowhere = subprocess.DEVNULL
    subprocess.run(list(map(str, command)), check=True, stdout=nowhere, stderr=nowhere)


def open_export(tab: Tab, cart: Path, module: bytes = b"") -> None:
    with tempfile.TemporaryDirectory() as scratch:
        page = Path(scratch) / "game.html"
        run(CAIRN, "export", cart, "--html", "-o", page)
        tab.visit(page.as_uri())
    tab.until(lambda: tab.run("'cairn' in window"))
    worker = tab.run('embeddedText("worker-source")')
    tab.run(f"void (window.core = (() => {{ {worker}; return core }})())")
    tab.run(f"{LOAD_CORE}('{base64.b64encode(module).decode()}')")


def program_seconds(program: list[str], cart: Path) -> float:
    def seconds(frames: int) -> float:
        began = resource.getrusage(resource.RUSAGE_CHILDREN)
        run(*program, "run", cart, "--headless", "--frames", frames)
        ended = resource.getrusage(resource.RUSAGE_CHILDREN)
        return ended.ru_utime + ended.ru_stime - began.ru_utime - began.ru_stime

    return seconds(1 + FRAMES) - seconds(1)


def page_seconds(tab: Tab) -> float:
    def so_far() -> float:
        metrics = tab.call("Performance.getMetrics")["metrics"]
        return next(float(each["value"]) for each in metrics if each["name"] == "ThreadTime")

    tab.call("Performance.enable")
    began = so_far()
    tab.run(RUN_FRAMES)
    return so_far() - began


def frame_times(browser: Any, cart: Path) -> list[list[float]]:
    """Three lists of each round's microseconds: under Wine, on Linux and in the page."""
    with new_tab(browser) as tab:
        open_export(tab, cart)
        tab.run('core.call("load_cart", cart), core.call("start", 1)')
        rounds = [
            (program_seconds(WINDOWS, cart), program_seconds([str(CAIRN)], cart), page_seconds(tab))
            for _ in range(ROUNDS)
        ]
    return [[each / FRAMES * 1e6 for each in seconds] for seconds in zip(*rounds)]


def print_scenes(browser: Any) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        (Path(scratch) / "empty.lua").touch()
        empty = [median(times) for times in frame_times(browser, Path(scratch) / "empty.lua")]
    print(
        "An empty frame, left out below: Wine {:.0f} µs, Linux {:.0f}, page {:.0f}".format(*empty)
    )
    print("| Scene | Linux, µs | Under Wine | In a page |")
    for name in SCENES:
        measured = frame_times(browser, ROOT / "tools" / "scenes" / f"{name}.lua")
        wine, linux, page = (
            [each - idle for each in times] for times, idle in zip(measured, empty)
        )
        ratios = (f"{median(map(truediv, other, linux)):.2f}x" for other in (wine, page))
        print(f"| {name} | {median(linux):.0f} | {' | '.join(ratios)} |", flush=True)


def main() -> None:
    os.environ.update(WINEPREFIX=str(ROOT / "build-windows" / "wine"), WINEDEBUG="-all")
    os.environ.update(WINEDLLOVERRIDES="mscoree,mshtml=", NODE_PATH="/usr/share/nodejs")
    run("ninja", "-C", ROOT / "build-web", ROLLBACK)
    browser = import_module("web.chromium").Chromium()
    print_scenes(browser)
    for main_file in sorted(ROOT.glob("carts/*/main.lua")):
        with new_tab(browser) as tab:
            open_export(tab, main_file.parent, (ROOT / "build-web" / ROLLBACK).read_bytes())
            tab.call("HeapProfiler.collectGarbage")  # the page's own, which a Worker does not have
            tab.call("Emulation.setCPUThrottlingRate", rate=SLOWDOWN)
            tab.run('void setTimeout(() => core.call("measure", cart))')
            while not (lines := [line for line in tab.lines if "rollbacks" in line]):
                tab.browser.call("Browser.getVersion")  # takes the tab's news, which may be slow
                time.sleep(0.5)
            print(*lines, flush=True)


if __name__ == "__main__":
    main()
