// Gives the answers to a program that reads its input as a file, and has its own files written at once.
"use strict";

const fs = require("node:fs");
const { Writable } = require("node:stream");

/** @param {import("./terminal.js").Terminal} terminal @param {RegExp} contestInput */
exports.install = (terminal, contestInput) => {
    const { readFileSync, readFile, readSync, createReadStream, openSync } = fs;
    const readFileLater = fs.promises.readFile;
    /** @param {unknown} file */
    const isInput = (file) =>
        file === 0 || file === "/dev/stdin" || (contestInput.test(String(file).replaceAll(" ", "")) && !fs.existsSync(String(file)));
    /** @param {any} options */
    function allAnswers(options) {
        const all = [terminal.answer()];
        while (terminal.hasAnswers()) all.push(terminal.answer());
        const text = `${all.join("\n")}\n`;
        return typeof options === "string" || options?.encoding ? text : Buffer.from(text);
    }
    let unread = Buffer.alloc(0);
    Object.assign(fs, {
        /** @param {any} file @param {any} options */
        readFileSync: (file, options) => (isInput(file) ? allAnswers(options) : readFileSync(file, options)),
        /** @param {any} file @param {any[]} rest */
        readFile: (file, ...rest) => (isInput(file) ? setImmediate(rest.at(-1), null, allAnswers(rest[0])) : Reflect.apply(readFile, fs, [file, ...rest])),
        /** @param {number} file @param {Buffer} buffer @param {any[]} rest */
        readSync(file, buffer, ...rest) {
            if (file !== 0) return Reflect.apply(readSync, fs, [file, buffer, ...rest]);
            if (unread.length === 0) unread = Buffer.from(terminal.answer()?.concat("\n") ?? "");
            const [offset = 0, length = unread.length] = typeof rest[0] === "number" ? rest : [];
            const count = unread.copy(buffer, offset, 0, Math.min(length, unread.length));
            unread = unread.subarray(count);
            return count;
        },
        /** @param {any} file @param {any} options */
        createReadStream: (file, options) => (isInput(file) ? process.stdin : createReadStream(file, options)),
        // A run that ends at a question does not wait for a stream.
        /** @param {any} file @param {any} options */
        createWriteStream(file, options) {
            const opened = openSync(file, options?.flags ?? "w");
            const stream = new Writable({ write: (chunk, _encoding, done) => (fs.writeSync(opened, chunk), done()) });
            return Object.assign(stream, { close: stream.end });
        },
    });
    Object.assign(fs.promises, {
        /** @param {any} file @param {any} options */
        readFile: async (file, options) => (isInput(file) ? allAnswers(options) : readFileLater(file, options)),
    });
};
