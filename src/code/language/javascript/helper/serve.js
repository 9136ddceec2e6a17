// Runs the program once for each line of input. To start Node takes far longer than a run, so it stays if it can.
"use strict";

const { readFileSync, readSync, writeSync } = require("node:fs");
const Module = require("node:module");
const path = require("node:path");
const vm = require("node:vm");
const reuse = require("./reuse.js");

const READY = '\x1e"ready"\n';
const exit = process.exit.bind(process);

function serve() {
    if (readSync(0, Buffer.alloc(1)) === 0) exit(0);
    const texts = JSON.parse(readFileSync(path.join(__dirname, "job.json"), "utf8")).texts_to_read;
    if (texts) finish(texts.every(isReadable) ? "readable" : "");
    else startRun();
}

function finish(answer = "") {
    writeSync(1, answer + READY);
    setImmediate(serve);
}

/** @param {string} text */
function isReadable(text) {
    try {
        return Boolean(vm.compileFunction(text, ["exports", "require", "module", "__filename", "__dirname"]));
    } catch {
        return false;
    }
}

function startRun() {
    const run = require("./marks.js");
    // Node says this when the program has nothing more to wait for.
    process.on("beforeExit", () => {
        if (!run.mayStay()) return;
        run.flush();
        if (!reuse.undoRun()) exit(0);
        finish();
    });
    reuse.watch();
    Module.runMain();
}

setImmediate(serve);
