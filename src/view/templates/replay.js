// Draws the frames that the page was given. It knows nothing of the rules.
"use strict";

/** @typedef {[number, number]} Spot */
/** @typedef { {disk: number, from: Spot, to: Spot} } Shift */
/** @typedef { {caption: string, shift: ?Shift, line: ?number, row: ?number, is_fault: boolean} } Frame */

/** @type {(id: string) => HTMLElement} */
const byId = (id) => document.getElementById(id);
/** @type { {frames: Frame[], start: Spot[], opens_at: number, lane: number, delay: number} } */
const film = JSON.parse(byId("film").textContent);
const disks = [...document.querySelectorAll(".disk")];
const lines = [...byId("listing").children];
const rows = [...(byId("tree")?.children ?? [])];
const lastFrame = film.frames.length - 1;
const MOST_ROWS_UNFOLDED = 24;
let current = 0;
/** @type {?number} */
let timer = null;

/** @type {() => number} */
const delay = () => film.delay / Number(byId("speed").value);
/** @type {(spot: Spot) => string} */
const translation = ([x, y]) => `translate(${x}px, ${y}px)`;

/** @param {number} index */
function placeDisks(index) {
  const spots = [...film.start];
  for (const { shift } of film.frames.slice(0, index + 1)) {
    if (shift) spots[shift.disk] = shift.to;
  }
  const { shift, is_fault } = film.frames[index];
  disks.forEach((disk, size) => {
    disk.style.transform = translation(spots[size]);
    disk.classList.toggle("refused", is_fault && shift?.disk === size);
  });
}

/** @param {Shift} shift @param {boolean} isBackwards */
function fly({ disk, from, to }, isBackwards) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const way = [from, [from[0], film.lane], [to[0], film.lane], to];
  disks[disk].animate(way.map((spot) => ({ transform: translation(spot) })), {
    duration: 0.8 * delay(),
    easing: "ease-in-out",
    direction: isBackwards ? "reverse" : "normal",
  });
}

/** Lights one line of a list, and scrolls the list, but not the page, to it. @param {Element[]} list @param {?number} index */
function light(list, index) {
  list.forEach((line, at) => line.classList.toggle("lit", at === index));
  const line = list[index];
  if (!line) return;
  const { scrollTop, clientHeight } = line.parentElement;
  if (line.offsetTop < scrollTop || line.offsetTop + 3 * line.offsetHeight > scrollTop + clientHeight) {
    line.parentElement.scrollTop = line.offsetTop - clientHeight / 2;
  }
}

/** Opens the calls that lead to a row and folds the others. @param {?number} index */
function openTree(index) {
  const open = new Set();
  for (let at = index ?? 0; rows[at]; at = rows[at].dataset.parent) open.add(String(at));
  rows.forEach((row, at) => {
    const { parent } = row.dataset;
    row.hidden = rows.length > MOST_ROWS_UNFOLDED && parent !== undefined && !open.has(parent);
    row.classList.toggle("open", index !== null && open.has(String(at)));
  });
  light(rows, index);
  const innermost = rows[index]?.classList.contains("call") ? undefined : rows[index]?.dataset.parent;
  rows[innermost]?.classList.add("lit");
}

/** @param {number} wanted */
function show(wanted) {
  const index = Math.max(0, Math.min(lastFrame, wanted));
  const frame = film.frames[index];
  const crossed = Math.abs(index - current) === 1 ? film.frames[Math.max(index, current)].shift : null;
  document.getAnimations().forEach((flight) => flight.cancel());
  placeDisks(index);
  if (crossed) fly(crossed, index < current);
  current = index;
  byId("caption").textContent = frame.caption;
  byId("caption").classList.toggle("bad", frame.is_fault);
  document.body.classList.toggle("at-fault", frame.is_fault);
  byId("slider").value = index;
  byId("slider").setAttribute("aria-valuetext", frame.caption);
  light(lines, frame.line);
  openTree(frame.row);
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function play() {
  show(current === lastFrame ? 0 : current + 1);
  byId("play").textContent = "Pause";
  timer = setTimeout(play, delay());
  if (current === lastFrame) pause();
}

/** @param {number} index */
function jump(index) {
  pause();
  show(index);
}

/** @param {number} notches */
function changeSpeed(notches) {
  const speed = byId("speed");
  speed.selectedIndex = Math.max(0, Math.min(speed.length - 1, speed.selectedIndex + notches));
}

/** @type {Record<string, () => void>} */
const buttons = {
  first: () => jump(0),
  back: () => jump(current - 1),
  play: () => (timer === null ? play() : pause()),
  forward: () => jump(current + 1),
  last: () => jump(lastFrame),
};
/** @type {Record<string, () => void>} */
const keys = {
  Home: buttons.first,
  ArrowLeft: buttons.back,
  " ": buttons.play,
  ArrowRight: buttons.forward,
  End: buttons.last,
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
};

for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
byId("slider").addEventListener("input", (event) => jump(Number(event.target.value)));
document.addEventListener("click", (event) => {
  const frame = event.target.closest("[data-frame]")?.dataset.frame;
  if (frame !== undefined) jump(Number(frame));
});
document.addEventListener("keydown", (event) => {
  const belongsToControl = event.key === " " && event.target.matches?.("button, select");
  if (belongsToControl || event.altKey || event.ctrlKey || event.metaKey || !Object.hasOwn(keys, event.key)) return;
  event.preventDefault();
  keys[event.key]();
});
current = film.opens_at;
show(current);
