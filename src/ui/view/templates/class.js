// Searches, sorts and filters the students. The choices stand in the address, so that a link can make them.
"use strict";

/**
 * @typedef {object} Student
 * @property {HTMLDetailsElement} node
 * @property {number} place Where the page first had them.
 * @property {string} name
 * @property {string} names All that they are called, folded.
 * @property {?number} score
 * @property {string} [text] All that their row holds, folded. It is filled at the first search.
 */

/** Each is the name of a field, and of a student's data attribute. */
const FILTERS = ["status", "mark", "mistake"];

/**
 * Letters that do not fall apart into a plain one and an accent.
 * @type {Record<string, string>}
 */
const PLAIN_LETTERS = { ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };

const controls = /** @type {HTMLFormElement} */ (document.getElementById("controls"));
const list = /** @type {HTMLElement} */ (document.getElementById("list"));
const count = /** @type {HTMLElement} */ (document.getElementById("count"));
const widen = /** @type {HTMLButtonElement} */ (document.getElementById("widen"));
const fields = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ ([
  ...controls.querySelectorAll("input, select"),
]);

/** @type {Map<string, number>} A student keeps their place when their review is settled. */
const places = new Map();
/** @type {Student[]} */
let students = [];
/** Whether the work is searched even where a name matches. */
let searchesAllWork = false;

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

/** Without case, accents and apostrophes. @param {string} text */
function folded(text) {
  const plain = text
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\p{M}'‘’ʼ`´]/gu, "");
  return plain.replace(/[^ -~]/gu, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

function readStudents() {
  students = [...list.querySelectorAll("details")].map((node) => {
    const [key, name] = [node.dataset.student ?? "", node.querySelector(".name")?.textContent ?? ""];
    const place = places.get(key) ?? places.size;
    places.set(key, place);
    return {
      node,
      place,
      name,
      names: folded(`${name} ${key}`),
      score: node.dataset.score ? Number(node.dataset.score) : null,
    };
  });
}

/** The words of a name may come in any order, as in "Oak, Ada". @param {Student} student @param {string} search */
function hasName(student, search) {
  return search.split(/[\s,]+/).every((word) => student.names.includes(word));
}

/** @param {Student} student @param {string} search */
function holdsText(student, search) {
  student.text ??= folded(student.node.textContent ?? "");
  return student.text.includes(search);
}

/** @returns {Record<string, string>} */
function chosenValues() {
  return Object.fromEntries(fields.map((field) => [field.name, field.value]));
}

/** @param {HTMLElement} node @param {Record<string, string>} chosen @param {string[]} filters */
function matchesFilters(node, chosen, filters) {
  return filters.every((filter) => !chosen[filter] || (node.dataset[filter] ?? "").split(" ").includes(chosen[filter]));
}

/**
 * Of the elements that stand for a student's parts, the one that the filters pick.
 * @param {Element} student @param {string} selector @param {Record<string, string>} chosen
 */
function pickedPart(student, selector, chosen) {
  const filter = chosen.mistake ? "mistake" : chosen.status === "missing" ? "status" : null;
  const parts = /** @type {HTMLElement[]} */ ([...student.querySelectorAll(selector)]);
  return filter && parts.find((part) => matchesFilters(part, chosen, [filter]));
}

/** @param {Student} student @param {Record<string, string>} chosen */
function showCauseOfPickedPart({ node }, chosen) {
  const all = /** @type {HTMLElement[]} */ ([...node.querySelectorAll("summary .about")]);
  const shown = pickedPart(node, "summary .about", chosen) ?? all[0];
  for (const about of all) about.hidden = about !== shown;
}

/** @param {Student[]} sorted */
function putInOrder(sorted) {
  const isInOrder = sorted.every(({ node }, index) => list.children[index] === node);
  if (!isInOrder) list.replaceChildren(...sorted.map(({ node }) => node));
}

function showChosen() {
  const chosen = chosenValues();
  const search = folded(chosen.search.trim());
  const filtered = students.filter(({ node }) => matchesFilters(node, chosen, FILTERS));
  const byName = new Set(filtered.filter((student) => hasName(student, search)));
  const byText = filtered.filter((student) => !byName.has(student) && holdsText(student, search));
  const showsText = searchesAllWork || byName.size === 0;
  const shown = new Set([...byName, ...(showsText ? byText : [])]);
  for (const student of students) {
    student.node.hidden = !shown.has(student);
    showCauseOfPickedPart(student, chosen);
  }
  /** @type {(a: Student, b: Student) => number} */
  const namesFirst = (a, b) => (search ? Number(byName.has(b)) - Number(byName.has(a)) : 0);
  putInOrder(students.toSorted((a, b) => namesFirst(a, b) || orders[chosen.sort]?.(a, b) || a.place - b.place));
  count.textContent = `${shown.size} of ${students.length} shown`;
  widen.hidden = showsText || byText.length === 0;
  widen.textContent = `Show ${byText.length} more whose work or feedback has this text`;
}

function readAddress() {
  const chosen = new URLSearchParams(location.hash.slice(1));
  for (const field of fields) field.value = chosen.get(field.name) ?? "";
  showChosen();
  if (location.hash) controls.scrollIntoView();
}

function applyFields() {
  const chosen = Object.entries(chosenValues()).filter(([, value]) => value);
  history.replaceState(null, "", `#${new URLSearchParams(chosen)}`);
  searchesAllWork = false;
  showChosen();
}

/** Every other filter is cleared, and the order stays. @param {URLSearchParams} wanted */
function filterOnlyBy(wanted) {
  for (const field of fields) if (field.name !== "sort") field.value = wanted.get(field.name) ?? "";
  applyFields();
}

/** Scrolls each listing to its first marked line, and loads the pictures. @param {Element} opened */
function prepareOpened(opened) {
  for (const listing of opened.querySelectorAll("pre.source")) {
    const line = listing.querySelector("mark");
    if (line) listing.scrollTop = line.offsetTop - listing.clientHeight / 3;
  }
  for (const work of opened.querySelectorAll("[data-src]:not([src])")) {
    work.setAttribute("src", work.getAttribute("data-src") ?? "");
  }
}

/** @param {HTMLDetailsElement} opened */
function showBlamedLine(opened) {
  prepareOpened(opened);
  const line = (pickedPart(opened, ".part", chosenValues()) ?? opened).querySelector("mark");
  opened.scrollIntoView({ block: "nearest" });
  line?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const bar = target.closest("#charts a");
  const details = target.closest("summary")?.parentElement;
  if (bar instanceof HTMLAnchorElement) {
    event.preventDefault();
    filterOnlyBy(new URLSearchParams(bar.hash.slice(1)));
    controls.scrollIntoView();
  } else if (details instanceof HTMLDetailsElement && !details.open) {
    // It opens only after this click.
    setTimeout(showBlamedLine, 0, details);
  }
});
document.addEventListener(
  "toggle",
  (event) => {
    if (event.target instanceof HTMLDetailsElement && event.target.open) prepareOpened(event.target);
  },
  true,
);
document.getElementById("clear")?.addEventListener("click", () => filterOnlyBy(new URLSearchParams()));
widen.addEventListener("click", () => {
  searchesAllWork = true;
  showChosen();
});
controls.addEventListener("submit", (event) => event.preventDefault());
controls.addEventListener("input", applyFields);
// review.js sends this when it has replaced some rows.
list.addEventListener("renewed", () => {
  readStudents();
  showChosen();
});
addEventListener("hashchange", readAddress);
readStudents();
readAddress();
