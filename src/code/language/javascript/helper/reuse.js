// Puts Node back as it was before a run, and knows when that cannot be done.
"use strict";

const fs = require("node:fs");
const Module = require("node:module");

/** Any other module of Node's may keep something running, or remember something. */
const HARMLESS = /^(node:)?(assert|events|fs|os|path|perf_hooks|process|readline|timers|util)(\/\w+)?$/;
const CLASSES = [Object, Function, Array, String, Number, Map, Set, Promise, Date, Error, RegExp, Boolean, BigInt, require("node:events")];
/** What a program, or a stand-in, may add to or change. */
const SHARED = [
    globalThis, Math, JSON, process, process.stdout, process.stderr, process.env, fs, fs.promises,
    ...["assert", "os", "path", "readline", "util"].map((name) => require(`node:${name}`)),
    ...CLASSES.flatMap((one) => [one, one.prototype]),
];
const EVENTS = ["uncaughtException", "unhandledRejection", "beforeExit", "exit", "SIGINT"];

const folder = process.cwd();
const helperModules = new Set(Object.keys(require.cache));
/** @type {Map<any, Map<PropertyKey, PropertyDescriptor | undefined>>} */
const original = new Map(SHARED.map((one) => [one, new Map(Reflect.ownKeys(one).map((key) => [key, Reflect.getOwnPropertyDescriptor(one, key)]))]));
let hasLoadedOthers = false;
let ownListeners = 0;

const load = Module.prototype.require;
Object.assign(Module.prototype, {
    /** @param {string} name */
    require(name) {
        const isNodes = String(name).startsWith("node:") || Module.builtinModules.includes(name);
        hasLoadedOthers ||= isNodes && !HARMLESS.test(name);
        return load.call(this, name);
    },
});

function listenersForTheEnd() {
    return process.listenerCount("exit") + process.listenerCount("beforeExit");
}

/** From now on, what happens is the program's doing. */
exports.watch = () => {
    hasLoadedOthers = false;
    ownListeners = listenersForTheEnd();
};

exports.isPossible = () => !hasLoadedOthers && listenersForTheEnd() === ownListeners;

/** False if something could not be put back. */
exports.undoRun = () => {
    let isUndone = true;
    for (const [object, properties] of original) {
        for (const key of Reflect.ownKeys(object)) {
            if (!properties.has(key)) isUndone &&= Reflect.deleteProperty(object, key);
        }
        for (const [key, before] of properties) {
            // Node itself keeps count of its listeners.
            if (!before || key === "_eventsCount") continue;
            const now = Reflect.getOwnPropertyDescriptor(object, key);
            if (!now || !Object.is(now.value, before.value) || now.get !== before.get) isUndone &&= Reflect.defineProperty(object, key, before);
        }
    }
    if (!isUndone) return false;
    for (const event of EVENTS) process.removeAllListeners(event);
    for (const name of Object.keys(require.cache)) {
        if (!helperModules.has(name)) delete require.cache[name];
    }
    process.chdir(folder);
    return true;
};
