// The file in the editor. Until an edit is saved it is kept in the browser, as a draft.
import { call, pause, report, trouble } from "./api.js";
import { $ } from "./dom.js";
import { createEditor, templateCompleter, templateMode } from "./editor.js";

export const start = await call("start");
export const editor = createEditor("editor", "Template or prompt", {});

/** Hears "open", "edit", "save" and "preview". */
export const changes = new EventTarget();

/** `known` is the text on the disk from which the edits began, and `origin` the command that made the text. */
export const file = { name: "", known: /** @type {string | null} */ (null), origin: "" };

const DRAFTS = `draft:${start.folder}/`;
const LAST = `last:${start.folder}`;

/** What the disk holds, while that conflicts with the editor. @type {string | null} */
let theirs = null;

/** While the editor takes in what another tab has stored already. */
let mirroring = false;

/** The editor has one kind of line end, so texts are compared without the difference.
 * @param {string | null} one @param {string | null} other */
function same(one, other) {
  return one?.replace(/\r\n?/g, "\n") === other?.replace(/\r\n?/g, "\n");
}

export const isPrompt = () => /\.(md|markdown)$/i.test(file.name);
export const isSaved = () => same(editor.getValue(), file.known);

/** Whether closing it loses nothing. */
const isExpendable = () =>
  isSaved() ||
  (file.known === null &&
    ["", ...start.examples.map(({ text }) => text)].includes(editor.getValue()));

/** What the server is given to read: a prompt stands for the template that it was compiled to. */
export function template() {
  return isPrompt() ? { name: file.name } : { name: file.name, text: editor.getValue() };
}

export function draftNames() {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(DRAFTS))
    .map((key) => key.slice(DRAFTS.length));
}

/** This tab's file before a reload, or else the folder's last, unless the studio was given one. */
export const lastName = () =>
  sessionStorage.getItem(location.pathname) ?? (start.file ? null : localStorage.getItem(LAST));

function showState() {
  $("name").value = file.name;
  $("name").readOnly = file.known !== null;
  $("saved").textContent = isSaved() ? "Saved" : "Not saved";
  $("revert").hidden = file.known === null || theirs !== null || isSaved();
  $("conflict").hidden = theirs === null;
  document.title = `${isSaved() ? "" : "• "}${file.name} – spate studio`;
}

/** @param {string} kind */
function changed(kind) {
  showState();
  changes.dispatchEvent(new Event(kind));
  try {
    sessionStorage.setItem(location.pathname, file.name);
    localStorage.setItem(LAST, file.name);
    if (isSaved()) localStorage.removeItem(DRAFTS + file.name);
    else
      localStorage.setItem(
        DRAFTS + file.name,
        JSON.stringify({ text: editor.getValue(), known: file.known }),
      );
  } catch {
    trouble("The browser has no room for a draft of this file. Save it before you open another.");
  }
}

/** @param {string} name @param {string} text @param {string | null} known */
function show(name, text, known, origin = "") {
  if (isExpendable()) localStorage.removeItem(DRAFTS + file.name);
  Object.assign(file, { name, known, origin });
  theirs = null;
  editor.setSession(ace.createEditSession(text));
  editor.session.setOptions({ tabSize: 2, useWorker: false, wrap: true });
  if (isPrompt()) editor.session.setOption("wrapMethod", "text");
  else editor.session.setMode(templateMode());
  editor.completers = isPrompt() ? [] : [templateCompleter];
  changed("open");
}

/** One at a time, so that a late answer about one version cannot be taken for the next. */
let queue = Promise.resolve();

/** @param {() => Promise<void>} work */
function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

/** Opens the file's draft if there is one, and a file that does not exist as an empty one. @param {string} name */
export function open(name) {
  return inTurn(async () => {
    const disk = await call("read", { name });
    const draft = JSON.parse(localStorage.getItem(DRAFTS + name) ?? "null") ?? {
      text: disk ?? "",
      known: disk,
    };
    show(name, draft.text, draft.known);
    compare(disk);
  });
}

