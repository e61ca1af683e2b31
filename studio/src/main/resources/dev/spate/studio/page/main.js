// Starts the page: its views, its theme, its keys, and the first file.
import { call, report } from "./api.js";
import { repaintCharts } from "./chart.js";
import { showDesign } from "./design.js";
import { $ } from "./dom.js";
import { loadVocabulary } from "./editor.js";
import "./facts.js";
import { changes, draftNames, file, lastName, open, save, start, watchDisk } from "./file.js";
import { openAny, openExample, showOpener } from "./opener.js";
import { showQuery, watchTopics } from "./query.js";
import { showRun } from "./run.js";

/** @type {Record<string, () => void>} */
const VIEWS = { design: showDesign, run: showRun, query: showQuery };

function showView() {
  const chosen = Object.keys(VIEWS).find((name) => location.hash === `#${name}`) ?? "design";
  for (const link of document.querySelectorAll("a")) {
    link.ariaCurrent = link.hash === `#${chosen}` ? "page" : null;
    $(`${link.hash.slice(1)}-view`).hidden = !link.ariaCurrent;
  }
  VIEWS[chosen]();
}

/** With "", the system's. @param {string} scheme */
function setTheme(scheme) {
  document.documentElement.style.colorScheme = scheme;
  localStorage.setItem("theme", scheme);
  repaintCharts();
}

/** @param {KeyboardEvent} event */
function shortcut(event) {
  const view = event.altKey && Object.keys(VIEWS).find((_, at) => event.key === `${at + 1}`);
  const action =
    (event.ctrlKey || event.metaKey) && !event.altKey && { s: save, o: showOpener }[event.key];
  if (view) location.hash = view;
  if (action) action();
  if (view || action) event.preventDefault();
}

/** The file that was named, or else the last one, or else a choice over an example. */
async function openFirst() {
  const example = start.examples.find(({ name }) => name === start.file);
  const last = lastName();
  if (last && (draftNames().includes(last) || (await call("files")).includes(last)))
    return open(last);
  if (start.file && !example) await openAny(start.file);
  else await openExample(example ?? start.examples[0]);
  if (!file.name) await openExample(start.examples[0]);
  if (!start.file) showOpener();
}

const dark = matchMedia("(prefers-color-scheme: dark)");
dark.onchange = repaintCharts;
$("theme").onclick = () => {
  const other = dark.matches ? "light" : "dark";
  setTheme(localStorage.getItem("theme") === other ? "" : other);
};
setTheme(localStorage.getItem("theme") ?? "");
addEventListener("hashchange", showView);
addEventListener("keydown", shortcut, { capture: true });
addEventListener("unhandledrejection", ({ reason }) => report(reason));
for (const kind of ["open", "edit", "save", "preview"]) changes.addEventListener(kind, showView);
showView();
await openFirst().catch(report);
watchDisk();
watchTopics();
loadVocabulary();
