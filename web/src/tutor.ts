// The page's side of a worker.
import { type OnProgress, plainWorker, pythonWorker, type WorkerFiles } from "./downloads";
import type { Feedback, Requests, WorkerMessage, WorkerSetup } from "./protocol";

export interface Listener {
  onEarlyFeedback?: (feedback: Feedback) => void;
  onPythonProgress?: OnProgress;
  onPythonReady?: () => void;
  /** Ends the work at once, with its reason as the error. */
  signal?: AbortSignal;
}

/** It answers one request at a time, in the order that they were made. */
export class Tutor {
  private worker?: Worker;
  private queue: Promise<unknown> = Promise.resolve();

  ask<Kind extends keyof Requests>(
    kind: Kind,
    request: Requests[Kind][0],
    listener: Listener = {},
  ): Promise<Requests[Kind][1]> {
    const json = JSON.stringify({ kind, ...request });
    const reply = this.queue.then(() => this.answer(json, listener));
    this.queue = reply.catch(() => {});
    return reply.then(JSON.parse);
  }

  private async answer(request: string, listener: Listener): Promise<string> {
    listener.signal?.throwIfAborted();
    const worker = this.worker ?? (await this.start(plainWorker(), listener));
    let message = await this.exchange(worker, request, listener);
    if (message.kind === "needs-python") {
      message = await this.exchange(await this.startPython(listener), request, listener);
    }
    if (message.kind === "reply") return message.json;
    throw new Error(message.kind === "error" ? message.message : "Python did not start");
  }

  /** It takes the place of the worker without Python. */
  private async startPython(listener: Listener): Promise<Worker> {
    this.end();
    listener.onPythonProgress?.(0);
    const files = pythonWorker(listener.onPythonProgress);
    await unlessAborted(files, listener.signal);
    listener.onPythonProgress?.(1);
    const worker = await this.start(files, listener);
    listener.onPythonReady?.();
    return worker;
  }

  private async start(files: Promise<WorkerFiles>, listener: Listener): Promise<Worker> {
    const { script, setup } = await unlessAborted(files, listener.signal);
    // A worker that is made from a blob is under the page's security policy, so a program cannot reach another host.
    const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    const worker = (this.worker = new Worker(address, { type: "module" }));
    const message = await this.exchange(worker, setup, listener).finally(() => URL.revokeObjectURL(address));
    if (message.kind === "error") {
      this.end();
      throw new Error(message.message);
    }
    return worker;
  }

  private async exchange(worker: Worker, sent: string | WorkerSetup, listener: Listener): Promise<WorkerMessage> {
    const received = new Promise<WorkerMessage>((resolve, reject) => {
      worker.onerror = ({ message }) => reject(new Error(`The tutor stopped working (${message}). Try again.`));
      worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) =>
        data.kind === "early" ? listener.onEarlyFeedback?.(JSON.parse(data.feedback)) : resolve(data);
    });
    worker.postMessage(sent);
    try {
      return await unlessAborted(received, listener.signal);
    } catch (error) {
      this.end();
      throw error;
    }
  }

  private end(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }
}

function unlessAborted<T>(work: Promise<T>, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) reject(signal.reason);
    signal?.addEventListener("abort", () => reject(signal.reason));
    work.then(resolve, reject);
  });
}

/** For what takes no time. */
export const quickTutor = new Tutor();
/** For running code, so that the rest of the page goes on meanwhile. */
export const codeTutor = new Tutor();
