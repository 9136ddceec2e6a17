// Loaded afresh before each run of the learner's program: the marks, and the report of how the run ended.
"use strict";

const fs = require("node:fs");
const Module = require("node:module");
const path = require("node:path");
const reuse = require("./reuse.js");

/**
 * @typedef {number | string | [] | {peg_list: [string, number[]]}} Argument
 * @typedef {{owner: string | null, construct: Argument[] | null, function: string, arguments: Argument[]}} Invocation
 * @type {{steps: number, depth: number, wants_calls: boolean, peg_lists: boolean, input_ends: boolean, answers: string[], call: Invocation | null, test_call: object | null, drops_stderr: boolean, contest_input: string, main: string, arguments: string[], may_stay: boolean}}
 */
const job = JSON.parse(fs.readFileSync(path.join(__dirname, "job.json"), "utf8"));
const MOST_PEG_LISTS = 32;
const MOST_ITEMS = 64;
// Peg lists are looked for only in the first values seen, and only in so much of each.
const MOST_SEARCHES = 200;
const SEARCH_DEPTH = 3;
const MOST_FIELDS_SEARCHED = 12;
const wantsCalls = job.wants_calls;
const exit = process.exit.bind(process);
/** Thrown to leave a program whose run is over. It may catch this, but its next statement throws it again. */
const STOP = Symbol("the run is over");

let isOver = false;
let unsent = "";
let depth = 0;
let lastLine = 0;
let searches = 0;
// Returns are written only once the program goes on, so that an error leaves its calls under way.
let returnsDue = "";
// The top level is no part of a run that calls one function.
let isMuted = false;
/** @type {Map<unknown[], {name: string, last: string}>} */
const pegLists = new Map();

function send() {
    for (let rest = Buffer.from(unsent); rest.length > 0; ) {
        try {
            rest = rest.subarray(fs.writeSync(1, rest));
        } catch (error) {
            if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EAGAIN") exit(1);
        }
    }
    unsent = "";
}

/** @param {string} text */
function write(text) {
    if (!isMuted && !isOver) unsent += returnsDue + text;
    returnsDue = "";
    if (unsent.length > 1 << 15) send();
}

/** @param {unknown} event */
function mark(event) {
    write(`\x1e${JSON.stringify(event)}\n`);
}

function flush() {
    write("");
    send();
}

function mayStay() {
    return job.may_stay && reuse.isPossible();
}

/** Nothing that the program does after this counts. */
function close() {
    flush();
    isOver = true;
    if (!mayStay()) exit(0);
}

/** @param {unknown} ending */
function closeWith(ending) {
    [isMuted, returnsDue] = [false, ""];
    mark({ end: ending });
    close();
}

/** @param {unknown} ending @returns {never} */
function end(ending) {
    closeWith(ending);
    throw STOP;
}

/** @param {string} message @returns {never} */
function toolFault(message) {
    return end({ raised: { kind: "tool", message, line: 0 } });
}

/** @param {string} name @param {unknown} value @param {number} levels */
function search(name, value, levels) {
    if (!job.peg_lists || typeof value !== "object" || value === null || levels < 0) return;
    if (Array.isArray(value) && value.every(Number.isInteger)) {
        if (pegLists.has(value) || pegLists.size === MOST_PEG_LISTS) return;
        const isTaken = [...pegLists.values()].some((pegList) => pegList.name === name);
        pegLists.set(value, { name: isTaken ? `${name}${pegLists.size}` : name, last: "" });
    } else if (value !== globalThis) {
        for (const [key, field] of Object.entries(Object.getOwnPropertyDescriptors(value)).slice(0, MOST_FIELDS_SEARCHED)) {
            search(`${name}.${key}`, field.value, levels - 1);
        }
    }
}

function reportPegLists() {
    for (const [items, pegList] of pegLists) {
        if (items.length <= MOST_ITEMS && items.every(Number.isInteger) && pegList.last !== `[${items}]`) {
            pegList.last = `[${items}]`;
            mark({ peg_list: [pegList.name, items] });
        }
    }
}

/** @param {any} value @returns {unknown} */
function shown(value) {
    if (Number.isSafeInteger(value) || typeof value === "string") return value;
    if (typeof value !== "object" || value === null) return { shown: typeof value === "function" ? "..." : String(value) };
    // A getter of the learner's must not be called, since that would be a part of the run.
    const fields = Array.isArray(value) ? [] : Object.values(Object.getOwnPropertyDescriptors(value));
    const label = fields.map((field) => field.value).find((field) => typeof field === "string");
    return { shown: label ?? "...", label, peg_list: pegLists.get(value)?.name };
}

/** @param {Argument} argument @returns {unknown} */
function made(argument) {
    return typeof argument === "object" && "peg_list" in argument ? argument.peg_list[1] : argument;
}

/** @param {AsyncIterable<unknown>} generator */
async function yielded(generator) {
    const items = [];
    for await (const item of generator) items.push(item);
    return items;
}

/** @param {unknown} move */
function written(move) {
    if (typeof move === "string") return move;
    try {
        return JSON.stringify(move, (_key, value) => wholeNumber(value) ?? value) ?? "";
    } catch {
        return toolFault("what it returns cannot be written down");
    }
}

