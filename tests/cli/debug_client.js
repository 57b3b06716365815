// Sessions with `cairn debug`, through the client that VS Code's own adapters are tested with.
// debug_test.py runs it in a scratch folder: node debug_client.js COMMAND...
"use strict";

const assert = require("node:assert/strict");
const {spawn} = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const {test} = require("node:test");
const {DebugClient} = require("@vscode/debugadapter-testsupport");

const COMMAND = process.argv.slice(2), PATIENCE = 60000, threadId = 1;

const MAIN = `local ship = require "ship"
function update()
  local now = frame()
  ship.move(now)
  print("frame " .. now)
end
function draw()
  clear(1)
  setPixel(ship.x, 5, 7)
end
`;
const SHIP = `local ship = {x = 0, trail = {}}
function ship.move(now)
  ship.x = ship.x + 1
  ship.trail[now] = now * 2
  if pressed("a") then ship.x = ship.x + ship.boost end
end
return ship
`;

/** Runs `body` with a client, and the paths of a new cart's files. */
function session(name, body) {
    test(name, async () => {
        const program = fs.realpathSync(fs.mkdtempSync("a cart é-"));
        const write = (file, text) => {
            fs.writeFileSync(path.join(program, file), text);
            return path.join(program, file);
        };
        const cart =
            {program, write, main : write("main.lua", MAIN), ship : write("ship.lua", SHIP)};
        const server = spawn(COMMAND[0], [...COMMAND.slice(1), "debug" ],
                             {stdio : [ "pipe", "pipe", "inherit" ]});
        const ended = new Promise(resolve => server.on("exit", resolve));
        const client =
            Object.assign(new Client(), {said : {stdout : "", stderr : "", console : ""}});
        client.connect(server.stdout, server.stdin);
        client.defaultTimeout = PATIENCE;
        client.on("output", ({body}) => client.said[body.category] += body.output);
        try {
            await body(client, cart);
            await client.disconnectRequest();
            assert.equal(await ended, 0);
        } finally {
            server.kill();
        }
    });
}

class Client extends DebugClient {
    /** The library's own leaves its timer running, which would hold up the end. */
    waitForEvent(name) {
        return new Promise((resolve, reject) => {
            const timer = setTimeout(() => reject(new Error(`no ${name} event`)), PATIENCE);
            this.once(name, event => resolve(event, clearTimeout(timer)));
        });
    }

    async mark(file, ...breakpoints) {
        return (await this.setBreakpointsRequest({source : {path : file}, breakpoints}))
            .body.breakpoints;
    }

    /** Sends a request, and gives the stop that follows as "reason file:line in frame N". */
    async until(command, more = {}) {
        const [{body}] = await Promise.all(
            [ this.waitForEvent("stopped"), command && this.send(command, {threadId, ...more}) ]);
        this.calls = (await this.stackTraceRequest({threadId})).body.stackFrames;
        const [{source, line}] = this.calls;
        return `${body.reason} ${source.name}:${line} ${body.description.match(/in .*/)}`;
    }

    async value(expression, call = 0) {
        return (await this.evaluateRequest({expression, frameId : this.calls[call].id}))
            .body.result;
    }

    command(expression) {
        return this.until("evaluate", {expression, context : "repl", frameId : this.calls[0].id});
    }

    async rows(parent, more = {}) {
        const {variablesReference} = parent;
        return (await this.variablesRequest({variablesReference, ...more})).body.variables;
    }
}

const shown = rows => rows.map(row => `${row.name}=${row.value}`).join(" ");

session("stops, looks, and steps both ways", async (client, {program, main, ship}) => {
    await client.hitBreakpoint({program, headless : true}, {path : main, line : 4});
    await client.mark(main);
    await client.mark(ship, {line : 4, condition : "now % 300 == 0"});
    assert.equal(await client.until("continue"), "breakpoint ship.lua:4 in frame 300");
    assert.deepEqual(client.calls.map(call => call.name), [ "move", "update" ]);
    assert.equal(await client.value("now + ship.x", 1), "600");
    assert.equal(await client.value("ship.move(1)"), "nil");
    assert.equal(await client.value("ship.x"), "300");

    const {scopes} = (await client.scopesRequest({frameId : client.calls[0].id})).body;
    assert.equal(shown(await client.rows(scopes[0])), "now=300");
    const [upvalue] = await client.rows(scopes[1]), [, trail ] = await client.rows(upvalue);
    assert.equal(trail.indexedVariables, 299);
    const page = await client.rows(trail, {filter : "indexed", start : 200, count : 2});
    assert.equal(shown(page), "[201]=402 [202]=404");
    assert.equal(page[0].evaluateName, "ship.trail[201]");
    assert.match(shown(await client.rows(scopes[3])), /^draw=function \(main.lua:7\) update=/);

    for (const [command, stop] of [[ "stepBack", "step ship.lua:3 in frame 300" ],
                                   [ "stepOut", "breakpoint ship.lua:4 in frame 300" ],
                                   [ "stepOut", "step main.lua:5 in frame 300" ],
                                   [ "stepOut", "step main.lua:8 in frame 300" ],
                                   [ "stepOut", "step main.lua:3 in frame 301" ],
                                   [ "next", "step main.lua:4 in frame 301" ],
                                   [ "stepIn", "step ship.lua:3 in frame 301" ],
                                   [ "continue", "breakpoint ship.lua:4 in frame 600" ],
                                   [ "reverseContinue", "breakpoint ship.lua:4 in frame 300" ],
                                   [ "reverseContinue", "entry main.lua:1 in frame 0" ],
    ]) {
        assert.equal(await client.until(command), stop);
    }
    await assert.rejects(client.rows(trail), /no variablesReference/);
    const lines = Array.from({length : 599}, (_, i) => `frame ${i + 1}\n`);
    assert.equal(client.said.stdout, lines.join(""));

    assert.equal(await client.command("frame 50"), "goto main.lua:10 in frame 50");
    assert.equal(await client.command("pixel 50 5"), "data breakpoint main.lua:9 in frame 50");
    assert.equal(await client.command("who ship.trail[7]"),
                 "data breakpoint ship.lua:4 in frame 7");
    assert.equal(await client.command("back out"), "step main.lua:4 in frame 7");
    await client.evaluateRequest(
        {expression : "plot ship.x // (frame() - 9 + 0.0)", context : "repl"});
    while (!client.said.console.includes("!")) await client.waitForEvent("output");
    assert.match(client.said.console,
                 /from nil to 14\n.*1 to 599: -8 to 10; first inf in frame 9/s);
});

