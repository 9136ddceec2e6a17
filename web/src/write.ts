// Write: the learner's own solvers and lists of moves.
import { bytesOf, element, find, fromTemplate, notify, onFilePicked } from "./dom";
import { go } from "./route";
import { checkOptions, files } from "./storage";
import { codeTutor, quickTutor } from "./tutor";
import { Workbench } from "./workbench";

/** Inside the course folder, as in src/learn/course/bundle.rs. */
const FOLDER = "solvers/";
const FIRST_FILE = "solver.rhai";

/** For when the learner comes back from Play or Learn. */
let lastShown: string | undefined;

export async function showWrite(main: HTMLElement, closed: AbortSignal, wanted: URLSearchParams): Promise<void> {
  const name = await fileToShow(wanted);
  if (closed.aborted) return;
  const view = fromTemplate("write");
  const options = find<HTMLInputElement>(view, "[name=options]");
  const disksShown = find<HTMLSelectElement>(view, "[name=disks]");
  const workbench = new Workbench(closed);
  view.append(workbench.root);
  main.replaceChildren(view);

  go("write", { file: name }, "silently");
  options.value = checkOptions.read(name) ?? "";
  options.oninput = () => {
    checkOptions.write(name, options.value);
    workbench.feedback.markStale();
  };
  listenToFileBar(view, name);
  workbench.feedback.showNote(
    wanted.has("code")
      ? "This came with the link, and has not been run. Read it, and press Check to run it."
      : "Write or paste your program above, and press Check.",
  );
  workbench.edit(FOLDER + name, async (text) => {
    const request = { name, text, options: options.value, disks_shown: Number(disksShown.value) };
    const checked = await workbench.run((listener) => codeTutor.ask("check", request, listener));
    const mayBePython = name.endsWith(".rhai") && checked?.feedback?.code === "other-language";
    if (mayBePython) workbench.feedback.append(offerOfPython(name, text));
  });
}

function offerOfPython(name: string, text: string): HTMLElement {
  const button = element("button", "", "Open this text as Python");
  button.onclick = () => show(add(name.replace(/rhai$/, "py"), text));
  return button;
}

function show(file: string): void {
  go("write", { file });
}

function names(): string[] {
  return files.names().flatMap((name) => (name.startsWith(FOLDER) ? [name.slice(FOLDER.length)] : []));
}

/** It never replaces another text. Gives the name that it got. */
function add(name: string, text: string): string {
  const plainName =
    name
      .replace(/[^\p{L}\p{N} ._()-]/gu, "_")
      .replace(/^\.+/, "")
      .slice(-80) || FIRST_FILE;
  return files.add(FOLDER + plainName, text).slice(FOLDER.length);
}

async function addStarter(name: string): Promise<string> {
  return add(name, await quickTutor.ask("starter", { name }));
}

async function fileToShow(wanted: URLSearchParams): Promise<string> {
  const [name, code] = [wanted.get("file"), wanted.get("code")];
  if (code !== null) {
    const added = add(name ?? FIRST_FILE, code);
    if (!checkOptions.read(added)) checkOptions.write(added, wanted.get("options") ?? "");
    return added;
  }
  const known = [name, lastShown, ...names()].find((each) => each && names().includes(each));
  return known ?? addStarter(FIRST_FILE);
}

function listenToFileBar(view: HTMLElement, name: string): void {
  lastShown = name;

  const chooser = find<HTMLSelectElement>(view, "[name=file]");
  chooser.append(...names().map((each) => element("option", "", each)));
  chooser.value = name;
  chooser.onchange = () => show(chooser.value);

  for (const button of view.querySelectorAll<HTMLElement>("[data-new]")) {
    button.onclick = async () => show(await addStarter(button.dataset.new ?? FIRST_FILE));
  }
  onFilePicked(find(view, ".open"), find(view, "[type=file]"), async (file) => {
    show(add(file.name, await quickTutor.ask("open", { name: file.name, bytes: await bytesOf(file) })));
  });
  find(view, ".share").onclick = () => share(name);
  find(view, ".delete").onclick = () => {
    if (!confirm(`Delete ${name}? This cannot be undone.`)) return;
    files.remove(FOLDER + name);
    checkOptions.remove(name);
    go("write", {});
  };
}

/** The code is in the fragment, which a browser sends to no server. */
async function share(file: string): Promise<void> {
  const link = element("input", "");
  const fragment = new URLSearchParams({
    file,
    options: checkOptions.read(file) ?? "",
    code: files.read(FOLDER + file) ?? "",
  });
  link.value = new URL(`#write?${fragment}`, location.href).href;
  link.readOnly = true;
  link.ariaLabel = "The link";
  // Only HTTPS has a clipboard, and a browser may refuse it.
  const isCopied = await navigator.clipboard?.writeText(link.value).then(
    () => true,
    () => false,
  );
  notify(isCopied ? "This link is copied. It holds your program:" : "Copy this link. It holds your program:", link);
  link.select();
}
