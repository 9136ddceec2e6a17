// A clock that moves only when it is read or waited for, so that pauses cost nothing and still come in their order.
"use strict";

const timers = require("node:timers");
const timerPromises = require("node:timers/promises");
const util = require("node:util");

const LONGEST_TICK = 60_000;
// A loop that does more than this between two readings is at work, and is not waiting.
const MOST_STEPS_OF_A_WAIT = 4;

/** In milliseconds. */
let now = 0;
/** The soonest last. @type {Timer[]} */
const pending = [];
let isTurnAhead = false;
let timersMade = 0;
let isOver = () => false;

class Timer {
    /** @param {() => void} action @param {unknown} delay @param {boolean} repeats */
    constructor(action, delay, repeats) {
        if (typeof action !== "function") throw new TypeError(`a timer needs a function, and was given ${typeof action}`);
        this.action = action;
        this.delay = Math.max(Number(delay) || 1, 1);
        this.repeats = repeats;
        this.due = 0;
        this.keepsRunning = true;
        this.id = ++timersMade;
        this.refresh();
    }

    refresh() {
        if (this.due > 0) cancel(this);
        this.due = now + this.delay;
        const sooner = pending.findIndex((other) => other.due <= this.due);
        pending.splice(sooner < 0 ? pending.length : sooner, 0, this);
        planTurn();
        return this;
    }

    ref() {
        return Object.assign(this, { keepsRunning: true });
    }

    unref() {
        return Object.assign(this, { keepsRunning: false });
    }

    [Symbol.toPrimitive]() {
        return this.id;
    }
}

/** @param {unknown} timer */
function cancel(timer) {
    const at = pending.findIndex((other) => other.id === Number(timer));
    if (at >= 0) pending.splice(at, 1);
}

// Each timer has a turn of its own, so that promises and input are served between them.
function planTurn() {
    if (isTurnAhead) return;
    isTurnAhead = true;
    setImmediate(() => {
        isTurnAhead = false;
        const timer = pending.some((one) => one.keepsRunning) ? pending.pop() : undefined;
        if (!timer || isOver()) return;
        now = Math.max(now, timer.due);
        if (timer.repeats) timer.refresh();
        planTurn();
        timer.action();
    });
}

/** @param {boolean} repeats */
function starter(repeats) {
    return (/** @type {() => void} */ action, /** @type {unknown} */ delay, /** @type {[]} */ ...values) =>
        new Timer(typeof action === "function" ? () => action(...values) : action, delay, repeats);
}

/** @param {unknown} delay @param {unknown} [value] */
function pause(delay, value) {
    return new Promise((resolve) => new Timer(() => resolve(value), delay, false));
}

/** @param {() => {stepsLeft: number, depth: number, isOver: boolean}} progress */
exports.install = (progress) => {
    isOver = () => progress().isOver;
    let tick = 1;
    let last = { stepsLeft: 0, depth: -1 };
    // The ticks double for as long as the program does nothing but wait.
    function read() {
        const here = progress();
        const isWaiting = here.depth === last.depth && last.stepsLeft - here.stepsLeft <= MOST_STEPS_OF_A_WAIT;
        tick = isWaiting ? Math.min(2 * tick, LONGEST_TICK) : 1;
        last = here;
        return (now += tick);
    }
    const setTimeout = Object.assign(starter(false), { [util.promisify.custom]: pause });
    for (const holder of [globalThis, timers]) {
        Object.assign(holder, { setTimeout, setInterval: starter(true), clearTimeout: cancel, clearInterval: cancel });
    }
    Object.assign(timerPromises, { setTimeout: pause });
    Object.assign(Atomics, { wait: () => "timed-out" });
    Object.assign(performance, { now: read });
    Object.assign(process.hrtime, { bigint: () => BigInt(Math.round(read())) * 1_000_000n });
    Date.now = () => Math.round(read());
    globalThis.Date = new Proxy(Date, {
        construct: (real, values, target) => Reflect.construct(real, values.length > 0 ? values : [Date.now()], target),
    });
};
