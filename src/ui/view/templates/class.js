// Searches, sorts and filters the students. The choices stand in the address, so that a link can make them.
"use strict";

/**
 * @typedef {object} Student
 * @property {HTMLDetailsElement} node
 * @property {number} place Where the page first had them.
 * @property {string} name
 * @property {?number} score
 * @property {string} [text] Filled at the first search.
 */

/** Each is the name of a field, and of a student's data attribute. */
const FILTERS = ["status", "mark", "mistake"];

const controls = /** @type {HTMLFormElement} */ (document.getElementById("controls"));
const list = /** @type {HTMLElement} */ (document.getElementById("list"));
const count = /** @type {HTMLElement} */ (document.getElementById("count"));
const fields = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ ([...controls.elements]);

/** @type {Student[]} */
const students = [...list.querySelectorAll("details")].map((node, place) => ({
  node,
  place,
  name: node.querySelector(".name")?.textContent ?? "",
  score: node.dataset.score ? Number(node.dataset.score) : null,
}));

const collator = new Intl.Collator(undefined, { numeric: true });
/**
 * Students with no score come last either way.
 * @type {Record<string, (a: Student, b: Student) => number>}
 */
const orders = {
  name: (a, b) => collator.compare(a.name, b.name),
  lowest: (a, b) => (a.score ?? Infinity) - (b.score ?? Infinity),
  highest: (a, b) => (b.score ?? -1) - (a.score ?? -1),
};
let sortedBy = "";

/** @param {string} text */
function withoutCaseOrAccents(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** @param {Student} student @param {string} search */
function matchesSearch(student, search) {
  if (!search) return true;
  student.text ??= withoutCaseOrAccents(student.node.textContent ?? "");
  return student.text.includes(search);
}

/** @param {Student} student @param {Record<string, string>} chosen */
function matchesFilters(student, chosen) {
  return FILTERS.every((filter) => {
    const values = (student.node.dataset[filter] ?? "").split(" ");
    return !chosen[filter] || values.includes(chosen[filter]);
  });
}

/** @param {string} order */
function sortBy(order) {
  if (order === sortedBy) return;
  sortedBy = order;
  students.sort((a, b) => orders[order]?.(a, b) || a.place - b.place);
  list.replaceChildren(...students.map(({ node }) => node));
}

function showChosen() {
  const chosen = Object.fromEntries(fields.map((field) => [field.name, field.value]));
  const search = withoutCaseOrAccents(chosen.search.trim());
  for (const student of students) {
    student.node.hidden = !(matchesSearch(student, search) && matchesFilters(student, chosen));
  }
  sortBy(chosen.sort);
  const shown = students.filter(({ node }) => !node.hidden);
  count.textContent = `${shown.length} of ${students.length} shown`;
}

function readAddress() {
  const chosen = new URLSearchParams(location.hash.slice(1));
  for (const field of fields) field.value = chosen.get(field.name) ?? "";
  showChosen();
  if (location.hash) controls.scrollIntoView();
}

function writeAddress() {
  const chosen = fields.filter((field) => field.value).map((field) => [field.name, field.value]);
  history.replaceState(null, "", `#${new URLSearchParams(chosen)}`);
}

controls.addEventListener("submit", (event) => event.preventDefault());
controls.addEventListener("input", () => {
  writeAddress();
  showChosen();
});
addEventListener("hashchange", readAddress);
readAddress();
