// Stands in for the package of this name.
"use strict";

/** @type {(question?: string) => string | null} */
const ask = Reflect.get(globalThis, "hanoi$").ask;

exports.question = ask;
exports.keyIn = ask;
exports.prompt = () => ask();
exports.keyInPause = () => {};
exports.questionInt = (/** @type {string} */ question) => Number(ask(question));
exports.questionFloat = exports.questionInt;
exports.keyInYN = (/** @type {string} */ question) => ask(`${question} [y/n]: `) === "y";
exports.keyInYNStrict = exports.keyInYN;
for (const name of ["keyInSelect", "promptLoop", "promptCL", "promptCLLoop", "setDefaultOptions"]) {
    exports[name] = () => Reflect.get(globalThis, "hanoi$").lacks(`readline-sync's ${name}`);
}
