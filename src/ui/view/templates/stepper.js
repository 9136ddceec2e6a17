// Draws the frames of a timeline, on the replay page and on the site. It knows nothing of the rules. Start at `show`.
import { disksOf, fly, translation } from "./disks.js";

// These types are written, and explained, by page/timeline.rs.
/** @typedef {import("./disks.js").Spot} Spot */
/** @typedef {import("./disks.js").Flight} Flight */
/**
 * @typedef { {caption: string, counter: string, moves: number, flight?: Flight, line?: number, row: ?number,
 *   is_fault?: boolean, refused_disk?: number, refused_peg?: number} } Frame
 */
/** @typedef { {label: string, parent: ?number, is_call: boolean, frame: number, site?: string} } TreeRow */
/** @typedef { {frames: Frame[], rows: TreeRow[], start: Spot[], opens_at: number, lane: number, delay: number} } Timeline */

/** A tree with more rows opens only the calls that are under way. */
const MOST_ROWS_UNFOLDED = 24;
/** Of a loop's thousands of moves, so many are listed on each side of the present one. */
const NEIGHBOURS = 40;
/** As shares of the time for one move: a disk's flight, and a frame in which no disk moves. */
const FLIGHT_TIME = 0.8;
const STILL_TIME = 0.25;

/** The one with the most letters need not take the most lines. */
const CAPTIONS_MEASURED = 30;

/**
 * @param {HTMLElement} root It holds what stepper.html makes, and takes the keys.
 * @param {Timeline} timeline
 * @param {(frame: Frame) => void} [onFrame]
 * @returns {() => void} What stops it for good.
 */
