// Runs the program once for each line of input. To start Node takes far longer than a run, so it stays if it can.
"use strict";

const { readSync, writeSync } = require("node:fs");
const Module = require("node:module");
const reuse = require("./reuse.js");

const READY = '\x1e"ready"\n';
const exit = process.exit.bind(process);

function startRun() {
    if (readSync(0, Buffer.alloc(1)) === 0) exit(0);
    const run = require("./marks.js");
    reuse.watch();
    // Node says this when the program has nothing more to wait for.
    process.once("beforeExit", () => {
        if (!run.mayStay()) return;
        run.flush();
        if (!reuse.undoRun()) exit(0);
        writeSync(1, READY);
        setImmediate(startRun);
    });
    Module.runMain();
}

setImmediate(startRun);
