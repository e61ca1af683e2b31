// Ace, set up for templates and for SQL.
import { call } from "./api.js";

const { Range } = ace.require("ace/range");
const THEME = { cssClass: "ace-spate" };

/** @param {string} id @param {string} label @param {object} options */
export function createEditor(id, label, options) {
  const editor = ace.edit(id, {
    theme: THEME,
    tabSize: 2,
    useWorker: false,
    showPrintMargin: false,
    showFoldWidgets: false,
    highlightActiveLine: false,
    wrap: true,
    enableKeyboardAccessibility: true,
    enableBasicAutocompletion: true,
    enableLiveAutocompletion: true,
    liveAutocompletionThreshold: 2,
    ...options,
  });
  editor.renderer.setScrollMargin(8, 8);
  editor.container.ariaLabel = label;
  editor.textInput.getElement().ariaLabel = label;
  return editor;
}

/** YAML's indentation and comments, with the colours on keys and holes. */
export function templateMode() {
  const mode = new (ace.require("ace/mode/yaml").Mode)();
  mode.HighlightRules = class extends (
    ace.require("ace/mode/text_highlight_rules").TextHighlightRules
  ) {
    $rules = {
      start: [
        { token: "hole", regex: /\$\{(?:'[^']*'|[^}'])*\}/ },
        { token: "comment", regex: /(?:^|\s)#.*/ },
        { token: "tag", regex: /[\w.[\]-]+(?=:(?:\s|$))/ },
        { token: "constant", regex: /\b\d[\w./]*/ },
        { token: "text", regex: /\w+/ },
      ],
    };
  };
  return mode;
}

/** @type {Vocabulary} */
let vocabulary = { keys: [], functions: [] };

export async function loadVocabulary() {
  vocabulary = await call("vocabulary");
}

/** Within a hole, functions and the template's own names. At the start of a line, keys. */
export const templateCompleter = {
  identifierRegexps: [/[\w.]/],
  /** @param {AnyLibrary} _ @param {AnyLibrary} session @param {{row: number, column: number}} at @param {string} _prefix
   * @param {(error: null, words: object[]) => void} offer */
  getCompletions(_, session, at, _prefix, offer) {
    const before = session.getLine(at.row).slice(0, at.column);
    if (/\$\{[^}]*$/.test(before)) {
      const names = new Set([
        "index",
        "time",
        "elapsed",
        ...(session.getValue().match(/(?<=^ +)\w+(?=:)/gm) ?? []),
      ]);
      offer(null, [
        ...[...names].map((value) => ({ value, meta: "name", score: 3 })),
        ...vocabulary.functions.map(({ text, meaning }) => ({
          caption: text,
          snippet: text.replace(/\(.+\)/, "($0)"),
          docText: meaning || undefined,
          score: meaning ? 2 : 1,
        })),
      ]);
    } else {
      const keys = /^[\s-]*\w*$/.test(before) ? vocabulary.keys : [];
      offer(
        null,
        keys.map(({ text, meaning }) => ({
          caption: text,
          value: `${text}: `,
          meta: "key",
          docText: meaning || undefined,
        })),
      );
    }
  },
};

/** The server counts from 1 and in code points. @param {AnyLibrary} session @param {Mistake} mistake */
export function placeOf(session, { line, column }) {
  return {
    row: line - 1,
    column: [...session.getLine(line - 1)].slice(0, column - 1).join("").length,
  };
}

/** Underlines the word at each mistake, and flags its line. @param {AnyLibrary} session @param {Mistake[]} mistakes */
export function markMistakes(session, mistakes) {
  for (const marker of Object.values(session.getMarkers())) {
    if (marker.clazz === "mistake") session.removeMarker(marker.id);
  }
  for (const mistake of mistakes) {
    const { row, column } = placeOf(session, mistake);
    const word =
      session
        .getLine(row)
        .slice(column)
        .match(/^[\w.]+/)?.[0] ?? " ";
    session.addMarker(new Range(row, column, row, column + word.length), "mistake", "text");
  }
  session.setAnnotations(
    mistakes.map(({ line, reason }) => ({ row: line - 1, text: reason, type: "error" })),
  );
}