/** @param {unknown} value */
function wholeNumber(value) {
    const number = typeof value === "bigint" ? Number(value) : value;
    return Number.isSafeInteger(number) ? number : undefined;
}

const marks = {
    /** A return statement assigns to this. @type {unknown} */
    result: undefined,
    /** For the stand-ins. */
    ask: (question = "") => (write(String(question)), answer()),
    /** @param {string} what */
    lacks: (what) => toolFault(`it has no stand-in for ${what}`),
    /** @param {number} line */
    at(line) {
        if (isOver) throw STOP;
        lastLine = line;
        if (--job.steps < 0) end("endless");
        reportPegLists();
        if (wantsCalls) mark(line);
    },
    /** @param {string} name @param {unknown} value */
    see(name, value) {
        if (searches++ < MOST_SEARCHES) search(name, value, SEARCH_DEPTH);
    },
    /** @param {string} name @param {string[]} parameters @param {unknown[]} values */
    enter(name, parameters, values) {
        values.forEach((value, at) => marks.see(parameters[at], value));
        // What the teacher's call passes is told by its being there before the call.
        if (job.test_call && depth === 0) reportPegLists();
        if (wantsCalls) mark({ call: [name, values.map(shown)] });
        if (++depth > job.depth) end({ too_deep: lastLine });
    },
    leave() {
        reportPegLists();
        depth -= 1;
        const returned = wholeNumber(marks.result);
        marks.result = undefined;
        if (wantsCalls) returnsDue += `\x1e${JSON.stringify(returned === undefined ? "return" : { returned })}\n`;
    },
    /** @param {unknown} exported @param {() => Promise<void>} call The teacher's. */
    async testCall(exported, call) {
        [isMuted, returnsDue, lastLine] = [false, "", 0];
        if (typeof exported === "object") Object.assign(globalThis, exported);
        await call();
    },
    /** @param {any[]} candidates Whatever goes by the name of the function or of its class. */
    async call(candidates) {
        if (!job.call) return;
        const { owner, construct, function: name } = job.call;
        const values = job.call.arguments.map(made);
        const found = candidates.find((one) => typeof one === "function");
        if (!found) toolFault(`${owner ?? name} cannot be called from outside`);
        [isMuted, returnsDue] = [false, ""];
        pegLists.clear();
        const given = job.call.arguments.flatMap((one) => (typeof one === "object" && "peg_list" in one ? [one.peg_list] : []));
        given.sort().forEach(([label, items]) => search(label, items, 0));
        const holder = owner && construct ? new found(...construct) : found;
        if (owner && typeof holder[name] !== "function") toolFault(`${name} cannot be called from outside`);
        let result = await (owner ? holder[name](...values) : found(...values));
        if (typeof result?.next === "function") result = await yielded(result);
        const lists = [result, result?.moves, result?.steps, ...values, holder?.moves];
        const moves = typeof result === "string" ? [result] : lists.find((one) => Array.isArray(one) && !one.every(Number.isInteger));
        if (moves) mark({ result: moves.map(written) });
        else if (wholeNumber(result) !== undefined) mark({ result: wholeNumber(result) });
    },
};

/** The next answer, or null at the end of input. */
function answer() {
    if (isOver) throw STOP;
    const next = job.answers.shift();
    if (next === undefined) return job.input_ends ? null : end("asked");
    mark({ answer: next });
    return next;
}

/** @param {any} error @returns {unknown} */
function endingFor(error) {
    const own = String(error?.stack).split("\n").find((line) => /^\s+at .*\.[cm]?js:\d+/.test(line) && !line.includes(__dirname));
    const line = Number(own?.match(/js:(\d+)/)?.[1] ?? lastLine);
    const message = String(error?.message ?? error).split("\n")[0];
    if (own?.includes("hanoi$call")) return { call_failed: `${error?.name ?? "Error"}: ${message}` };
    const isMissing = ["MODULE_NOT_FOUND", "ERR_MODULE_NOT_FOUND", "ENOENT", "ERR_UNKNOWN_BUILTIN_MODULE"].includes(error?.code);
    if (error?.code === "EACCES") return { raised: { kind: "needs", message: `access: ${message}`, line } };
    if (isMissing) return { raised: { kind: "needs", message: `what is neither installed nor handed in with it: ${message}`, line } };
    return { raised: { kind: String(error?.name ?? "Error"), message, line } };
}

process.on("exit", flush);
process.on("uncaughtException", (error) => isOver || closeWith(endingFor(error)));
process.argv = [process.execPath, path.resolve(job.main), ...job.arguments];
process.exit = () => {
    close();
    throw STOP;
};
Object.defineProperty(globalThis, "hanoi$", { value: marks, configurable: true });
exports.flush = flush;
exports.mayStay = mayStay;
const terminal = { dropsStderr: job.drops_stderr, write, answer, end, ask: marks.ask, lacks: marks.lacks, hasAnswers: () => job.answers.length > 0 };
require("./terminal.js").install(terminal);
require("./files.js").install(terminal, new RegExp(job.contest_input));
require("./clock.js").install(() => ({ stepsLeft: job.steps, depth, isOver }));
if (!job.may_stay) Module.syncBuiltinESMExports();
mark("start");
send();
isMuted = job.call !== null || job.test_call !== null;
