// Saves the marker's scores, and leads from one review to the next. The server answers each save with the whole page,
// of which only what has changed is put in.
"use strict";

/**
 * @typedef {object} Answer
 * @property {?string} refusal
 * @property {string} page
 */

/** These are replaced whole. */
const SUMMARIES = ["header", "#charts", "#comments", "#alike"];

const rows = /** @type {HTMLElement} */ (document.getElementById("list"));
const progress = /** @type {HTMLElement} */ (document.getElementById("progress"));

/** @type {WeakMap<Element, string>} Each element as the server wrote it, before anything was opened or typed. */
const asServed = new WeakMap();
/** @type {WeakMap<HTMLFormElement, object>} */
const seenBeforeRenewal = new WeakMap();
/** The form that the marker was last in. */
let currentKey = "";
/** Saves are sent one after another, so that an older page never replaces a newer. */
let lastSave = Promise.resolve();

/** @param {HTMLFormElement} form */
const rowOf = (form) => /** @type {HTMLDetailsElement} */ (form.closest("details"));
/** @param {HTMLFormElement} form */
const keyOf = (form) => JSON.stringify([rowOf(form).dataset.student, form.dataset.part]);
/** @param {HTMLFormElement} form @param {string} name */
const fieldOf = (form, name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
/** @param {string} key */
const formWithKey = (key) => [...rows.querySelectorAll("form")].find((form) => keyOf(form) === key);

/** @param {HTMLFormElement} form @param {"value" | "defaultValue"} which */
function entryOf(form, which) {
  return { score: fieldOf(form, "score")[which].trim(), comment: fieldOf(form, "comment")[which].trim() };
}

/** @param {HTMLFormElement} form */
function isUnsaved(form) {
  return JSON.stringify(entryOf(form, "value")) !== JSON.stringify(entryOf(form, "defaultValue"));
}

/** The work and the entry that the marker had before them when they began to type. @param {HTMLFormElement} form */
function seenIn(form) {
  return seenBeforeRenewal.get(form) ?? { version: rowOf(form).dataset.version, old: entryOf(form, "defaultValue") };
}

/** @param {string} [news] */
function showProgress(news = "") {
  const left = rows.querySelectorAll("form.open").length;
  const state = left === 0 ? "No reviews are left." : left === 1 ? "1 review is left." : `${left} reviews are left.`;
  progress.textContent = `${news} ${state}`.trim();
}

/** @param {HTMLFormElement} form */
function goTo(form) {
  const [row, previous] = [rowOf(form), formWithKey(currentKey)];
  if (previous && rowOf(previous) !== row) rowOf(previous).open = false;
  row.open = true;
  // The guide stays at the top, and its height depends on its text.
  document.documentElement.style.scrollPaddingTop = `${progress.parentElement?.offsetHeight}px`;
  const isFirst = row.querySelector("form") === form;
  (isFirst ? row : (form.closest(".part") ?? form)).scrollIntoView();
  fieldOf(form, "score").focus({ preventScroll: true });
  fieldOf(form, "score").select();
  currentKey = keyOf(form);
}

/** The keys of the forms that are shown, going round from the current one. @param {1 | -1} direction */
function keysAhead(direction) {
  const keys = [...rows.querySelectorAll("form")].filter((form) => !rowOf(form).hidden).map(keyOf);
  if (direction < 0) keys.reverse();
  const after = keys.indexOf(currentKey) + 1;
  return new Set([...keys.slice(after), ...keys.slice(0, after)]);
}

/** Says whether there was one. @param {Set<string>} keys */
function goToFirstReview(keys) {
  const reviews = /** @type {HTMLFormElement[]} */ ([...rows.querySelectorAll("form.open")]);
  const byKey = new Map(reviews.map((form) => [keyOf(form), form]));
  const next = [...keys].map((key) => byKey.get(key)).find(Boolean);
  if (next) goTo(next);
  return Boolean(next);
}

/** @param {1 | -1} direction */
function step(direction) {
  showProgress();
  const isFound = goToFirstReview(keysAhead(direction));
  if (!isFound && rows.querySelector("form.open")) showProgress("The filters hide every review.");
}

/** The old element if the server has not changed it, and else the new. @param {?Element | undefined} old @param {Element} fresh */
function renewed(old, fresh) {
  if (old && asServed.get(old) === fresh.outerHTML) return old;
  asServed.set(fresh, fresh.outerHTML);
  if (old instanceof HTMLDetailsElement && fresh instanceof HTMLDetailsElement) fresh.open = old.open;
  if (old) old.replaceWith(fresh);
  else rows.append(fresh);
  return fresh;
}

/**
 * What has been typed and not saved stays in its fields.
 * @param {string} html @param {string} sentKey @param {boolean} wasRefused
 */
function renewPage(html, sentKey, wasRefused) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const isDraft = (/** @type {HTMLFormElement} */ form) => (keyOf(form) === sentKey ? wasRefused : isUnsaved(form));
  const unsaved = [...rows.querySelectorAll("form")].filter(isDraft);
  const drafts = unsaved.map((form) => ({ key: keyOf(form), entry: entryOf(form, "value"), seen: seenIn(form) }));
  for (const selector of SUMMARIES) {
    renewed(document.querySelector(selector), /** @type {Element} */ (page.querySelector(selector)));
  }
  const old = new Map([...rows.querySelectorAll("details")].map((row) => [row.dataset.student, row]));
  for (const fresh of /** @type {NodeListOf<HTMLElement>} */ (page.querySelectorAll("#list details"))) {
    renewed(old.get(fresh.dataset.student), fresh);
    old.delete(fresh.dataset.student);
  }
  for (const gone of old.values()) gone.remove();
  for (const { key, entry, seen } of drafts) {
    const form = formWithKey(key);
    if (!form) continue;
    for (const [name, value] of Object.entries(entry)) fieldOf(form, name).value = value;
    seenBeforeRenewal.set(form, seen);
  }
  // The answer to this one tells of anything that has changed.
  const sent = formWithKey(sentKey);
  if (sent) seenBeforeRenewal.delete(sent);
  rows.dispatchEvent(new Event("renewed"));
}

