#!/usr/bin/env python3
"""Measures the whole console, cairn.html, in headless Chromium. It needs tools/build-web.

Frames are in processor time, from Chromium's own trace, and each counts at the least that it took
in several runs, which leaves out other programs' work. As in editors.py, the turns of the Worker
that encode an edit or hand it to the game are told apart from the editors' own frames.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "build-web" / "cairn.html"
GAME = "8bomb"
STARTS, STEPS, RUNS = 5, 120, 3
WORKER, PAGE_THREAD = "DedicatedWorker thread", "CrRendererMain"

# The browser tests' own drivers, which have no types.
sys.path.insert(0, str(ROOT / "tests"))
TABS, RIG = import_module("web.tab"), import_module("web.console_rig")
Tab = Any

NOTE_START = """window.Worker = class extends Worker {
    saves = 0; // of pictures, which are encoded for the game and the store at once
    constructor(url) {
        super(url);
        this.addEventListener("message", ({data}) => {
            if (data.scene && data.status.frame > 0) window.started ??= performance.now();
            for (const [name, changes] of data.news ?? [])
                if (name == "files" && changes.some(({path}) => path.endsWith(".png"))) this.saves++;
            if (data.status) console.timeStamp(`cart ${data.status.cart} ${this.saves}`);
        });
    }
    // On a busy machine, a frame would otherwise catch up with several ticks.
    postMessage(work, transfer) {
        const due = work.events.find(([name]) => name == "catch_up");
        if (due) due[1] = this.clock = (this.clock ?? 0) + 1000 / 60;
        super.postMessage(work, transfer);
    }
}"""


@contextmanager
def new_tab(browser: Any) -> Iterator[Tab]:
    with tempfile.TemporaryDirectory() as downloads:
        user = browser.add_user(downloads)
        yield browser.open_tab(user)
        browser.remove_user(user)


def start(tab: Tab) -> float:
    """Opens the page, and gives the milliseconds until a game's first frame."""
    tab.visit(PAGE.as_uri(), TABS.LAPTOP, NOTE_START)
    return float(tab.until(lambda: tab.run("window.started")))


def page_process(browser: Any) -> dict[str, float]:
    """The busiest renderer, which runs the page and its Worker."""
    processes = browser.call("SystemInfo.getProcessInfo")["processInfo"]
    renderers = [each for each in processes if each["type"] == "renderer"]
    return dict(max(renderers, key=lambda each: each["cpuTime"]))


def megabytes(process: float) -> dict[str, float]:
    lines = (line.split() for line in Path(f"/proc/{process}/status").read_text().splitlines())
    return {line[0][:-1]: int(line[1]) * 1024 / 1e6 for line in lines if line[-1] == "kB"}


def trace(browser: Any, tab: Tab, step: Callable[[int], None]) -> list[dict[str, Any]]:
    events: list[dict[str, Any]] = []
    ended: list[bool] = []

    def collect(method: str, params: dict[str, Any]) -> None:
        events.extend(params.get("value", []))
        ended.extend([True] if method == "Tracing.tracingComplete" else [])

    browser.listeners[None] = collect
    browser.call("Tracing.start", traceConfig={"includedCategories": ["devtools.timeline"]})
    for number in range(STEPS):
        tab.run("console.timeStamp('step')")
        step(number)
        time.sleep(1 / 30)
    browser.call("Tracing.end")
    tab.until(lambda: ended)
    return sorted(events, key=lambda event: int(event["ts"]))


@dataclass
class Turn:
    step: int
    ms: float
    cart: str = ""  # as the Worker's report gives it