/** @param {string} wanted */
async function freeName(wanted) {
  for (let number = 1; ; number++) {
    const name = number === 1 ? wanted : wanted.replace(/(\.\w+)$/, `-${number}$1`);
    const drafted = draftNames().includes(name) && !(name === file.name && isExpendable());
    if (!drafted && (await call("read", { name })) === null) return name;
  }
}

/** Opens new text under a name that is not taken.
 * @param {string} wanted @param {string} text @param {(name: string) => string} origin */
export function create(wanted, text, origin) {
  return inTurn(async () => {
    const name = await freeName(wanted);
    show(name, text, null, origin(name));
  });
}

/** Takes in a change on the disk, unless there are edits here that it would replace. @param {string | null} disk */
function compare(disk) {
  const before = theirs;
  theirs = null;
  if (disk === file.known) {
    if (before === null) return;
  } else if (disk === null || same(disk, editor.getValue())) {
    file.known = disk;
  } else if (isSaved()) {
    adopt(disk);
  } else {
    theirs = disk;
    if (before === disk) return;
  }
  changed("save");
}

/** It can be undone. @param {string} text @param {string | null} known */
function adopt(text, known = text) {
  const cursor = editor.getCursorPosition();
  file.known = known;
  editor.setValue(text, -1);
  editor.moveCursorToPosition(cursor);
}

/** A file has one draft, so its tabs show each other's edits rather than overwrite them.
 * @param {StorageEvent} event */
function mirror({ key, newValue }) {
  if (key !== DRAFTS + file.name || !newValue) return;
  const { text, known } = JSON.parse(newValue);
  mirroring = true;
  adopt(text, known);
  mirroring = false;
  showState();
}

async function write() {
  await rename();
  const text = editor.getValue();
  const disk = await call("save", { name: file.name, text, known: file.known });
  if (disk === text) file.known = text;
  trouble("");
  compare(disk);
  changed("save");
}

export const save = () => inTurn(write).catch(report);

/** Ends a conflict, and saves the version that loses as a copy. @param {boolean} keepMine */
function resolve(keepMine) {
  return inTurn(async () => {
    const disk = theirs;
    if (disk === null) return;
    const name = await freeName(file.name.replace(/(\.\w+)$/, "-copy$1"));
    await call("save", { name, text: keepMine ? disk : editor.getValue(), known: null });
    file.known = disk;
    if (keepMine) await write();
    else adopt(disk);
    compare(file.known);
    $("saved").textContent = `The other is in ${name}`;
  });
}

/** A file can be given another name until it is first saved. */
async function rename() {
  const typed = $("name").value.trim();
  if (typed === file.name) return;
  const stem = typed.replace(/\.(ya?ml|md|markdown)$/i, "");
  const wanted = stem ? stem + (isPrompt() ? ".md" : ".yaml") : file.name;
  const name = wanted === file.name ? wanted : await freeName(wanted);
  trouble("");
  localStorage.removeItem(DRAFTS + file.name);
  Object.assign(file, { name, origin: "" });
  changed("edit");
}

export async function watchDisk() {
  for (;;) {
    await pause(1000);
    if (!document.hidden)
      await inTurn(async () => compare(await call("read", { name: file.name }))).catch(() => {});
  }
}

editor.on("change", () => {
  file.origin = "";
  if (!mirroring) changed("edit");
});
$("save").onclick = save;
$("revert").onclick = () => {
  adopt(file.known ?? "");
  editor.focus();
};
$("name").onchange = () => inTurn(rename).catch(report);
$("keep-mine").onclick = () => resolve(true).catch(report);
$("take-theirs").onclick = () => resolve(false).catch(report);
addEventListener("storage", mirror);
addEventListener("beforeunload", (event) => isExpendable() || event.preventDefault());
