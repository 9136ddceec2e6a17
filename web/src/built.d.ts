// What bundle.js fills in.

interface Asset {
  url: string;
  bytes: number;
}

declare const ASSETS: { core: Asset; worker: Asset; python: { worker: Asset; wasm: Asset; library: Asset } };

/** The files of the `first` load, and those that are kept once they have been needed. */
declare const OFFLINE: { version: string; script: string; first: string[]; later: string[] };

/** The functions of src/ui/site/exports.rs. */
declare module "core-bindings" {
  export interface Core {
    initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
    answer(request: string): string;
    answerAsRhaiWorker(line: string): string;
    resetRhaiWorker(): void;
  }
  /** `helpers` has the functions that the core calls. */
  export default function bind(helpers: object): Core;
}

declare module "pyodide/pyodide.asm.mjs";
