// The Query view: topics, their newest records, and SQL over them.
import { call, cluster, isBusy, pause, watch } from "./api.js";
import { removeChart } from "./chart.js";
import { command, kafkaWords, showCommand } from "./command.js";
import { $, choices, failed, fill, h, messages, whole } from "./dom.js";
import { createEditor } from "./editor.js";
import { learn } from "./opener.js";
import { showRecord } from "./record.js";
import { drawResult, resultTable } from "./result.js";
import { suggestions } from "./suggest.js";

const RECORDS = "Newest records";
const REFRESH_MILLIS = 1500;

const sql = createEditor("sql", "SQL", {
  mode: "ace/mode/sql",
  minLines: 3,
  maxLines: 12,
  showGutter: false,
  placeholder: "SELECT * FROM topic",
});

/** @type {Cluster | null} */
let kafka = null;
let topic = "";
/** @type {(HTMLElement | false)[]} */
let newest = [];
/** @type {State<ResultRows> | null} */
let query = null;
let follows = true;
let tab = RECORDS;

function tables() {
  return $("tables")
    .value.split("\n")
    .map((line) => line.trim().replace(/\s*=\s*/, "="))
    .filter(Boolean)
    .map((line) => (line.includes("=") ? line : `${line.replace(/^.*\/|\..*/g, "")}=${line}`));
}

