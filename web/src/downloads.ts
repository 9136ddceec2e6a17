// Fetches what the workers are made of, once for each visit.
import { keepForOffline } from "./offline";
import type { WorkerSetup } from "./protocol";

export interface WorkerFiles {
  script: Blob;
  setup: WorkerSetup;
}

/** From 0 to 1. */
export type OnProgress = (share: number) => void;

/** A failure is not remembered, since the network may come back. */
function once<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () =>
    (loading ??= load().catch((error: unknown) => {
      loading = undefined;
      throw error;
    }));
}

async function download({ url }: Asset, onBytes?: (count: number) => void): Promise<Blob> {
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      onBytes?.(chunk.length);
      next.enqueue(chunk);
    },
  });
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`status ${response.status}`);
    return await new Response(response.body?.pipeThrough(counter)).blob();
  } catch (cause) {
    const what = url.startsWith("python") ? "Python" : "A part of this page";
    throw new Error(`${what} could not be downloaded. Check that you are online, and reload the page.`, { cause });
  }
}

export const plainWorker = once(async (): Promise<WorkerFiles> => {
  const [script, wasm] = await Promise.all([download(ASSETS.worker), download(ASSETS.core)]);
  return { script, setup: { core: await WebAssembly.compile(await wasm.arrayBuffer()) } };
});

let onPythonProgress: OnProgress | undefined;

const loadPythonWorker = once(async (): Promise<WorkerFiles> => {
  const assets = [ASSETS.python.worker, ASSETS.python.wasm, ASSETS.python.library];
  const total = assets.reduce((sum, { bytes }) => sum + bytes, 0);
  let loaded = 0;
  const blobs = await Promise.all(
    assets.map((asset) => download(asset, (count) => onPythonProgress?.((loaded += count) / total))),
  );
  await Promise.all(assets.map(({ url }, index) => keepForOffline(url, blobs[index])));
  const [script, wasm, library] = blobs;
  return { script, setup: { ...(await plainWorker()).setup, python: { wasm, library } } };
});

export function pythonWorker(onProgress?: OnProgress): Promise<WorkerFiles> {
  onPythonProgress = onProgress;
  return loadPythonWorker();
}
