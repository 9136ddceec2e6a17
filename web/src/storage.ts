// The learner's work, kept in the browser. It is a course folder, with a key for each file, and their saved games.
// Workers cannot reach localStorage, so no program that is checked can read or change it.
import { notify } from "./dom";
import type { Files } from "./protocol";

const FILE = "hanoi:file:";
const GAME = "hanoi:game:";

/** What the browser would not keep. It lasts until the page is closed. */
const unsaved = new Map<string, string>();
/** Tells this tab of its own changes. */
const changes = new EventTarget();

function stored(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

function read(key: string): string | null {
  return unsaved.get(key) ?? stored()?.getItem(key) ?? null;
}

function write(key: string, text: string): void {
  try {
    localStorage.setItem(key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
    notify(
      "This browser is not keeping your work: its storage is full or turned off. Use Download my work before you leave.",
    );
  }
  changes.dispatchEvent(new CustomEvent("change", { detail: key }));
}

function watch(prefix: string, onChange: (name: string) => void, signal: AbortSignal): void {
  const take = (key: string | null) => key?.startsWith(prefix) && onChange(key.slice(prefix.length));
  window.addEventListener("storage", ({ key }) => take(key), { signal });
  changes.addEventListener("change", (event) => take((event as CustomEvent<string>).detail), { signal });
}

export const files = {
  read: (name: string) => read(FILE + name),
  write: (name: string, text: string) => write(FILE + name, text),
  /** For changes by this tab and by others. */
  watch: (onChange: (name: string) => void, signal: AbortSignal) => watch(FILE, onChange, signal),

  remove(name: string): void {
    unsaved.delete(FILE + name);
    stored()?.removeItem(FILE + name);
  },

  names(): string[] {
    const keys = new Set([...Object.keys(stored() ?? {}), ...unsaved.keys()]);
    return [...keys].flatMap((key) => (key.startsWith(FILE) ? [key.slice(FILE.length)] : [])).toSorted();
  },

  all(): Files {
    return Object.fromEntries(files.names().map((name) => [name, files.read(name) ?? ""]));
  },

  /** Stores a text under this name, or else under the first free one that `vary` gives. Gives the name. */
  add(name: string, text: string, vary: (stem: string, count: number) => string): string {
    const [, stem, ending] = /^(.*?)(\.[^./]*)?$/s.exec(name) ?? [];
    let free = name;
    for (let count = 1; ![null, text].includes(files.read(free)); count++) free = vary(stem, count) + (ending ?? "");
    files.write(free, text);
    return free;
  },

  /** Stores what `work` makes of the files. If it would replace one that changed meanwhile, it is done again. */
  async update<Reply extends { changed: Files }>(work: (before: Files) => Promise<Reply>): Promise<Reply> {
    const before = files.all();
    const reply = await work(before);
    const changed = Object.entries(reply.changed);
    if (changed.some(([name]) => files.read(name) !== (before[name] ?? null))) return files.update(work);
    for (const [name, text] of changed) files.write(name, text);
    return reply;
  },
};

export const games = {
  read: (name: string) => read(GAME + name),
  write: (name: string, saved: string) => write(GAME + name, saved),
  watch: (onChange: (name: string) => void, signal: AbortSignal) => watch(GAME, onChange, signal),

  remove(name: string): void {
    unsaved.delete(GAME + name);
    stored()?.removeItem(GAME + name);
  },
};

addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
