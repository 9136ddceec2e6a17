// Stands in for the package of this name.
"use strict";

/** @type {Pick<import("./terminal.js").Terminal, "ask" | "lacks">} */
const { ask, lacks } = Reflect.get(globalThis, "hanoi$");

exports.question = ask;
exports.keyIn = ask;
exports.prompt = () => ask();
exports.keyInPause = () => {};
exports.questionInt = (/** @type {string} */ question) => Number(ask(question));
exports.questionFloat = exports.questionInt;
exports.keyInYN = (/** @type {string} */ question) => ask(`${question} [y/n]: `) === "y";
exports.keyInYNStrict = exports.keyInYN;
for (const name of ["keyInSelect", "promptLoop", "promptCL", "promptCLLoop", "setDefaultOptions"]) {
    Reflect.set(exports, name, () => lacks(`readline-sync's ${name}`));
}
