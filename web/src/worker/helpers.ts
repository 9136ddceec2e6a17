// What the installed tool runs in a second process. See src/system/process/helper_in_browser.rs.
import bind, { type Core } from "core-bindings";

export interface Helper {
  /** If it crashes, it throws what a process would have written on standard error. */
  ask(line: string): string;
  stop(): void;
}

interface Instance {
  core: Core;
  memory: WebAssembly.Memory;
  panic: { message: string };
}

/** An instance never gives memory back, so one that has grown past this is not used again. */
const MOST_BYTES_KEPT = 64 << 20;

/** Each rhai script runs in an instance of the core that is its own. */
export class RhaiWorkers {
  private readonly idle: Instance[] = [];

  constructor(private readonly module: WebAssembly.Module) {}

  start(): Helper {
    const instance = this.idle.pop() ?? this.newInstance();
    let hasCrashed = false;
    return {
      ask(line) {
        try {
          return instance.core.answerAsRhaiWorker(line);
        } catch (error) {
          hasCrashed = true;
          throw instance.panic.message || lastWords(error);
        }
      },
      stop: () => {
        if (hasCrashed || instance.memory.buffer.byteLength > MOST_BYTES_KEPT) return;
        instance.core.resetRhaiWorker();
        this.idle.push(instance);
      },
    };
  }

  private newInstance(): Instance {
    const panic = { message: "" };
    const core = bind({ notePanic: (message: string) => (panic.message = message) });
    return { core, panic, memory: core.initSync({ module: this.module }).memory };
  }
}

/** In the words of Rust's own runtime, which rhai/proxy.rs looks for. Each browser has others. */
function lastWords(error: unknown): string {
  const words = String(error);
  if (/call stack|too much recursion|out of bounds/i.test(words)) return "has overflowed its stack";
  // Without a panic, only a failed allocation ends so.
  if (/unreachable/i.test(words)) return "memory allocation failed";
  return words;
}
