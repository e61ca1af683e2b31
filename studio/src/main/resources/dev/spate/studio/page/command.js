// The line at the foot of the page, with the command that does what the view does.
import { $ } from "./dom.js";

/** A word as a shell must be given it to take it as text. @param {string} word */
function quote(word) {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  return word.includes("'") && !/["$`\\!]/.test(word)
    ? `"${word}"`
    : `'${word.replaceAll("'", "'\\''")}'`;
}

/** @param {(string | false)[]} words */
export function command(...words) {
  return ["spate", ...words.filter((word) => word !== false).map(quote)].join(" ");
}

/** A file's name that cannot be taken for an option. @param {string} name */
export function fileWord(name) {
  return name.replace(/^-/, "./-");
}

/** @param {Cluster | null} kafka */
export function kafkaWords(kafka) {
  return kafka ? ["-b", kafka.address, ...kafka.options] : [];
}

/** @param {string} view @param {string} line @param {boolean} needsSaving */
export function showCommand(view, line, needsSaving = false) {
  if (!$(`${view}-view`).hidden) {
    $("command").textContent = line;
    $("command-note").textContent = needsSaving ? "once you have saved" : "";
  }
}

$("copy").onclick = async () => {
  await navigator.clipboard.writeText($("command").textContent ?? "");
  $("command-note").textContent = "copied";
};
