// Runs the Python helper on Pyodide. See src/code/language/python/host_in_browser.rs.
//
// The installed tool forks for each run, and the fork exits when the run is over. Here a run exits too, which unwinds
// the stack to `ask`. Python's memory is then put back as it was, so that no run leaves anything for the next.
import { loadPyodide, type Lockfile } from "pyodide";
import { info } from "pyodide/pyodide-lock.json";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import type { Helper } from "./helpers";

/** In Pyodide's own file system, which lies in memory. */
const [REQUEST, ANSWER, WORK_FOLDER] = ["/request", "/answer", "/scratch"];

/** The parts of Emscripten's module that are used. Pyodide's own functions would take an exit for a fatal error. */
interface Emscripten {
  HEAPU8: Uint8Array;
  FS: {
    streams: (object | null)[];
    close(stream: object): void;
    chdir(path: string): void;
    mkdir(path: string): void;
    rmdir(path: string): void;
    unlink(path: string): void;
    readdir(path: string): string[];
    lstat(path: string): { mode: number };
    isDir(mode: number): boolean;
    isFile(mode: number): boolean;
    readFile(path: string): Uint8Array;
    writeFile(path: string, text: string): void;
  };
  stringToNewUTF8(text: string): number;
  stackSave(): number;
  stackRestore(pointer: number): void;
  _sbrk(growth: 0): number;
  _emscripten_stack_get_base(): number;
  _emscripten_stack_get_end(): number;
  _PyRun_SimpleString(code: number): number;
  _PyImport_GetModuleDict(): number;
  _PyObject_Size(object: number): number;
}

/** All memory but the stack, which lies between the two and is empty between requests. */
interface Snapshot {
  data: Uint8Array;
  heap: Uint8Array;
  modulesLoaded: number;
  openFiles: (object | null)[];
}

export class Python {
  readonly version = Number(info.python.split(".")[1]);
  /** As the helper was set up, and with what the program in hand imports. */
  private snapshots?: { first: Snapshot; latest: Snapshot };
  private readonly callOfAnswer: number;

  private constructor(
    private readonly module: Emscripten,
    private readonly stderr: string[],
  ) {
    module.FS.mkdir(WORK_FOLDER);
    module.FS.chdir(WORK_FOLDER);
    this.callOfAnswer = module.stringToNewUTF8(`answer("${REQUEST}", "${ANSWER}")`);
  }

  static async load(this: void, files: { wasm: Blob; library: Blob }): Promise<Python> {
    // The page has fetched them already, and shown its progress.
    globalThis.fetch = async (url) =>
      String(url).endsWith(".wasm")
        ? new Response(files.wasm, { headers: { "Content-Type": "application/wasm" } })
        : new Response(files.library);
    const stderr: string[] = [];
    const pyodide = await loadPyodide({
      createPyodideModule,
      indexURL: `${location.origin}/`,
      packageBaseUrl: `${location.origin}/`,
      lockFileContents: { info, packages: {} } as Lockfile,
      jsglobals: Object.create(null),
      // Sets then have the same order in every run.
      env: { PYTHONHASHSEED: "0", PYTHONUTF8: "1" },
      stdin: () => null,
      stdout: () => {},
      stderr: (line) => stderr.push(line),
    });
    return new Python((pyodide as unknown as { _module: Emscripten })._module, stderr);
  }

  start(program: string): Helper {
    if (!this.snapshots) {
      this.run(this.module.stringToNewUTF8(program));
      const first = this.snapshot();
      this.snapshots = { first, latest: first };
    }
    const { snapshots } = this;
    if (snapshots.latest !== snapshots.first) this.restore((snapshots.latest = snapshots.first));
    return { ask: (line) => this.ask(line, snapshots), stop() {} };
  }

  /** The name and the text of each file that the last run wrote. They are removed. */
  takeWrittenFiles(mostBytes: number, folder = ""): [string, string][] {
    const { FS } = this.module;
    const files: [string, string][] = [];
    for (const name of FS.readdir(`${WORK_FOLDER}/${folder}`).toSorted()) {
      if (name === "." || name === "..") continue;
      const path = `${WORK_FOLDER}/${folder}${name}`;
      const { mode } = FS.lstat(path);
      if (FS.isDir(mode)) {
        files.push(...this.takeWrittenFiles(mostBytes, `${folder}${name}/`));
        FS.rmdir(path);
        continue;
      }
      if (FS.isFile(mode)) files.push([folder + name, new TextDecoder().decode(FS.readFile(path).slice(0, mostBytes))]);
      FS.unlink(path);
    }
    return files;
  }

  private ask(line: string, snapshots: { latest: Snapshot }): string {
    const { module } = this;
    // A run that crashed may have left some.
    this.takeWrittenFiles(0);
    module.FS.writeFile(REQUEST, line);
    module.FS.writeFile(ANSWER, "");
    const stack = module.stackSave();
    let ending: unknown;
    try {
      this.run(this.callOfAnswer);
      if (this.modulesLoaded() !== snapshots.latest.modulesLoaded) snapshots.latest = this.snapshot();
    } catch (thrown) {
      ending = thrown;
      module.stackRestore(stack);
      this.restore(snapshots.latest);
    }
    const answer = new TextDecoder().decode(module.FS.readFile(ANSWER));
    if (!answer.endsWith("\n")) throw `Python in this browser gave up on it (${String(ending)}).`;
    return answer;
  }

  private run(code: number): void {
    this.stderr.length = 0;
    if (this.module._PyRun_SimpleString(code) !== 0) throw this.stderr.join("\n");
  }

  private modulesLoaded(): number {
    return this.module._PyObject_Size(this.module._PyImport_GetModuleDict());
  }

  private snapshot(): Snapshot {
    const { module } = this;
    return {
      data: module.HEAPU8.slice(0, module._emscripten_stack_get_end()),
      heap: module.HEAPU8.slice(module._emscripten_stack_get_base(), module._sbrk(0)),
      modulesLoaded: this.modulesLoaded(),
      openFiles: [...module.FS.streams],
    };
  }

  private restore({ data, heap, openFiles }: Snapshot): void {
    const { module } = this;
    module.HEAPU8.set(data);
    module.HEAPU8.set(heap, module._emscripten_stack_get_base());
    for (const stream of module.FS.streams) {
      if (stream && !openFiles.includes(stream)) module.FS.close(stream);
    }
    module.FS.chdir(WORK_FOLDER);
  }
}