export function startStepper(root, timeline, onFrame) {
  const { frames: allFrames, rows } = timeline;
  const lastFrame = allFrames.length - 1;
  const childrenOf = rowsByParent();
  const disks = disksOf(root);
  const slider = /** @type {HTMLInputElement} */ (byId("slider"));
  const speed = /** @type {HTMLSelectElement} */ (byId("speed"));

  const printedLines = [...root.querySelectorAll("#prints li")].map((line) => ({
    line,
    after: Number(line.getAttribute("data-after")),
  }));

  let linesPrinted = 0;
  /** The index of the frame that is shown. */
  let current = timeline.opens_at;
  /** Set while it plays. @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  /** @param {string} id */
  function byId(id) {
    return /** @type {HTMLElement} */ (root.querySelector(`#${id}`));
  }

  /** @param {number} index @param {number} last */
  function clamp(index, last) {
    return Math.max(0, Math.min(last, index));
  }

  function millisecondsPerMove() {
    return timeline.delay / Number(speed.value);
  }

  // The board

  function placeDisks() {
    const spots = [...timeline.start];
    for (const { flight } of allFrames.slice(0, current + 1)) {
      if (flight) spots[flight.disk] = flight.to;
    }
    const frame = allFrames[current];
    disks.forEach((disk, index) => {
      disk.style.transform = translation(spots[index]);
      disk.classList.toggle("refused", index === frame.refused_disk);
    });
    root.querySelectorAll(".peg").forEach((peg, index) => peg.classList.toggle("refused", index === frame.refused_peg));
  }

  /** Only a step to the next frame or the one before is animated. @param {number} previous */
  function animateFrom(previous) {
    if (Math.abs(current - previous) !== 1) return;
    const { flight } = allFrames[Math.max(current, previous)];
    if (!flight) return;
    const way = current > previous ? flight : { from: flight.to, to: flight.from };
    fly(disks[flight.disk], way, timeline.lane, FLIGHT_TIME * millisecondsPerMove());
  }

  // The listing and the tree of calls

  /** Scrolls a list, but not the page, to one of its lines. @param {HTMLElement} list @param {?Element} line */
  function reveal(list, line) {
    if (!(line instanceof HTMLElement)) return;
    const isAbove = line.offsetTop < list.scrollTop;
    const isNextBelow = line.offsetTop + 2 * line.offsetHeight > list.scrollTop + list.clientHeight;
    if (isAbove || isNextBelow) {
      list.scrollTop = line.offsetTop - (list.clientHeight - line.offsetHeight) / 2;
    }
  }

  /** @param {Frame} frame */
  function lightLine({ line, is_fault }) {
    const listing = byId("listing");
    listing.querySelector(".lit")?.classList.remove("lit");
    const lit = listing.children.item(line ?? -1);
    lit?.classList.add("lit");
    const blamed = is_fault ? listing.querySelector(".blamed") : null;
    reveal(listing, blamed ?? lit);
    // On a phone the listing is far below the board.
    const shown = blamed ?? lit;
    byId("now").replaceChildren(...(shown ? [shown.cloneNode(true)] : []));
  }

  /** Lines that are yet to be printed are faint. @param {Frame} frame */
  function followPrints({ moves }) {
    const printed = printedLines.findLastIndex(({ after }) => after <= moves) + 1;
    const changed = printedLines.slice(Math.min(printed, linesPrinted), Math.max(printed, linesPrinted));
    for (const { line } of changed) line.classList.toggle("printed", printed > linesPrinted);
    linesPrinted = printed;
    if (printedLines.length) reveal(byId("prints"), printedLines[Math.max(0, printed - 1)].line);
  }

  function rowsByParent() {
    /** @type {Map<?number, number[]>} */
    const children = new Map();
    rows.forEach(({ parent }, row) => {
      if (!children.has(parent)) children.set(parent, []);
      children.get(parent)?.push(row);
    });
    return children;
  }

  /** For each call under way, the row that it waits for. @param {?number} lit */
  function awaitedRows(lit) {
    /** @type {Map<?number, number>} */
    const awaited = new Map();
    for (let row = lit; row !== null; row = rows[row].parent) {
      awaited.set(rows[row].parent, row);
    }
    return awaited;
  }

  /** @param {?number} parent */
  function childrenNearThePresent(parent) {
    const children = childrenOf.get(parent) ?? [];
    const latest = children.findLastIndex((row) => rows[row].frame <= current);
    const middle = Math.max(0, latest);
    return children.slice(Math.max(0, middle - NEIGHBOURS), middle + NEIGHBOURS);
  }

  /** @param {TreeRow} row @param {number} depth @param {number | undefined} awaitedRow */
  function treeItem({ label, is_call, frame }, depth, awaitedRow) {
    const isWaiting = awaitedRow !== undefined;
    const site = isWaiting && rows[awaitedRow].site;
    const item = document.createElement("li");
    item.textContent = site ? `${label}  waits at ${site}` : label;
    item.dataset.frame = String(frame);
    item.style.setProperty("--depth", String(depth));
    item.classList.toggle("call", is_call);
    item.classList.toggle("open", isWaiting);
    return item;
  }

  /** Opens the calls that lead to a row and folds the others. @param {?number} lit */
  function drawTree(lit) {
    const awaited = awaitedRows(lit);
    /** @type {HTMLElement[]} */
    const items = [];
    /** @param {?number} parent @param {number} depth */
    function addChildren(parent, depth) {
      for (const row of childrenNearThePresent(parent)) {
        const item = treeItem(rows[row], depth, awaited.get(row));
        item.classList.toggle("lit", row === lit);
        items.push(item);
        const isUnderWay = awaited.has(row) || row === lit;
        if (isUnderWay || rows.length <= MOST_ROWS_UNFOLDED) addChildren(row, depth + 1);
      }
    }
    addChildren(null, 0);
    const tree = byId("tree");
    tree.replaceChildren(...items);
    reveal(tree, tree.querySelector(".lit"));
  }

  /** The calls under way, the outermost first. @param {?number} lit */
  function drawStack(lit) {
    const stack = root.querySelector("#stack");
    if (!(stack instanceof HTMLElement)) return;
    const awaited = awaitedRows(lit);
    const calls = [...awaited.values()].filter((row) => rows[row].is_call).toReversed();
    stack.replaceChildren(...calls.map((row) => treeItem(rows[row], 0, awaited.get(row))));
    reveal(stack, stack.lastElementChild);
  }

  // Playing

  /** @param {number} index */
  function show(index) {
    const previous = current;
    current = clamp(index, lastFrame);
    const frame = allFrames[current];
    for (const animation of root.getAnimations({ subtree: true })) animation.cancel();
    placeDisks();
    animateFrom(previous);
    byId("caption").textContent = frame.caption;
    byId("caption").classList.toggle("bad", Boolean(frame.is_fault));
    root.classList.toggle("at-fault", Boolean(frame.is_fault));
    slider.value = String(current);
    slider.setAttribute("aria-valuetext", frame.caption);
    byId("counter").textContent = frame.counter;
    lightLine(frame);
    followPrints(frame);
    if (rows.length) drawTree(frame.row);
    drawStack(frame.row);
    onFrame?.(frame);
  }

  function pause() {
    clearTimeout(timer);
    timer = undefined;
    byId("play").textContent = "Play";
  }

  function play() {
    show(current === lastFrame ? 0 : current + 1);
    byId("play").textContent = "Pause";
    const share = allFrames[current].flight ? 1 : STILL_TIME;
    timer = setTimeout(play, share * millisecondsPerMove());
    if (current === lastFrame) pause();
  }

  /** @param {number} index */
  function jump(index) {
    pause();
    show(index);
  }

  function jumpToNextMove() {
    const next = allFrames.findIndex(({ flight }, index) => index > current && flight);
    jump(next === -1 ? lastFrame : next);
  }

  /** To the call or move below the present one in a list, or above it. @param {Element} list @param {number} direction */
  function jumpInList(list, direction) {
    const frames = [...list.querySelectorAll("[data-frame]")].map((row) => Number(row.getAttribute("data-frame")));
    const next = direction > 0 ? frames.find((frame) => frame > current) : frames.findLast((frame) => frame < current);
    if (next !== undefined) jump(next);
  }

  /** It keeps the height of the longest, so that the controls under it never move. */
  function makeRoomForCaptions() {
    const caption = byId("caption");
    const longest = allFrames.toSorted((a, b) => b.caption.length - a.caption.length).slice(0, CAPTIONS_MEASURED);
    caption.style.minHeight = "";
    const heights = longest.map((frame) => {
      caption.textContent = frame.caption;
      return caption.getBoundingClientRect().height;
    });
    caption.style.minHeight = `${Math.max(...heights)}px`;
    caption.textContent = allFrames[current].caption;
  }

  /** @param {number} notches */
  function changeSpeed(notches) {
    speed.selectedIndex = clamp(speed.selectedIndex + notches, speed.length - 1);
  }

  // Controls

  /** By their ids. @type {Record<string, () => void>} */
  const buttons = {
    first: () => jump(0),
    back: () => jump(current - 1),
    play: () => (timer === undefined ? play() : pause()),
    forward: () => jump(current + 1),
    move: jumpToNextMove,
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

  const listening = new AbortController();
  const { signal } = listening;
  for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
  slider.addEventListener("input", () => jump(Number(slider.value)));
  // While it plays, the rows are replaced all the time, and a click would end on another than it began on.
  root.addEventListener(
    "pointerdown",
    ({ target }) => {
      if (/** @type {Element} */ (target).closest("[data-frame]")) pause();
    },
    { signal },
  );
  root.addEventListener(
    "click",
    ({ target }) => {
      const frame = /** @type {Element} */ (target).closest("[data-frame]")?.getAttribute("data-frame");
      if (frame) jump(Number(frame));
    },
    { signal },
  );
  root.addEventListener(
    "keydown",
    (event) => {
      const target = /** @type {Element} */ (event.target);
      const hasModifier = event.altKey || event.ctrlKey || event.metaKey;
      const pressesAButton = event.key === " " && target.matches("button");
      if (hasModifier || pressesAButton || target === speed) return;
      const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (direction && target.matches("ol:has([data-frame])")) {
        event.preventDefault();
        jumpInList(target, direction);
      } else if (Object.hasOwn(keys, event.key)) {
        event.preventDefault();
        keys[event.key]();
      }
    },
    { signal },
  );
  addEventListener("resize", makeRoomForCaptions, { signal });
  makeRoomForCaptions();
  show(current);
  return () => {
    pause();
    listening.abort();
  };
}
