// Moves the disks of a board that board.svg has drawn.

/** The middle of a disk. @typedef {[number, number]} Spot */
/** `disk` counts from 0. @typedef { {disk: number, from: Spot, to: Spot} } Flight */

/** The smallest first. @param {ParentNode} board */
export function disksOf(board) {
  return /** @type {SVGElement[]} */ ([...board.querySelectorAll(".disk")]);
}

/** @param {Spot} spot */
export function translation([x, y]) {
  return `translate(${x}px, ${y}px)`;
}

/**
 * Shows a disk, which is in its new place already, on its way there.
 * @param {SVGElement} disk @param { {from: Spot, to: Spot} } flight @param {number} lane The height at which it travels.
 * @param {number} duration
 */
export function fly(disk, { from, to }, lane, duration) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  /** @type {Spot[]} */
  const path = [from, [from[0], lane], [to[0], lane], to];
  const keyframes = path.map((spot) => ({ transform: translation(spot) }));
  disk.animate(keyframes, { duration, easing: "ease-in-out" });
}