/** @param {string} key @param {string} reason */
function refuse(key, reason) {
  const form = formWithKey(key);
  if (!form) return showProgress(reason);
  rowOf(form).open = true;
  /** @type {HTMLElement} */ (form.querySelector("[role=alert]")).textContent = reason;
  fieldOf(form, "score").focus();
  showProgress();
}

/** @param {HTMLFormElement} form @returns {Promise<Answer>} */
async function send(form) {
  const entry = {
    student: rowOf(form).dataset.student,
    part: form.dataset.part,
    new: entryOf(form, "value"),
    ...seenIn(form),
  };
  const headers = { "Content-Type": "application/json" };
  const answer = await fetch("entries", { method: "POST", headers, body: JSON.stringify(entry) });
  if (!answer.ok) throw new Error(await answer.text());
  return answer.json();
}

/** @param {string} key */
async function save(key) {
  const form = formWithKey(key);
  if (!form) return;
  const [wasOpen, name] = [form.classList.contains("open"), rowOf(form).querySelector(".name")?.textContent];
  if (!isUnsaved(form) && !fieldOf(form, "score").value) return refuse(key, "Type a score first.");
  if (!isUnsaved(form) && !wasOpen) return;
  progress.textContent = "Saving…";
  try {
    const ahead = keysAhead(1);
    const { refusal, page } = await send(form);
    renewPage(page, key, Boolean(refusal));
    if (refusal) return refuse(key, refusal);
    showProgress(`Saved for ${name}.`);
    const saved = formWithKey(key);
    saved?.reset();
    saved?.querySelector("[role=alert]")?.replaceChildren();
    const isSettled = wasOpen && !saved?.classList.contains("open");
    const hasMovedOn = currentKey !== key;
    if (hasMovedOn || (isSettled && goToFirstReview(ahead))) return;
    if (saved) fieldOf(saved, "score").focus();
  } catch (error) {
    refuse(key, `This was not saved. Is hanoi grade still running in its terminal? (${error})`);
  }
}

rows.addEventListener("submit", (event) => {
  event.preventDefault();
  const [form, button] = [/** @type {HTMLFormElement} */ (event.target), event.submitter];
  if (button instanceof HTMLButtonElement && button.name === "suggested") fieldOf(form, "score").value = button.value;
  const key = (currentKey = keyOf(form));
  lastSave = lastSave.then(() => save(key));
});
rows.addEventListener("focusin", (event) => {
  const form = /** @type {Element} */ (event.target).closest("form");
  if (form) currentKey = keyOf(form);
});
document.addEventListener("keydown", (event) => {
  // A score has no letters, so the keys work in its field too.
  const isTyping = /** @type {Element} */ (event.target).matches("input:not([name=score]), select");
  const direction = /** @type {const} */ ({ n: 1, p: -1 })[event.key.toLowerCase()];
  if (!direction || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  step(direction);
});
document.getElementById("next")?.addEventListener("click", () => step(1));
document.getElementById("previous")?.addEventListener("click", () => step(-1));
addEventListener("beforeunload", (event) => {
  if ([...rows.querySelectorAll("form")].some(isUnsaved)) event.preventDefault();
});

// This script comes before class.js, which changes the rows.
for (const element of document.querySelectorAll([...SUMMARIES, "#list details"].join()))
  asServed.set(element, element.outerHTML);
// After a reload, the cursor must not be in a field that has been scrolled out of sight.
history.scrollRestoration = "manual";
addEventListener("load", () => step(1));
