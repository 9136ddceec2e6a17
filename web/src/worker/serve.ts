// Answers the page. Its first message is a `WorkerSetup`, and each later one a request as JSON.
import bind, { type Core } from "core-bindings";
import type { WorkerMessage, WorkerSetup } from "../protocol";
import { RhaiWorkers } from "./helpers";
import type { Python } from "./python";

type LoadPython = (files: NonNullable<WorkerSetup["python"]>) => Promise<Python>;

function send(message: WorkerMessage): void {
  postMessage(message);
}

export function serve(loadPython?: LoadPython): void {
  onmessage = async ({ data: setup }: MessageEvent<WorkerSetup>) => {
    try {
      const python = setup.python && (await loadPython?.(setup.python));
      const answer = answerer(setup.core, python);
      onmessage = ({ data }: MessageEvent<string>) => send(answer(data));
      send({ kind: "ready" });
    } catch (error) {
      send({ kind: "error", message: `the tutor cannot start in this browser (${String(error)})` });
    }
  };
}

function answerer(module: WebAssembly.Module, python?: Python): (request: string) => WorkerMessage {
  const rhaiWorkers = new RhaiWorkers(module);
  let needsPython = false;
  let panic = "";
  const helpers = {
    showEarly: (feedback: string) => needsPython || send({ kind: "early", feedback }),
    notePanic: (message: string) => (panic = message),
    startCopy: () => rhaiWorkers.start(),
    startPython(program: string) {
      needsPython = !python;
      if (!python) throw "Python is not loaded";
      return python.start(program);
    },
    pythonVersion: () => python?.version,
    takeWrittenFiles: (mostBytes: number) => JSON.stringify(python?.takeWrittenFiles(mostBytes)),
  };

  function newCore(): Core {
    const core = bind(helpers);
    core.initSync({ module });
    return core;
  }

  let core = newCore();

  function attempt(request: string): WorkerMessage {
    try {
      return { kind: "reply", json: core.answer(request) };
    } catch (error) {
      if (typeof error === "string") return { kind: "error", message: error };
      // An instance is of no use after a trap.
      core = newCore();
      return { kind: "error", message: `hanoi itself failed, which is no fault of yours (${panic || String(error)})` };
    }
  }

  return (request) => {
    [needsPython, panic] = [false, ""];
    const message = attempt(request);
    // Whatever the core made of its absence does not count.
    return needsPython ? { kind: "needs-python" } : message;
  };
}