def frames(events: list[dict[str, Any]]) -> list[list[float]]:
    """The most ms after each step: for a frame, for its painting, and for handing an edit over."""
    threads = {
        (e["pid"], e["tid"]): e["args"]["name"] for e in events if e["name"] == "thread_name"
    }
    times: list[list[float]] = []
    turns: list[Turn] = []
    for event in events:
        label = event["args"]["data"]["message"] if event["name"] == "TimeStamp" else None
        thread = threads.get((event["pid"], event["tid"]))
        ms = event.get("tdur", 0) / 1000
        if label == "step":
            times.append([0, 0, 0])
        elif label and turns:
            turns[-1].cart = label
        elif event["name"] == "HandlePostMessage" and times and thread == WORKER:
            turns.append(Turn(len(times) - 1, ms))
        elif event["name"] == "HandlePostMessage" and times and thread == PAGE_THREAD:
            times[-1][1] = max(times[-1][1], ms)
    # One turn builds the edited cart, and the next reloads it.
    turns = [turn for turn in turns if turn.cart]
    for at, turn in enumerate(turns):
        hands_over = len({near.cart for near in turns[max(at - 1, 0) : at + 2]}) > 1
        column = 2 if hands_over else 0
        times[turn.step][column] = max(times[turn.step][column], turn.ms)
    return times


def least(*runs: float) -> float:
    """Of the runs in which a step had such a turn; 0 if none had."""
    return min(filter(None, runs), default=0)


def median_and_high(times: Iterable[float]) -> str:
    ranked = sorted(filter(None, times)) or [0]
    return f"{ranked[len(ranked) // 2]:6.2f} {ranked[len(ranked) * 99 // 100]:6.2f}"


def activities(tab: Tab) -> Iterator[tuple[str, Callable[[int], None]]]:
    def sweep(number: int) -> None:
        tab.mouse("Moved", 100 + number * 7 % 400, 200 + number * 13 % 400)

    def stroke(number: int) -> None:
        tab.mouse(["Pressed", *["Moved"] * 28, "Released"][number % 30], 60 + number * 3, 300)

    yield "Code, game running", sweep
    tab.press("F5")
    yield "Code, pointing", sweep
    yield "Code, scrolling", lambda number: tab.wheel((300, 300), 100 if number % 40 < 20 else -100)
    yield "Code, typing", lambda number: tab.type("-- a few words "[number % 15])
    for digit, name in [(2, "Sprites"), (3, "Map"), (4, "Sound"), (5, "Music")]:
        tab.press(f"Digit{digit}", modifiers=TABS.CTRL)
        yield f"{name}, pointing", sweep
    tab.press("Digit2", modifiers=TABS.CTRL)
    yield "Painting, reloading", stroke


def edit(browser: Any) -> dict[str, list[list[float]]]:
    with new_tab(browser) as tab:
        start(tab)
        tab.click(tab.until(lambda: tab.run(f"{RIG.FIND_BUTTON}('Edit')")))
        tab.until(lambda: tab.run(f"document.title == 'my-{GAME} – Cairn'"))
        times = {title: frames(trace(browser, tab, step)) for title, step in activities(tab)}
        memory = megabytes(page_process(browser)["id"])
        print(f"the tab's process: {memory['RssAnon']:.0f} MB of its own,", end=" ")
        print(f"and at most {memory['VmHWM']:.0f} with the browser's shared code")
        return times


def main() -> None:
    print(f"cairn.html: {PAGE.stat().st_size:,} bytes")
    with tempfile.TemporaryDirectory() as scratch:
        for cart in sorted(path.name for path in (ROOT / "carts").iterdir() if path.is_dir()):
            page = Path(scratch) / "game.html"
            command = [ROOT / "build" / "cairn", "export", cart, "--html", "-o", page]
            subprocess.run(list(map(str, command)), check=True, capture_output=True)
            print(f"{cart}, exported: {page.stat().st_size:,} bytes")

    browser = import_module("web.chromium").Chromium()
    clocks = []
    for _ in range(STARTS):
        with new_tab(browser) as tab:
            clocks.append(start(tab))
    print(f"to the first frame, by the clock: {' '.join(f'{ms:.0f}' for ms in sorted(clocks))} ms")

    runs = [edit(browser) for _ in range(RUNS)]
    print(f"{'ms, median and 99%':20} {'Worker':>13} {'page':>13} {'handing over':>13}")
    for title in runs[0]:
        columns = zip(*(zip(*run[title]) for run in runs))
        print(f"{title:20}", *(median_and_high(map(least, *column)) for column in columns))


if __name__ == "__main__":
    main()