function commandWords() {
  const text = `${sql.getValue()}`.trim();
  if (tab === RECORDS || !text)
    return topic ? ["consume", topic, "--from", "latest", "--follow"] : ["topics"];
  // Line breaks matter after a comment, and a first word that begins with a dash would be an option.
  const line = text.includes("--")
    ? ` ${text}`
    : text.replace(/('[^']*')|\s*\n\s*/g, (_, quoted) => quoted ?? " ");
  return ["sql", line, ...tables().flatMap((pair) => ["--table", pair]), follows && "--follow"];
}

export function showQuery() {
  showCommand("query", command(...commandWords(), ...kafkaWords(kafka)));
  choices($("result-choice"), [RECORDS, "Table", "Chart"], tab, (name) => {
    tab = name;
    showQuery();
  });
  $("learn-topic").hidden = tab !== RECORDS || !topic;
  $("run-once").disabled = $("follow").disabled = !sql.getValue().trim();
  $("stop-query").disabled = query?.status !== "running";
  $("query-status").textContent = tab === RECORDS || !query ? "" : status(query);
  $("query-status").classList.toggle("busy", tab !== RECORDS && query !== null && isBusy(query));
  fill($("query-messages"), ...(tab !== RECORDS && query ? messages(query) : []));
  const result = query?.result;
  if (tab === "Chart" && result?.rows.length) return drawResult(result);
  removeChart($("result-chart"));
  if (tab === RECORDS)
    fill(
      $("result"),
      ...(topic ? newest : [h("p.empty", {}, "Choose a topic to see its newest records.")]),
    );
  else if (result?.rows.length) fill($("result"), resultTable(result));
  else fill($("result"), !query?.failure && h("p.empty", {}, emptyText()));
}

function emptyText() {
  if (!query) return "Write a query, or take one of the suggestions for a topic.";
  if (!isBusy(query))
    return query.result?.columns.length ? "The result has no rows." : "The query was stopped.";
  return follows
    ? "Waiting for the first rows. The first query also starts Spark."
    : "Running. The first query also starts Spark.";
}

/** @param {State<ResultRows>} state */
function status({ status, result }) {
  const rows = result
    ? `${result.cut ? "only " : ""}${whole(result.rows.length)} ${result.rows.length === 1 ? "row" : "rows"}${result.cut ? " are shown" : ""}`
    : "";
  return [
    { running: follows ? "Following" : "Running", stopping: "Stopping", stopped: "Stopped" }[
      status
    ],
    rows,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {State<ResultRows>} state */
function showState(state) {
  query = state;
  showQuery();
}

/** @param {boolean} follow */
function run(follow) {
  follows = follow;
  if (tab === RECORDS) tab = "Table";
  const files = Object.fromEntries(tables().map((pair) => pair.split(/=(.*)/, 2)));
  watch("query", { sql: sql.getValue(), tables: files, follow }, showState);
}

/** Shows a topic's newest records, and gives the queries that suit them. @param {string} name */
async function look(name) {
  const records = await call("records", { topic: name }).catch(
    (/** @type {ShownFailure} */ failure) => failure,
  );
  const suggested = suggestions(name, Array.isArray(records) ? records : []);
  if (name === topic) {
    newest = Array.isArray(records)
      ? [
          ...records.map(showRecord),
          !records.length && h("p.empty", {}, "This topic has no records."),
        ]
      : [failed(records)];
    fill(
      $("suggestions"),
      ...suggested.map(([label, text]) =>
        h("button", { title: text, onclick: () => take(text) }, label),
      ),
    );
    showQuery();
  }
  return suggested;
}

/** @param {string} text */
function take(text) {
  sql.setValue(text, 1);
  tab = text.startsWith("SELECT *") ? "Table" : "Chart";
  run(true);
}

/** @param {string} name */
function choose(name) {
  topic = name;
  tab = RECORDS;
  newest = [h("p.empty.busy", {}, "Reading")];
  showQuery();
  listTopics();
  return look(name);
}

/** @param {string} name */
export async function chartLive(name) {
  location.hash = "query";
  take((await choose(name))[0][1]);
}

async function listTopics() {
  try {
    kafka = await cluster();
    const topics = await call("topics", { search: $("topic-search").value });
    fill(
      $("topics"),
      ...topics.map(({ name, records }) =>
        h(
          "button",
          { title: name, ariaPressed: `${name === topic}`, onclick: () => choose(name) },
          h("span.cut", {}, name),
          h("span.muted", {}, records !== null && whole(records)),
        ),
      ),
      !topics.length &&
        h(
          "p.empty",
          {},
          $("topic-search").value
            ? "No topic has that in its name."
            : "There is no topic yet. Send some events from the Run view.",
        ),
    );
    showQuery();
  } catch (failure) {
    fill($("topics"), failed(/** @type {ShownFailure} */ (failure)));
  }
}

/** Records stay as they are while the pointer is on them, so that they can be read. */
export async function watchTopics() {
  fill($("topics"), h("p.empty.busy", {}, "Getting Kafka ready"));
  if (topic) look(topic);
  for (;;) {
    const visible = !$("query-view").hidden && !document.hidden;
    if (visible) await listTopics();
    if (visible && topic && tab === RECORDS && !$("result").matches(":hover")) await look(topic);
    await pause(visible ? REFRESH_MILLIS : 100);
  }
}

const before = JSON.parse(sessionStorage.getItem("query") ?? "null");
if (before) {
  ({ follows, topic, tab } = before);
  sql.setValue(before.sql, 1);
  $("tables").value = before.tables;
}
addEventListener("pagehide", () => {
  const view = { follows, topic, tab, sql: sql.getValue(), tables: $("tables").value };
  sessionStorage.setItem("query", JSON.stringify(view));
});
sql.on("change", showQuery);
sql.commands.addCommand({
  name: "once",
  bindKey: { win: "Ctrl-Enter", mac: "Command-Enter" },
  exec: () => run(false),
});
sql.commands.addCommand({
  name: "follow",
  bindKey: { win: "Ctrl-Shift-Enter", mac: "Command-Shift-Enter" },
  exec: () => run(true),
});
$("run-once").onclick = () => run(false);
$("follow").onclick = () => run(true);
$("stop-query").onclick = () => call("stop", { kind: "query" });
$("tables").oninput = showQuery;
$("topic-search").oninput = listTopics;
$("learn-topic").onclick = () => learn(`kafka:${topic}`, null, kafkaWords(kafka));
watch("query", null, showState);
