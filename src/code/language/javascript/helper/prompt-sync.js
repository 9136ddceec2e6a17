// Stands in for the package of this name.
"use strict";

const ask = Reflect.get(globalThis, "hanoi$").ask;

module.exports = () => ask;
