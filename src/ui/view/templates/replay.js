// Draws the frames that the page was given. It knows nothing of the rules.
"use strict";

/** @typedef {[number, number]} Spot */
/** @typedef { {disk: number, from: Spot, to: Spot} } Flight */
/** @typedef { {caption: string, flight?: Flight, line?: number, row: ?number, is_fault?: boolean} } Frame */
/** @typedef { {label: string, parent: ?number, is_call: boolean, frame: number, site?: string} } Row */

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type { {frames: Frame[], rows: Row[], start: Spot[], opens_at: number, lane: number, delay: number} } */
const timeline = JSON.parse(byId("timeline").textContent ?? "");
const disks = /** @type {SVGElement[]} */ ([...document.querySelectorAll(".disk")]);
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
const lastFrame = timeline.frames.length - 1;
const MOST_ROWS_UNFOLDED = 24;
/** Of a loop's thousands of moves, so many are listed on each side of the present one. */
const NEIGHBOURS = 40;
/** @type {Map<?number, number[]>} */
const children = new Map();
timeline.rows.forEach(({ parent }, row) => children.get(parent)?.push(row) ?? children.set(parent, [row]));
let current = 0;
/** @type {number | undefined} */
let timer;

/** @type {() => number} */
const delay = () => timeline.delay / Number(speed.value);
/** @type {(spot: Spot) => string} */
const translation = ([x, y]) => `translate(${x}px, ${y}px)`;

/** @param {number} index */
function placeDisks(index) {
  const spots = [...timeline.start];
  for (const { flight } of timeline.frames.slice(0, index + 1)) {
    if (flight) spots[flight.disk] = flight.to;
  }
  const { flight, is_fault } = timeline.frames[index];
  disks.forEach((disk, size) => {
    disk.style.transform = translation(spots[size]);
    disk.classList.toggle("refused", Boolean(is_fault) && flight?.disk === size);
  });
}

/** @param {Flight} flight @param {boolean} isBackwards */
function fly({ disk, from, to }, isBackwards) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  /** @type {Spot[]} */
  const way = [from, [from[0], timeline.lane], [to[0], timeline.lane], to];
  disks[disk].animate(way.map((spot) => ({ transform: translation(spot) })), {
    duration: 0.8 * delay(),
    easing: "ease-in-out",
    direction: isBackwards ? "reverse" : "normal",
  });
}

/** Scrolls a list, but not the page, to one of its lines. @param {?Element} wanted */
function reveal(wanted) {
  const [line, list] = [/** @type {?HTMLElement} */ (wanted), wanted?.parentElement];
  if (!line || !list) return;
  if (line.offsetTop < list.scrollTop || line.offsetTop + 2 * line.offsetHeight > list.scrollTop + list.clientHeight) {
    list.scrollTop = line.offsetTop - (list.clientHeight - line.offsetHeight) / 2;
  }
}

/** @param {Frame} frame */
function lightLine({ line, is_fault }) {
  const listing = byId("listing");
  listing.querySelector(".lit")?.classList.remove("lit");
  const lit = listing.children.item(line ?? -1);
  lit?.classList.add("lit");
  reveal((is_fault && listing.querySelector(".blamed")) || lit);
}

/** Opens the calls that lead to a row and folds the others. @param {?number} lit */
function drawTree(lit) {
  /** For each call under way, the row that it waits for. @type {Map<?number, number>} */
  const awaited = new Map();
  for (let row = lit; row !== null; row = timeline.rows[row].parent) awaited.set(timeline.rows[row].parent, row);
  /** @type {HTMLElement[]} */
  const items = [];
  /** @type {(parent: ?number, depth: number) => void} */
  const addRows = (parent, depth) => {
    const all = children.get(parent) ?? [];
    const middle = Math.max(0, all.findLastIndex((row) => timeline.rows[row].frame <= current));
    for (const row of all.slice(Math.max(0, middle - NEIGHBOURS), middle + NEIGHBOURS)) {
      const { label, is_call, frame } = timeline.rows[row];
      const site = timeline.rows[awaited.get(row) ?? -1]?.site;
      const item = document.createElement("li");
      item.textContent = site ? `${label}  waits at ${site}` : label;
      item.dataset.frame = String(frame);
      item.style.setProperty("--depth", String(depth));
      item.className = [is_call && "call", awaited.has(row) && "open", row === lit && "lit"].filter(Boolean).join(" ");
      items.push(item);
      if (timeline.rows.length <= MOST_ROWS_UNFOLDED || awaited.has(row) || row === lit) addRows(row, depth + 1);
    }
  };
  addRows(null, 0);
  byId("tree").replaceChildren(...items);
  reveal(byId("tree").querySelector(".lit"));
}

/** @param {number} wanted */
function show(wanted) {
  const index = Math.max(0, Math.min(lastFrame, wanted));
  const frame = timeline.frames[index];
  const crossed = Math.abs(index - current) === 1 ? timeline.frames[Math.max(index, current)].flight : null;
  document.getAnimations().forEach((flight) => flight.cancel());
  placeDisks(index);
  if (crossed) fly(crossed, index < current);
  current = index;
  byId("caption").textContent = frame.caption;
  byId("caption").classList.toggle("bad", Boolean(frame.is_fault));
  document.body.classList.toggle("at-fault", Boolean(frame.is_fault));
  slider.value = String(index);
  slider.setAttribute("aria-valuetext", frame.caption);
  lightLine(frame);
  if (timeline.rows.length) drawTree(frame.row);
}

function pause() {
  clearTimeout(timer);
  timer = undefined;
  byId("play").textContent = "Play";
}

function play() {
  show(current === lastFrame ? 0 : current + 1);
  byId("play").textContent = "Pause";
  timer = setTimeout(play, timeline.frames[current].flight ? delay() : delay() / 4);
  if (current === lastFrame) pause();
}

/** @param {number} index */
function jump(index) {
  pause();
  show(index);
}

/** @param {number} notches */
function changeSpeed(notches) {
  speed.selectedIndex = Math.max(0, Math.min(speed.length - 1, speed.selectedIndex + notches));
}

/** @type {Record<string, () => void>} */
const buttons = {
  first: () => jump(0),
  back: () => jump(current - 1),
  play: () => (timer === undefined ? play() : pause()),
  forward: () => jump(current + 1),
  move: () => jump(timeline.frames.findIndex(({ flight }, index) => index === lastFrame || (index > current && flight))),
  last: () => jump(lastFrame),
};
/** @type {Record<string, () => void>} */
const keys = {
  Home: buttons.first,
  ArrowLeft: buttons.back,
  " ": buttons.play,
  ArrowRight: buttons.forward,
  m: buttons.move,
  End: buttons.last,
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
};

for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
slider.addEventListener("input", () => jump(Number(slider.value)));
document.addEventListener("click", ({ target }) => {
  const frame = /** @type {Element} */ (target).closest("[data-frame]")?.getAttribute("data-frame");
  if (frame) jump(Number(frame));
});
// Space plays even on a button that was just clicked. Enter presses a button.
document.addEventListener("keydown", (event) => {
  if (event.target === speed || event.altKey || event.ctrlKey || event.metaKey || !Object.hasOwn(keys, event.key)) return;
  event.preventDefault();
  keys[event.key]();
});
document.addEventListener("keyup", (event) => {
  if (event.key === " " && event.target !== speed) event.preventDefault();
});
current = timeline.opens_at;
show(current);
