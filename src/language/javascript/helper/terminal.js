// Gives a program the screen and the keyboard that it expects, of Node or of a browser, and takes away its pauses.
"use strict";

const { EventEmitter } = require("node:events");
const fs = require("node:fs");
const Module = require("node:module");
const readline = require("node:readline");
const util = require("node:util");

/**
 * @typedef {object} Terminal
 * @property {(text: string) => void} write
 * @property {() => string | null} answer
 * @property {(ending: unknown) => never} end
 * @property {() => boolean} hasAnswers
 */

/** Lines of input, for as long as anything listens. @param {Terminal} terminal @param {string} event @param {string} last @param {string} ending */
function lines(terminal, event, last, ending) {
    let isOpen = true;
    const source = Object.assign(new EventEmitter(), {
        close() {
            if (isOpen) setImmediate(() => source.emit(last));
            isOpen = false;
        },
        async *[Symbol.asyncIterator]() {
            for (let line; isOpen && (line = terminal.answer()) !== null; ) yield line + ending;
        },
    });
    function feed() {
        if (!isOpen || source.listenerCount(event) === 0) return;
        const line = !terminal.hasAnswers() && source.listenerCount(last) > 0 && fed ? null : terminal.answer();
        if (line === null) return source.close();
        fed = true;
        source.emit(event, line + ending);
        setImmediate(feed);
    }
    let fed = false;
    source.on("newListener", (name) => name === event && setImmediate(feed));
    for (const idle of ["setEncoding", "resume", "pause", "setPrompt", "prompt", "setRawMode", "unref", "destroy"]) {
        Object.assign(source, { [idle]: () => source });
    }
    return source;
}

/** @param {Terminal} terminal */
exports.furnish = (terminal) => {
    const ask = (question = "") => (terminal.write(String(question)), terminal.answer());
    const say = (/** @type {unknown[]} */ ...texts) => terminal.write(texts.join("").replace(/<br\s*\/?>|<\/(p|li|div|h\d)>/gi, "\n").replace(/<\/?\w+[^>]*>/g, ""));
    const needsPage = () => terminal.end({ raised: { kind: "needs", message: "a web page, so a person must watch it", line: 0 } });
    // Node would cut a long list short, which only a size of the tool's choosing brings about.
    Object.assign(util.inspect.defaultOptions, { maxArrayLength: null, maxStringLength: null });
    for (const stream of [process.stdout, process.stderr]) {
        stream.write = (/** @type {unknown} */ text) => (terminal.write(String(text)), true);
    }
    Object.defineProperty(process, "stdin", { value: Object.assign(lines(terminal, "data", "end", "\n"), { fd: 0 }) });
    const createInterface = () =>
        Object.assign(lines(terminal, "line", "close", ""), {
            /** @param {string} question @param {(answer: string) => void} [then] */
            question(question, then) {
                const answered = new Promise((resolve) => setImmediate(() => resolve(ask(question))));
                return then ? void answered.then(then) : answered;
            },
        });
    for (const module of [readline, require("node:readline/promises")]) Object.assign(module, { createInterface });
    const readFileSync = fs.readFileSync;
    Object.assign(fs, {
        /** @param {string | number} file @param {any} options */
        readFileSync(file, options) {
            if (file !== 0 && file !== "/dev/stdin") return readFileSync(file, options);
            const all = [terminal.answer()];
            while (terminal.hasAnswers()) all.push(terminal.answer());
            return `${all.join("\n")}\n`;
        },
    });
    Module.syncBuiltinESMExports();
    /** @type {Record<string, unknown>} */
    const standIns = {
        "prompt-sync": () => ask,
        "readline-sync": { question: ask, prompt: () => ask(), questionInt: (/** @type {string} */ question) => Number(ask(question)) },
    };
    const load = Module.prototype.require;
    Object.assign(Module.prototype, {
        /** @param {string} name */
        require(name) {
            return standIns[name] ?? load.call(this, name);
        },
    });
    const { setTimeout: later, setInterval: repeat } = globalThis;
    const document = new Proxy({ write: say, writeln: (/** @type {unknown} */ text) => say(text, "\n") }, { get: (own, name) => Reflect.get(own, name) ?? needsPage() });
    Object.assign(globalThis, {
        prompt: ask,
        alert: (/** @type {unknown} */ text) => say(text, "\n"),
        document,
        window: globalThis,
        /** @param {() => void} then @param {unknown} _delay @param {[]} values */
        setTimeout: (then, _delay, ...values) => later(then, 0, ...values),
        setInterval: (/** @type {() => void} */ then) => repeat(then, 0),
    });
};
