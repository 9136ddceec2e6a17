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

/** More than a script is allowed, with the stack and the core itself. */
const BYTES_PAST_THE_LIMIT = 320 << 20;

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
          throw instance.panic.message || lastWords(error, instance.memory);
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

/** Only the tool's own limit on memory may count against the script. rhai/proxy.rs knows it by these words of Rust's. */
function lastWords(error: unknown, memory: WebAssembly.Memory): string {
  // Without a panic, only a failed allocation ends so.
  const hasFailedToAllocate = /unreachable/i.test(String(error));
  if (hasFailedToAllocate && canGrowTo(memory, BYTES_PAST_THE_LIMIT)) return "memory allocation failed";
  return `It needs more memory or more nested calls than this browser allows (${String(error)}).`;
}

function canGrowTo(memory: WebAssembly.Memory, bytes: number): boolean {
  const PAGE_BYTES = 1 << 16;
  try {
    memory.grow(Math.max(0, bytes - memory.buffer.byteLength) / PAGE_BYTES);
    return true;
  } catch {
    return false;
  }
}
