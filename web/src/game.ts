// A board with a prompt under it, for Play and for the lessons that are played by hand.
import { Board } from "./board";
import { element, errorText, find, fromTemplate } from "./dom";
import type { Game, GameRequest } from "./protocol";
import { games } from "./storage";

const MILLISECONDS_PER_MOVE = 600;
const MOST_ENTRIES_SHOWN = 100;

export class GamePane {
  readonly root = fromTemplate("game");
  private readonly board = new Board(find(this.root, ".board"), (from, to) => this.enter(`move ${from} ${to}`, false));
  private readonly log = find(this.root, ".log");
  private saved: string | null = null;
  /** Lines wait their turn, since each needs the game that the one before it leaves. */
  private queue = Promise.resolve();
  /** What Enter alone stands for. */
  private lineToRepeat = "";
  private playing?: ReturnType<typeof setTimeout>;

  /** `name` is that of the stored game. `ask` has a line obeyed. */
  constructor(
    private readonly name: string,
    private readonly ask: (request: GameRequest) => Promise<Game>,
    private readonly closed: AbortSignal,
  ) {
    this.listenToThePrompt();
    this.root.addEventListener("click", ({ target }) => {
      const line = (target as HTMLElement).dataset.line;
      if (line) this.enter(line);
    });
    games.watch((changed) => changed === name && games.read(name) !== this.saved && this.enter(""), closed);
    closed.addEventListener("abort", () => clearTimeout(this.playing));
    this.enter("");
  }

  /** An empty line only shows the game. Any line stops `play`. */
  enter(line: string, isEchoed = line !== ""): void {
    this.queue = this.queue.then(async () => {
      try {
        const game = await this.obey(line);
        this.lineToRepeat = game.enter_repeats ? line : "";
        this.write(isEchoed ? line : "", game.said, game.is_error);
        if (game.starts_playing) this.playOn();
      } catch (error) {
        this.write(line, errorText(error), true);
      }
    });
  }

  private async obey(line: string): Promise<Game> {
    clearTimeout(this.playing);
    this.root.classList.remove("playing");
    const game = await this.ask({ saved: games.read(this.name), line });
    this.saved = game.saved;
    if (line && game.saved !== games.read(this.name)) games.write(this.name, game.saved);
    this.show(game);
    return game;
  }

  private playOn(): void {
    if (this.closed.aborted) return;
    this.root.classList.add("playing");
    const step = async () => {
      if ((await this.obey("step")).has_plan) this.playOn();
    };
    const fail = (error: unknown) => this.write("", errorText(error), true);
    this.playing = setTimeout(() => (this.queue = this.queue.then(step).catch(fail)), MILLISECONDS_PER_MOVE);
  }

  private show(game: Game): void {
    this.board.show(game.board);
    find(this.root, ".puzzle").textContent = game.puzzle;
    const standing = find(this.root, ".standing");
    standing.textContent = game.standing;
    standing.classList.toggle("good", game.is_solved);
    find(this.root, ".goal").hidden = !game.goal;
    find(this.root, ".goal div").innerHTML = game.goal?.svg ?? "";
  }

  private write(line: string, said: string, isError: boolean): void {
    const { log } = this;
    if (line) log.append(element("div", "typed", `> ${line}`));
    const answer = said ? element("div", isError ? "bad" : "", said.replace(/^\n+/, "")) : null;
    if (answer) log.append(answer);
    while (log.children.length > MOST_ENTRIES_SHOWN) log.firstElementChild?.remove();
    // A long answer is read from its start.
    if (line || answer) log.scrollTop = Math.min(log.scrollHeight, (answer?.offsetTop ?? Infinity) - 24);
  }

  /** The arrows go through the lines that were typed before. */
  private listenToThePrompt(): void {
    const input = find<HTMLInputElement>(this.root, "input");
    const typed: string[] = [];
    let recalled = 0;
    find(this.root, "form").onsubmit = (event) => {
      event.preventDefault();
      if (input.value.trim()) recalled = typed.push(input.value.trim());
      this.enter(input.value.trim() || this.lineToRepeat);
      input.value = "";
    };
    input.onkeydown = (event) => {
      const direction = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!direction) return;
      event.preventDefault();
      recalled = Math.max(0, Math.min(typed.length, recalled + direction));
      input.value = typed[recalled] ?? "";
    };
  }
}
