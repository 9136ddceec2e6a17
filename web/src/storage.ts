// The learner's work, kept in the browser. It is a course folder with a key for each file, saved games, and options.
// Workers cannot reach localStorage, so no program that is checked can read or change it.
import { find } from "./dom";
import type { Files } from "./protocol";

const FILE = "hanoi:file:";

/** What the browser would not keep, oldest first. It lasts until the page is closed. */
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
  unsaved.set(key, text);
  storeInOrder();
  changes.dispatchEvent(new CustomEvent("change", { detail: key }));
}

function remove(key: string): void {
  unsaved.delete(key);
  stored()?.removeItem(key);
  storeInOrder();
}

/** It stops at the first refusal, so that no file is replaced before its copy is safe. */
function storeInOrder(): void {
  try {
    for (const [key, text] of unsaved) {
      localStorage.setItem(key, text);
      unsaved.delete(key);
    }
  } catch {
    // The warning below says so.
  }
  find(document, "#unsaved").hidden = unsaved.size === 0;
}

function watch(prefix: string, onChange: (name: string) => void, signal: AbortSignal): void {
  const take = (key: string | null) => key?.startsWith(prefix) && onChange(key.slice(prefix.length));
  window.addEventListener("storage", ({ key }) => take(key), { signal });
  changes.addEventListener("change", (event) => take((event as CustomEvent<string>).detail), { signal });
}

function withSuffix(name: string, suffix: string): string {
  return name.replace(/(\.[^./]*)?$/, (ending) => suffix + ending);
}

export const files = {
  ...section(FILE),

  names(): string[] {
    const keys = new Set([...Object.keys(stored() ?? {}), ...unsaved.keys()]);
    return [...keys].flatMap((key) => (key.startsWith(FILE) ? [key.slice(FILE.length)] : [])).toSorted();
  },

  all(): Files {
    return Object.fromEntries(files.names().map((name) => [name, files.read(name) ?? ""]));
  },

  /** Stores a text and replaces no other. If the name is taken, it becomes such as `solver-2.py`. Gives the name. */
  add(name: string, text: string): string {
    const canHoldIt = (each: string) => files.read(each) === null || files.read(each) === text;
    let free = name;
    for (let count = 2; !canHoldIt(free); count++) free = withSuffix(name, `-${count}`);
    files.write(free, text);
    return free;
  },

  /** Stores a text beside a file, as its other version. */
  addCopy: (name: string, text: string): string => files.add(withSuffix(name, ".other-tab"), text),

  /** Stores what `work` makes of the files. If it would replace one that changed meanwhile, it is done again. */
  async update<Reply extends { changed: Files }>(work: (before: Files) => Promise<Reply>): Promise<Reply> {
    const before = files.all();
    const reply = await work(before);
    const changed = Object.entries(reply.changed);
    if (changed.some(([name]) => files.read(name) !== (before[name] ?? null))) return files.update(work);
    // Copies come before the files that they are kept of.
    const newFirst = changed.toSorted(([a], [b]) => Number(a in before) - Number(b in before));
    for (const [name, text] of newFirst) files.write(name, text);
    return reply;
  },
};

/** Texts by their names, under keys with this prefix. */
function section(prefix: string) {
  return {
    read: (name: string) => read(prefix + name),
    write: (name: string, text: string) => write(prefix + name, text),
    remove: (name: string) => remove(prefix + name),
    /** For changes by this tab and by others. */
    watch: (onChange: (name: string) => void, signal: AbortSignal) => watch(prefix, onChange, signal),
  };
}

export const games = section("hanoi:game:");
/** The options that each file in Write is checked with. */
export const checkOptions = section("hanoi:options:");

addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
