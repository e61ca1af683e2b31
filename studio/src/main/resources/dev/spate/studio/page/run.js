// The Run view: sends the editor's template somewhere, and draws how that goes.
import { call, cluster, isBusy, watch } from "./api.js";
import { lineChart, removeChart } from "./chart.js";
import { command, fileWord, kafkaWords, showCommand } from "./command.js";
import { mainTopic, preview } from "./design.js";
import { $, fill, h, messages, whole } from "./dom.js";
import { file, isSaved, template } from "./file.js";
import { chartLive } from "./query.js";

const MAX_POINTS = 1200;

/** For each kind of destination, an address to begin with and a hint. @type {Record<string, string[]>} */
const PLACES = {
  kafka: ["kafka", ""],
  files: ["out/", "A .jsonl or .csv file, or a folder that gets a file for each topic."],
  parquet: ["parquet:out-parquet", "A folder of Parquet files, for a dataset."],
  postgres: [
    "postgres://USER@HOST:5432/DB",
    "A table for each topic. The password comes from PGPASSWORD or ~/.pgpass.",
  ],
  http: ["http://HOST:PORT/PATH", "A POST for each event."],
};

/** @type {Record<string, string>} */
const STATUS = {
  running: "Running",
  stopping: "Stopping",
  stopped: "Stopped",
  done: "Done",
  failed: "Failed",
};

const form = /** @type {HTMLFormElement} */ (document.querySelector("#run-form"));

/** @type {Cluster | null} */
let kafka = null;
/** @type {(RunProgress & {rate: number})[]} */
let points = [];
/** The topic to chart, if the run goes to Kafka. */
let topic = "";

/** The form, as the options of generate. */
function options() {
  const {
    mode,
    where,
    existing,
    rate = "",
    duration = "",
    count = "",
  } = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, `${value}`.trim()]));
  return {
    live: mode === "live",
    to: where ?? "kafka",
    rate,
    duration,
    count,
    overwrite: existing === "overwrite",
    append: existing === "append",
  };
}

export function showRun() {
  const [mode, kind] = [form.mode.value, form.kind.value];
  for (const part of /** @type {NodeListOf<HTMLInputElement>} */ (
    form.querySelectorAll("[data-for]")
  )) {
    part.hidden = !part.dataset.for?.split(" ").some((word) => word === mode || word === kind);
    Object.assign(part.querySelector("input, select") ?? part, { disabled: part.hidden });
  }
  const ourKafka = kafka?.isPrivate
    ? `A private broker at ${kafka.address}. Its data ends with the studio.`
    : `The cluster at ${kafka?.address}.`;
  $("where-hint").textContent = PLACES[kind][1] || (kafka ? ourKafka : "Getting Kafka ready…");
  const { live, to, ...rest } = options();
  const named = Object.entries(rest).flatMap(([name, value]) =>
    value === true ? [`--${name}`] : value ? [`--${name}`, value] : [],
  );
  const where =
    to === "kafka" ? kafkaWords(kafka) : ["--to", to.replace(/(\/\/[^:/]*):.*@/, "$1@")];
  showCommand(
    "run",
    command("generate", fileWord(file.name), live && "--live", ...named, ...where),
    !isSaved(),
  );
  if (!kafka && kind === "kafka" && !$("run-view").hidden) {
    cluster().then((ready) => {
      kafka = ready;
      showRun();
    });
  }
}

/** @param {State<RunProgress>} state */
function show(state) {
  const { result, status } = state;
  const busy = isBusy(state);
  $("run-empty").hidden = true;
  $("run-report").hidden = false;
  $("run-dot").hidden = !busy;
  $("start").disabled = busy;
  $("stop").disabled = status !== "running";
  $("run-status").textContent = status === "running" && !result ? "Starting" : STATUS[status];
  $("run-status").classList.toggle("busy", busy);
  $("chart-it").hidden = !topic || !result?.events;
  $("run-progress").hidden = !result?.total;
  fill($("run-messages"), ...messages(state));
  if (result) {
    Object.assign($("run-progress"), { max: result.total ?? 1, value: result.events });
    draw(result, busy);
  }
  for (const card of $("run-report").querySelectorAll(":scope > :not(:first-child)"))
    card.toggleAttribute("hidden", !points.length);
}

/** @param {RunProgress} now @param {boolean} busy */
function draw(now, busy) {
  const sent = (/** @type {RunProgress} */ point) => (now.events ? point.events : point.tableRows);
  const earlier = points.findLast(({ seconds }) => seconds <= now.seconds - 1);
  const average = sent(now) / Math.max(now.seconds, 0.001);
  if (now.seconds > (points.at(-1)?.seconds ?? 0.2) && (busy || !points.length)) {
    const rate = earlier ? (sent(now) - sent(earlier)) / (now.seconds - earlier.seconds) : average;
    points = [...points.slice(-MAX_POINTS), { ...now, rate }];
  }
  const faults = Object.entries(now.faults);
  const figures = [
    ["Events", whole(now.events)],
    ...(now.tableRows ? [["Table rows", whole(now.tableRows)]] : []),
    busy
      ? ["Rate", `${whole(points.at(-1)?.rate ?? 0)}/s`]
      : ["Average rate", `${whole(average)}/s`],
    [busy ? "Lag" : "Greatest lag", `${now.lagSeconds.toFixed(2)} s`],
    ["Time", `${now.seconds.toFixed(1)} s`],
    ...faults.map(([name, count]) => [`Faults: ${name}`, whole(count)]),
  ];
  fill(
    $("run-figures"),
    ...figures.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
  );
  const look = { x: "Second", isTime: false, height: 130 };
  const seconds = points.map((point) => point.seconds);
  lineChart($("rate-chart"), { ...look, height: 170 }, seconds, [
    ["Rate", points.map(({ rate }) => Math.round(rate))],
  ]);
  lineChart($("lag-chart"), look, seconds, [["Lag", points.map(({ lagSeconds }) => lagSeconds)]]);
  if (faults.length) {
    lineChart(
      $("fault-chart"),
      look,
      seconds,
      faults.map(([name]) => [name, points.map((point) => point.faults[name] ?? 0)]),
    );
  } else {
    removeChart($("fault-chart"));
    fill($("fault-chart"), h("p.empty", {}, "This template has no faults."));
  }
}

form.oninput = showRun;
form.kind.addEventListener("input", () => {
  form.where.value = PLACES[form.kind.value][0];
  form.existing.value = "";
});
form.onsubmit = (event) => {
  event.preventDefault();
  points = [];
  topic = options().to === "kafka" && preview ? mainTopic(preview).name : "";
  fill($("run-figures"));
  // Spark takes seconds to start, and the next thing wanted is mostly a query.
  let warming = !topic;
  watch("run", { ...template(), ...options() }, (state) => {
    if (!warming && state.result) {
      warming = true;
      call("warm-up").catch(() => {});
    }
    show(state);
  });
};
$("stop").onclick = () => call("stop", { kind: "run" });
$("chart-it").onclick = () => chartLive(topic);
watch("run", null, show);