session("an error stops, and a saved fix goes on", async (client, {program, write, ship}) => {
    const replay = write("../crash.replay", "20 a\n21 -\nend 40\n");
    await client.initializeRequest();
    await client.mark(ship, {line : 4, condition : "now == 30"},
                      {line : 3, condition : "now < 3", logMessage : "x is {ship.x}"});
    await client.launchRequest({program, replay, headless : true, stopOnEntry : true});
    assert.equal(await client.until("configurationDone"), "entry main.lua:1 in frame 0");
    assert.equal(await client.until("continue"), "exception ship.lua:5 in frame 20");
    assert.match(client.said.stdout, /^x is 0\nframe 1\nx is 1\nframe 2\nframe 3\n/);
    assert.match((await client.exceptionInfoRequest({threadId})).body.description, /'boost'/);
    assert.equal(await client.until("stepBack"), "step ship.lua:5 in frame 20");

    const moved = client.waitForEvent("breakpoint");
    write("ship.lua", "-- mended\n" + SHIP.replace("ship.boost", "100"));
    assert.equal((await moved).body.breakpoint.line, 5);
    let stop;
    while (!(stop = await client.until()).startsWith("breakpoint")) continue;
    assert.equal(stop, "breakpoint ship.lua:5 in frame 30");
    assert.equal(await client.value("ship.x"), "130");
    await Promise.all([ client.waitForEvent("terminated"), client.continueRequest({threadId}) ]);
    await assert.rejects(client.pauseRequest({threadId}), /has ended/);
});

session("a report opens at its end", async (client, {program, write}) => {
    const replay =
        write("../bug.replay", "cairn-replay 2\nreport\ncart 0000000000000000\nend 77\n");
    await client.launch({program, replay, headless : true});
    assert.equal(await client.until("configurationDone"), "pause main.lua:10 in frame 77");
    assert.match(client.said.console, /saved the report here .*another version/);
});

session("it pauses and restarts, and a seed holds", async (client, {program, write}) => {
    write("main.lua", "luck = math.random(1e9)\nfunction update()\n  ticks = frame()\nend");
    await client.launch({program, headless : true, seed : 5});
    await client.configurationDoneRequest();
    await assert.rejects(client.nextRequest({threadId}), /not stopped/);
    assert.match(await client.until("pause"), /^pause main.lua:3/);
    const luck = await client.value("luck");
    await client.restartRequest({});
    await client.until("pause");
    assert.equal(await client.value("luck"), luck);
    await Promise.all([ client.waitForEvent("terminated"), client.terminateRequest({}) ]);
});

session("an error of syntax shows its line", async (client, {program, write}) => {
    write("main.lua", "\nx = = 1");
    await client.launch({program, headless : true});
    assert.equal(await client.until("configurationDone"), "exception main.lua:2 in frame 0");
    const resumed = client.waitForEvent("continued");
    write("main.lua", "x = 1");
    await resumed;
});

session("bad requests get errors", async (client, {program, write, main}) => {
    const refuses = (command, more, why) => assert.rejects(client.send(command, more), why);
    await refuses("launch", {program}, /'initialize' must come first/);
    await client.initializeRequest({adapterID : "cairn", linesStartAt1 : false});
    await refuses("initialize", {}, /already/);
    await refuses("stackTrace", {threadId}, /must come first/);
    await refuses("attach", {}, /not a request/);
    await refuses("launch", undefined, /'program'/);
    await refuses("launch", {program : 7}, /'program' must be a string/);
    await refuses("launch", {program, seed : 0.5}, /'seed' must be a whole number/);
    await refuses("launch", {program : "nowhere/", headless : true}, /nowhere/);
    await refuses("launch", {program, headless : true, replay : main}, /main.lua:1:/);
    await refuses("setBreakpoints", {}, /'source'/);
    await refuses("setBreakpoints", {source : {path : main}, breakpoints : [ {line : -1} ]},
                  /'line'/);
    await client.launchRequest({program, headless : true});
    await refuses("launch", {program}, /already/);
    const set = await client.mark(main, {line : 1}, {line : 99}, {line : 4, condition : "1 +"});
    assert.deepEqual(set.map(each => each.verified && each.line), [ 2, false, false ]);
    assert.match((await client.mark(write("../other.lua", "x = 1"), {line : 0}))[0].message,
                 /not one/);
    assert.equal(await client.until("configurationDone"), "breakpoint main.lua:2 in frame 1");
    await refuses("configurationDone", {}, /already/);
    await refuses("next", {threadId : 9}, /no thread 9/);
    await refuses("scopes", {frameId : 1e6}, /no frame/);
    await refuses("variables", {variablesReference : "x"}, /whole number/);
    await refuses("evaluate", {expression : "ship.x = 1"}, /changes nothing/);
    await refuses("evaluate", {expression : "frame x y", context : "repl"}, /write 'frame'/);
    assert.equal(await client.value("'\\xff\\0é'"), `"\\255\\000é"`);
});
