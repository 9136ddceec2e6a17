// Puts the site together in dist/. The argument is the folder that wasm-bindgen wrote.
// All files but index.html and the service worker have a digest in their names, so no cache can mix two versions.
import { build } from "esbuild";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";

const bound = process.argv[2];

/** @param {string | Uint8Array} contents */
function digest(contents) {
  return createHash("sha256").update(contents).digest("hex").slice(0, 10);
}

/** @param {string} name @param {Uint8Array} contents */
function publish(name, contents) {
  const url = name.replace(/\.\w+$/, `-${digest(contents)}${extname(name)}`);
  writeFileSync(join("dist", url), contents);
  return { url, bytes: contents.length };
}

/** wasm-bindgen's script serves one instance. Inside a function, it serves as many as are wanted. @type {import("esbuild").Plugin} */
const bindings = {
  name: "bindings",
  setup(plugin) {
    const script = readFileSync(join(bound, "core.js"), "utf8");
    plugin.onResolve({ filter: /^core-bindings$/ }, ({ path }) => ({ path, namespace: "bindings" }));
    plugin.onLoad({ filter: /./, namespace: "bindings" }, () => ({
      contents: `export default function (hanoiHelpers) { ${script}; return wasm_bindgen; }`,
    }));
  },
};

/** @param {string} entry @param {Record<string, unknown>} constants */
async function bundled(entry, constants = {}) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    format: "esm",
    // Pyodide imports these only under Node.js.
    external: ["node:*", "ws"],
    plugins: [bindings],
    define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
    logLevel: "error",
  });
  return outputFiles[0].contents;
}

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");

const core = publish("core.wasm", readFileSync(join(bound, "core_bg.wasm")));
const worker = publish("worker.js", await bundled("src/worker/main.ts"));
const python = {
  worker: publish("python-worker.js", await bundled("src/worker/main-with-python.ts")),
  wasm: publish("python.wasm", readFileSync("node_modules/pyodide/pyodide.asm.wasm")),
  library: publish("python-library.zip", readFileSync("node_modules/pyodide/python_stdlib.zip")),
};
const script = publish("site.js", await bundled("src/main.ts", { ASSETS: { core, worker, python } }));
const styles = publish("site.css", await bundled("src/site.css"));
const icon = publish("icon.svg", readFileSync("src/icon.svg"));

const page = readFileSync("src/index.html", "utf8")
  .replace("main.ts", script.url)
  .replace("site.css", styles.url)
  .replaceAll("icon.svg", icon.url);
writeFileSync("dist/index.html", page);

const offline = {
  version: digest(page),
  script: script.url,
  first: [core, worker, script, styles, icon].map(({ url }) => url),
  later: Object.values(python).map(({ url }) => url),
};
writeFileSync("dist/service-worker.js", await bundled("src/service-worker.ts", { OFFLINE: offline }));
