// Starts the site: its header, and whichever view the address names.
import { bytesOf, element, errorText, find, notify, onFilePicked, paragraph } from "./dom";
import { showLearn } from "./learn";
import { workOffline } from "./offline";
import { showPlay } from "./play";
import { currentRoute, go } from "./route";
import { files } from "./storage";
import { quickTutor } from "./tutor";
import { showWrite } from "./write";

const VIEWS = { play: showPlay, learn: showLearn, write: showWrite };

const main = find(document, "main");
let closing = new AbortController();

async function showView(): Promise<void> {
  closing.abort();
  const { signal } = (closing = new AbortController());
  const { view, wanted } = currentRoute();
  for (const link of document.querySelectorAll<HTMLAnchorElement>("header nav a")) {
    link.ariaCurrent = link.hash === `#${view}` ? "page" : null;
  }
  find(document, "#notice").hidden = true;
  const hadFocus = main.contains(document.activeElement);
  try {
    await VIEWS[view](main, signal, wanted);
  } catch (error) {
    if (!signal.aborted) main.replaceChildren(paragraph(errorText(error), "bad"));
  }
  // What had the focus is gone, and the keyboard would start again at the header.
  if (hadFocus) (main.querySelector<HTMLElement>(".lesson") ?? main).focus({ preventScroll: true });
  scrollTo(0, 0);
}

async function downloadWork(): Promise<void> {
  // A course that was never opened gets its files first. If it cannot be opened, the work is all the more wanted.
  await files.update((all) => quickTutor.ask("lesson", { files: all, step: "show" })).catch(console.warn);
  const zip = new Uint8Array(await quickTutor.ask("pack", { files: files.all() }));
  const link = element("a", "");
  link.href = URL.createObjectURL(new Blob([zip], { type: "application/zip" }));
  link.download = "hanoi-course.zip";
  link.click();
}

async function openWork(file: File): Promise<void> {
  const zip = await bytesOf(file);
  const { remark } = await files.update((all) => quickTutor.ask("unpack", { files: all, zip }));
  go("learn", {});
  notify(`${file.name} is added to your work. ${remark ?? ""}`);
}

function offerNewVersion(): void {
  const reload = element("button", "", "Reload");
  reload.onclick = () => location.reload();
  notify("A new version of this page is ready. Your work is kept.", reload);
}

addEventListener("unhandledrejection", (event) => notify(errorText(event.reason)));
addEventListener("hashchange", showView);
find(document, "#download").onclick = downloadWork;
find(document, "#notice > button").onclick = () => (find(document, "#notice").hidden = true);
onFilePicked(find(document, "#open"), find(document, "#zip"), openWork);
workOffline(offerNewVersion);
void showView();
