// The Run view: sends the editor's template somewhere, and draws how that goes.
import { call, cluster, isBusy, watch } from "./api.js";
import { lineChart, removeChart } from "./chart.js";
import { command, fileWord, kafkaWords, showCommand } from "./command.js";
import { mainTopic, mean, preview } from "./design.js";
import { $, compact, fill, h, messages, whole } from "./dom.js";
import { changes, file, isSaved, template } from "./file.js";
import { chartLive } from "./query.js";

const MAX_POINTS = 1200;
/** Events a second below which a live chart has too little to show. */
const SLOW_RATE = 5;

/** For each kind of destination, an address to begin with and a hint. @type {Record<string, string[]>} */
const PLACES = {
  kafka: ["kafka", ""],
  files: ["out/", "A .jsonl or .csv file, or a folder that gets a file for each topic."],
  parquet: ["parquet:out-parquet", "A folder of Parquet files. It takes only a dataset."],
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
let topic = sessionStorage.getItem("run topic") ?? "";
/** Whether the user has said what to send of this file. */
let chosen = false;

/** The template's events and new flows a second, if all of them have a rate. */
function ownRate() {
  const paced = preview?.sources.filter(({ kind }) => kind !== "table") ?? [];
  return paced.length && paced.every(({ rates }) => rates.length)
    ? paced.reduce((sum, { rates }) => sum + mean(rates), 0)
    : null;
}

const onlyTables = () => preview?.sources.every(({ kind }) => kind === "table");

/** Fills in what suits the template. A sample often has a few events an hour, and a schema only tables. */
function propose() {
  form.mode.value = onlyTables() ? "dataset" : "live";
  form.rate.value = (ownRate() ?? SLOW_RATE) < SLOW_RATE ? "100/s" : "";
}

function rateHint() {
  const rate = ownRate();
  if (rate === null || rate >= SLOW_RATE || form.mode.value !== "live") return "";
  const own = rate < 1 ? `${compact(rate * 3600)}/h` : `${compact(rate)}/s`;
  return `The template's own is only about ${own}. Its quiet hours stay quiet at any rate.`;
}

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
  if (!chosen) propose();
  form.mode[0].disabled = form.kind.value === "parquet";
  if (form.mode[0].disabled) form.mode.value = "dataset";
  $("rate-hint").textContent = rateHint();
  const [mode, kind] = [form.mode.value, form.kind.value];
  const words = [mode, kind, mode === "dataset" && !onlyTables() && "counted"];
  for (const part of /** @type {NodeListOf<HTMLInputElement>} */ (
    form.querySelectorAll("[data-for]")
  )) {
    part.hidden = !part.dataset.for?.split(" ").some((word) => words.includes(word));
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
    to === "kafka" ? kafkaWords(kafka) : ["--to", to.replace(/(\/\/[^:/]*):[^/]*@/, "$1@")];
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
  $("chart-it").hidden = !topic || !(result?.events || (!busy && result?.tableRows));
  $("chart-it").textContent = busy ? "Chart it live" : "Chart it";
  $("run-progress").hidden = !result?.total;
  fill($("run-messages"), ...messages(state));
  if (result) {
    Object.assign($("run-progress"), { max: result.total ?? 1, value: result.events });
    draw(result, busy);
  }
  for (const card of $("run-report").querySelectorAll(":scope > :not(:first-child)"))
    card.toggleAttribute("hidden", !points.some(({ rate }) => busy || rate > 0));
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
    ...(now.events || !now.tableRows ? [["Events", whole(now.events)]] : []),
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

changes.addEventListener("open", () => {
  chosen = false;
});
form.oninput = ({ target }) => {
  chosen ||= target instanceof Element && target.matches("[name=mode], [name=rate], [name=count]");
  showRun();
};
form.kind.addEventListener("input", () => {
  form.where.value = PLACES[form.kind.value][0];
  form.existing.value = "";
});
form.onsubmit = (event) => {
  event.preventDefault();
  points = [];
  topic = options().to === "kafka" && preview ? mainTopic(preview).name : "";
  sessionStorage.setItem("run topic", topic);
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
