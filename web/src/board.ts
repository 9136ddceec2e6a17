// A board whose disks can be dragged, tapped or moved with the keyboard. It knows nothing of the rules.
import { disksOf, fly, type Spot, translation } from "../../src/ui/view/templates/disks.js";
import { element, find } from "./dom";
import type { BoardPicture } from "./protocol";

const FLIGHT_MILLISECONDS = 350;

export class Board {
  private picture?: BoardPicture;
  /** The peg whose top disk is lifted, and where that disk now is. */
  private held?: { peg: number; at: Spot };
  private readonly drawing: HTMLElement;
  /** A button lies over each peg. */
  private readonly pegs: HTMLElement;

  constructor(
    root: HTMLElement,
    private readonly onMove: (from: string, to: string) => void,
  ) {
    this.drawing = find(root, ".drawing");
    this.pegs = find(root, ".pegs");
    this.pegs.onpointerdown = (event) => this.beginDrag(event);
    this.pegs.addEventListener("keydown", ({ key }) => key === "Escape" && this.putBack());
  }

  show(picture: BoardPicture): void {
    const before = this.picture?.spots.map((spot, index) => (index === this.heldDisk() ? this.held!.at : spot));
    [this.picture, this.held] = [picture, undefined];
    this.drawing.innerHTML = picture.svg;
    // The drawing keeps its shape, and the buttons must lie just over it.
    const { width, height } = this.drawing.querySelector("svg")!.viewBox.baseVal;
    this.pegs.style.aspectRatio = `${width} / ${height}`;
    this.labelPegs(picture);
    if (before?.length !== picture.spots.length) return;
    const moved = [...picture.spots.keys()].filter((index) => String(before[index]) !== String(picture.spots[index]));
    if (moved.length !== 1) return;
    const [index] = moved;
    const flight = { from: before[index], to: picture.spots[index] };
    fly(disksOf(this.drawing)[index], flight, picture.lane, FLIGHT_MILLISECONDS);
  }

  /** The buttons are kept where they can be, so that the focus stays. */
  private labelPegs({ pegs }: BoardPicture): void {
    if (this.pegs.children.length !== pegs.length) {
      this.pegs.replaceChildren(...pegs.map(() => element("button", "")));
    }
    this.pegs.querySelectorAll("button").forEach((button, peg) => {
      const { name, disks } = pegs[peg];
      button.ariaLabel = `Peg ${name}: ${disks.length ? `disks ${disks.join(", ")}` : "empty"}`;
      button.ariaPressed = String(peg === this.held?.peg);
      // A click by a pointer has a count, and was handled as a drag.
      button.onclick = ({ detail }) => detail === 0 && (this.held ? this.drop(peg) : this.lift(peg));
    });
  }

  /** Counted from 0. */
  private heldDisk(): number | undefined {
    const size = this.held && this.picture?.pegs[this.held.peg].disks.at(-1);
    return size && size - 1;
  }

  private lift(peg: number): void {
    const size = this.picture?.pegs[peg].disks.at(-1);
    if (!this.picture || !size) return;
    this.held = { peg, at: [0, 0] };
    this.carry([this.picture.spots[size - 1][0], this.picture.lane]);
    this.labelPegs(this.picture);
  }

  private carry(to: Spot): void {
    const index = this.heldDisk();
    if (!this.held || index === undefined) return;
    this.held.at = to;
    disksOf(this.drawing)[index].style.transform = translation(to);
  }

  private drop(peg: number): void {
    if (!this.held || !this.picture) return;
    const { pegs } = this.picture;
    if (peg === this.held.peg) this.putBack();
    else this.onMove(pegs[this.held.peg].name, pegs[peg].name);
  }

  private putBack(): void {
    if (this.picture) this.show(this.picture);
  }

  /** A press lifts a disk. Let go over the same peg, it stays lifted until the next press. */
  private beginDrag(press: PointerEvent): void {
    if (press.button !== 0) return;
    const first = this.pegAt(press);
    if (this.held) return this.drop(first);
    this.lift(first);
    const drag = new AbortController();
    const on = (type: "pointermove" | "pointerup" | "pointercancel", act: (event: PointerEvent) => void) =>
      addEventListener(type, act, { signal: drag.signal });
    on("pointermove", (event) => this.carry(this.spotAt(event)));
    on("pointercancel", () => (drag.abort(), this.putBack()));
    on("pointerup", (event) => {
      drag.abort();
      const last = this.pegAt(event);
      if (last === first) this.lift(first);
      else this.drop(last);
    });
  }

  private spotAt({ clientX, clientY }: PointerEvent): Spot {
    const toScreen = this.drawing.querySelector("svg")?.getScreenCTM();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toScreen?.inverse());
    return [x, y];
  }

  private pegAt({ clientX }: PointerEvent): number {
    const { left, width } = this.pegs.getBoundingClientRect();
    const count = this.pegs.children.length;
    return Math.max(0, Math.min(count - 1, Math.floor(((clientX - left) / width) * count)));
  }
}
