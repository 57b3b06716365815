#!/usr/bin/env python3
"""Measures the scenes on Linux, under Wine and in Chromium, and rollbacks in a slowed Chromium.

It needs tools/build-web and tools/build-windows. A scene's time is processor time, the least of
several rounds that take the three in turn, less that of an empty cart: only the page mixes sound for
a speaker. A rollback's time is by the clock, so it needs a quiet machine.
"""

import base64
import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from browser import ROOT, Tab, new_tab

CAIRN = ROOT / "build" / "cairn"
WINDOWS = ["wine", str(ROOT / "build-windows" / "cairn.exe")]
ROLLBACK = "engine/host/web/bench-rollback.wasm"
SCENES = "pixels sprites rects circles lines text map triangles logic".split()
FRAMES, ROUNDS, SLOWDOWN = 1000, 5, 4

# Chromium can slow only a page's own thread, so the core runs there in place of its Worker.
LOAD_CORE = """(async module => {
    await cairn.playReplay("").catch(() => {}); // which ends the Worker
    window.cart = fromDense(embeddedText("cart"));
    await core.load(module ? Uint8Array.from(atob(module), c => c.charCodeAt(0))
                           : (await unpacked).get("core.wasm"));
})"""
RUN_FRAMES = f'for (let i = 0; i < {FRAMES}; i++) core.call("hurry", 1), core.report.sound.pop()'


def run(*command: object) -> None:
    subprocess.run(list(map(str, command)), check=True, capture_output=True)


def open_export(tab: Tab, cart: Path, module: bytes = b"") -> None:
    with tempfile.TemporaryDirectory() as scratch:
        page = Path(scratch) / "game.html"
        run(CAIRN, "export", cart, "--html", "-o", page)
        tab.visit(page.as_uri())
    tab.until(lambda: tab.run("'cairn' in window"))
    worker = tab.run('embeddedText("worker-source")')
    tab.run(f"void (window.core = (() => {{ {worker}; return core }})())")
    tab.run(f"{LOAD_CORE}('{base64.b64encode(module).decode()}')")


def least(*measures: Callable[[], float]) -> list[float]:
    return list(map(min, zip(*([measure() for measure in measures] for _ in range(ROUNDS)))))


def timer(*command: object) -> Callable[[], float]:
    def seconds() -> float:
        began = resource.getrusage(resource.RUSAGE_CHILDREN)
        run(*command)
        ended = resource.getrusage(resource.RUSAGE_CHILDREN)
        return ended.ru_utime + ended.ru_stime - began.ru_utime - began.ru_stime

    return seconds


def page_seconds(tab: Tab) -> float:
    def so_far() -> float:
        metrics = tab.call("Performance.getMetrics")["metrics"]
        return next(float(each["value"]) for each in metrics if each["name"] == "ThreadTime")

    tab.call("Performance.enable")
    began = so_far()
    tab.run(RUN_FRAMES)
    return so_far() - began


def frame_times(browser: Any, cart: Path) -> list[float]:
    """Microseconds on Linux, under Wine and in the page."""
    with new_tab(browser) as tab:
        open_export(tab, cart)
        tab.run('core.call("load_cart", cart), core.call("start", 1)')
        timers = [
            timer(*program, "run", cart, "--headless", "--frames", frames)
            for program in ([str(CAIRN)], WINDOWS)
            for frames in (1, 1 + FRAMES)
        ]
        page, *runs = least(lambda: page_seconds(tab), *timers)
    return [each / FRAMES * 1e6 for each in (runs[1] - runs[0], runs[3] - runs[2], page)]


def print_scenes(browser: Any) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        (Path(scratch) / "empty.lua").touch()
        empty = frame_times(browser, Path(scratch) / "empty.lua")
    print("An empty frame, left out below, in µs:", *(f"{each:.0f}" for each in empty))
    print("| Scene | Linux, µs | Wine, µs | Ratio | Page, µs | Ratio |")
    for name in SCENES:
        times = frame_times(browser, ROOT / "tools" / "scenes" / f"{name}.lua")
        linux, *others = (each - idle for each, idle in zip(times, empty))
        cells = " | ".join(f"{each:.0f} | {each / linux:.2f}x" for each in others)
        print(f"| {name} | {linux:.0f} | {cells} |", flush=True)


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
