// One record, with the names and numbers of its JSON picked out.
import { h } from "./dom.js";

// JSON.parse would round long numbers and drop the zeros of 1.50, so the text is only split.
const TOKENS = /"(?:[^"\\]|\\.)*":?|[^",:]+|./gs;

/** @param {string} token */
function showToken(token) {
  if (token.endsWith('":')) return [h("span.name", {}, token.slice(1, -2)), ": "];
  const [, literal, rest] = token.match(/^([\w.+-]*)(.*)/s) ?? [];
  return token === "," ? [", "] : [literal !== "" && h("span.literal", {}, literal), rest];
}

/** @param {RecordText} record */
export function showRecord({ time, key, headers, value }) {
  const about = [time, ...(key === null ? [] : [`key ${key}`]), ...headers].join("  ·  ");
  const body = value?.match(/^[[{]/)
    ? (value.match(TOKENS) ?? []).flatMap(showToken)
    : [value ?? "(tombstone)"];
  return h("div.record", {}, h("div.muted", {}, about), ...body);
}
