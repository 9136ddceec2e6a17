// Gives a program the screen and the keyboard that it expects, of Node or of a browser.
"use strict";

const { Console } = require("node:console");
const { EventEmitter } = require("node:events");
const readline = require("node:readline");
const util = require("node:util");

const COLUMNS = 80;

/**
 * @typedef {object} Terminal
 * @property {boolean} dropsStderr
 * @property {(text: string) => void} write
 * @property {() => string | null} answer
 * @property {(question?: string) => string | null} ask
 * @property {(what: string) => never} lacks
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
    for (const idle of ["setEncoding", "resume", "pause", "setPrompt", "prompt", "setRawMode", "ref", "unref", "destroy", "write"]) {
        Object.assign(source, { [idle]: () => source });
    }
    for (const name of ["read", "pipe"]) {
        Object.assign(source, { [name]: () => terminal.lacks(`process.stdin.${name}`) });
    }
    return source;
}

/** @param {Terminal} terminal */
exports.install = (terminal) => {
    const { ask } = terminal;
    const say = (/** @type {unknown[]} */ ...texts) => terminal.write(texts.join("").replace(/<br\s*\/?>|<\/(p|li|div|h\d)>/gi, "\n").replace(/<\/?\w+[^>]*>/g, ""));
    const needsPage = () => terminal.end({ raised: { kind: "needs", message: "a web page, so a person must watch it", line: 0 } });
    // Node would cut a long list short, which only a size of the tool's choosing brings about.
    Object.assign(util.inspect.defaultOptions, { maxArrayLength: null, maxStringLength: null });
    for (const stream of [process.stdout, process.stderr]) {
        /** @param {unknown} text @param {any[]} rest */
        const write = (text, ...rest) => {
            if (stream === process.stdout || !terminal.dropsStderr) terminal.write(String(text));
            if (typeof rest.at(-1) === "function") process.nextTick(rest.at(-1));
            return true;
        };
        // A terminal has these, and a pipe has not.
        const idle = () => true;
        Object.assign(stream, { write, clearLine: idle, clearScreenDown: idle, cursorTo: idle, moveCursor: idle, columns: COLUMNS });
    }
    Object.defineProperty(process, "stdin", { value: Object.assign(lines(terminal, "data", "end", "\n"), { fd: 0 }), configurable: true });
    const createInterface = () =>
        Object.assign(lines(terminal, "line", "close", ""), {
            /** @param {string} question @param {(answer: string) => void} [then] */
            question(question, then) {
                const answered = new Promise((resolve) => setImmediate(() => resolve(ask(question))));
                return then ? void answered.then(then) : answered;
            },
        });
    for (const module of [readline, require("node:readline/promises")]) Object.assign(module, { createInterface });
    const document = new Proxy({ write: say, writeln: (/** @type {unknown} */ text) => say(text, "\n") }, { get: (own, name) => Reflect.get(own, name) ?? needsPage() });
    Object.assign(globalThis, {
        // An earlier run may have left the old one in the middle of a group or a count.
        console: new Console(process.stdout, process.stderr),
        prompt: ask,
        confirm: (question = "") => ask(`${question} (y/n) `) === "y",
        alert: (/** @type {unknown} */ text) => say(text, "\n"),
        document,
        window: globalThis,
    });
};
