// Searches, sorts and filters the students. The choices stand in the address, so that a link can make them.
"use strict";

const controls = /** @type {HTMLFormElement} */ (document.getElementById("controls"));
const list = /** @type {HTMLElement} */ (document.getElementById("list"));
const count = /** @type {HTMLElement} */ (document.getElementById("count"));
const fields = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ ([...controls.elements]);

/** Without case or accents. @type {(text: string) => string} */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

const students = [...list.querySelectorAll("details")].map((node, place) => ({
  node,
  place,
  name: node.querySelector(".name")?.textContent ?? "",
  score: node.dataset.score ? Number(node.dataset.score) : null,
  /** Filled at the first search. */
  text: "",
}));
/** @typedef {(typeof students)[number]} Student */

const names = new Intl.Collator(undefined, { numeric: true });
/** @type {Record<string, (a: Student, b: Student) => number>} */
const orders = {
  name: (a, b) => names.compare(a.name, b.name),
  lowest: (a, b) => (a.score ?? Infinity) - (b.score ?? Infinity),
  highest: (a, b) => (b.score ?? -1) - (a.score ?? -1),
};
let sortedBy = "";

function show() {
  const chosen = Object.fromEntries(fields.map((field) => [field.name, field.value]));
  const search = folded(chosen.search.trim());
  for (const student of students) {
    const { node } = student;
    /** @type {(filter: string) => boolean} */
    const fits = (filter) => !chosen[filter] || (node.dataset[filter] ?? "").split(" ").includes(chosen[filter]);
    const isFound = !search || (student.text ||= folded(node.textContent ?? "")).includes(search);
    node.hidden = !(isFound && ["status", "mark", "mistake"].every(fits));
  }
  if (chosen.sort !== sortedBy) {
    sortedBy = chosen.sort;
    students.sort((a, b) => orders[sortedBy]?.(a, b) || a.place - b.place);
    list.replaceChildren(...students.map(({ node }) => node));
  }
  count.textContent = `${students.filter(({ node }) => !node.hidden).length} of ${students.length} shown`;
}

function followAddress() {
  const chosen = new URLSearchParams(location.hash.slice(1));
  for (const field of fields) field.value = chosen.get(field.name) ?? "";
  show();
  if (location.hash) controls.scrollIntoView();
}

controls.addEventListener("submit", (event) => event.preventDefault());
controls.addEventListener("input", () => {
  const chosen = fields.filter((field) => field.value).map((field) => [field.name, field.value]);
  history.replaceState(null, "", `#${new URLSearchParams(chosen)}`);
  show();
});
addEventListener("hashchange", followAddress);
followAddress();
