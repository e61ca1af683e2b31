// Calls the server.
import { $ } from "./dom.js";

const POLL_MILLIS = 250;

/** Shows a failure that no view has a place for, or with "" takes it away. @param {string} text */
export function trouble(text) {
  Object.assign($("trouble"), { textContent: text, hidden: !text });
}

/** @param {{message: string}} failure */
export const report = ({ message }) => trouble(message);

const GONE =
  "The studio has stopped. Your edits are kept in this browser; start it again and open its new address.";

/**
 * Rejects with a ShownFailure.
 * @template {keyof Answers} Name
 * @param {Name} name @param {object} given @returns {Promise<Answers[Name]>}
 */
export async function call(name, given = {}) {
  const answer = await fetch(`api/${name}`, { method: "POST", body: JSON.stringify(given) }).catch(
    () => null,
  );
  if (!answer || answer.status === 403) {
    trouble(GONE);
    throw { message: GONE, mistakes: [] };
  }
  if ($("trouble").textContent === GONE) trouble("");
  if (!answer.ok) throw await answer.json();
  return answer.json();
}

/** @param {number} millis */
export function pause(millis) {
  return new Promise((resume) => setTimeout(resume, millis));
}

/** @param {State<unknown>} state */
export function isBusy({ status }) {
  return status === "running" || status === "stopping";
}

/** @type {Record<string, object>} */
const latest = {};

/**
 * Begins an activity, or with no `given` finds the last one again, and shows each of its states.
 * @template {"facts" | "run" | "query"} Kind
 * @param {Kind} kind @param {object | null} given @param {(state: Answers[Kind]) => void} show
 */
export async function watch(kind, given, show) {
  const turn = {};
  latest[kind] = turn;
  const poll = () => /** @type {Promise<Answers[Kind] | null>} */ (call("state", { kind }));
  try {
    for (
      let state = await (given ? call(kind, given) : poll());
      state && latest[kind] === turn;
      state = await poll()
    ) {
      show(state);
      if (!isBusy(state)) return;
      await pause(POLL_MILLIS);
    }
  } catch (failure) {
    show(/** @type {Answers[Kind]} */ ({ status: "failed", result: null, notices: [], failure }));
  }
}

/** @type {Promise<Cluster> | undefined} */
let asked;

/** The first call starts the private broker. */
export function cluster() {
  asked ??= call("cluster").catch((failure) => {
    asked = undefined;
    throw failure;
  });
  return asked;
}
