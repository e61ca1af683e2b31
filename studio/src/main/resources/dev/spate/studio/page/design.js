// The Design view: what the text in the editor makes, or its mistakes.
import { call } from "./api.js";
import { lineChart } from "./chart.js";
import { command, fileWord, showCommand } from "./command.js";
import { diagram } from "./diagram.js";
import { $, choices, cutCell, fill, h, table, whole } from "./dom.js";
import { markMistakes, placeOf } from "./editor.js";
import { changes, editor, file, isPrompt, isSaved, template } from "./file.js";
import { showRecord } from "./record.js";

const TYPING_MILLIS = 120;
const SLOW_MILLIS = 400;
const RATE_PERIOD_SECONDS = 300;
const HOUR_SECONDS = 3600;

/** The last that had no mistake. @type {Preview | null} */
export let preview = null;
let topic = "";
let turn = 0;
let typing = 0;

export function showDesign() {
  const line = isPrompt()
    ? command("prompt", fileWord(file.name))
    : command("preview", fileWord(file.name), "--watch");
  const made = file.known === null && file.origin;
  showCommand("design", made ? `${made} && ${line}` : line, !made && !isSaved());
}

/** @param {string} text @param {boolean} busy */
function say(text, busy = false) {
  Object.assign($("preview-empty"), { textContent: text, hidden: !text }).classList.toggle(
    "busy",
    busy,
  );
  $("preview").classList.toggle("stale", text !== "");
}

function refreshSoon() {
  clearTimeout(typing);
  typing = setTimeout(() => isPrompt() || refreshPreview(), TYPING_MILLIS);
}

export async function refreshPreview() {
  const mine = ++turn;
  if (!editor.getValue().trim()) {
    showMistakes([]);
    return say("Write a template, or choose Open to start from an example or a sample.");
  }
  const slow = setTimeout(() => mine === turn && say("Making a sample", true), SLOW_MILLIS);
  const [made, failure] = await call("preview", template()).then(
    (answer) => [answer, null],
    (error) => [null, error],
  );
  clearTimeout(slow);
  if (mine !== turn) return;
  if (made) {
    preview = made;
    showMistakes([]);
    say("");
    draw(made);
    changes.dispatchEvent(new Event("preview"));
  } else {
    showMistakes(
      failure.mistakes.length ? failure.mistakes : [{ line: 0, reason: failure.message }],
    );
    say(
      preview
        ? "This is the last version that had no mistake."
        : "The sample appears here once the mistakes are mended.",
    );
  }
}

/** @param {Mistake[]} mistakes */
function showMistakes(mistakes) {
  /** @param {Mistake} mistake */
  const isHere = (mistake) => mistake.line > 0 && mistake.file === file.name;
  /** @param {Mistake} mistake */
  const goTo = (mistake) => {
    editor.gotoLine(mistake.line, placeOf(editor.session, mistake).column);
    editor.focus();
  };
  markMistakes(editor.session, mistakes.filter(isHere));
  fill(
    $("mistakes"),
    ...mistakes.map((mistake) => {
      const place =
        mistake.line > 0 &&
        h(
          "b",
          {},
          `${isHere(mistake) ? "" : `${mistake.file}:`}${mistake.line}:${mistake.column}  `,
        );
      return h(
        "li",
        {},
        h("button", { onclick: () => isHere(mistake) && goTo(mistake) }, place, mistake.reason),
      );
    }),
  );
  editor.resize();
}

/** @param {Preview} shown */
function draw(shown) {
  const sample = shown.topics.find(({ name }) => name === topic) ?? mainTopic(shown);
  /** @param {string} name */
  const choose = (name) => {
    topic = name;
    draw(preview ?? shown);
  };
  $("preview").hidden = false;
  $("diagram").replaceChildren(diagram(shown.sources, sample.name, choose));
  choices(
    $("topic-choice"),
    shown.topics.map(({ name }) => name),
    sample.name,
    choose,
  );
  fill(
    $("sample"),
    ...(sample.sampled
      ? showSample(sample)
      : [h("p.empty", {}, "No event of the sample went to this topic.")]),
  );
  drawDay(shown);
}

/** Slow rates are summed by the hour, since five minutes hold too few events to show a shape.
 * @param {Preview} shown */
function drawDay({ sources, start }) {
  const paced = sources.filter(({ rates }) => rates.length);
  $("rate-card").hidden = paced.length === 0;
  if (!paced.length) return;
  const isSlow = paced.every(({ rates }) => Math.max(...rates) < 1);
  const step = isSlow ? HOUR_SECONDS : RATE_PERIOD_SECONDS;
  const periods = step / RATE_PERIOD_SECONDS;
  const firsts = [...paced[0].rates.keys()].filter((period) => period % periods === 0);
  const kinds = new Set(paced.map(({ kind }) => (kind === "flow" ? "new flows" : "events")));
  $("rate-unit").textContent = `${[...kinds].join(" or ")} ${isSlow ? "an hour" : "a second"}, UTC`;
  lineChart(
    $("day-chart"),
    { x: "Time", isTime: true, height: 150 },
    firsts.map((first) => Date.parse(start) / 1000 + first * RATE_PERIOD_SECONDS),
    paced.map(({ name, rates }) => [
      name,
      isSlow ? firsts.map((first) => mean(rates.slice(first, first + periods)) * step) : rates,
    ]),
  );
}

/** @param {number[]} values */
export function mean(values) {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** The busiest topic of a stream or flow, since tables are rarely the point. @param {Preview} shown */
export function mainTopic({ sources, topics }) {
  const sent = sources
    .filter(({ kind }) => kind !== "table")
    .flatMap(({ steps }) => steps.flatMap((step) => step.topics));
  const busiest = topics.toSorted((one, other) => other.sampled - one.sampled);
  return busiest.find(({ name }) => sent.includes(name)) ?? busiest[0];
}

/** @param {Sample} sample */
function showSample({ fields, moreFields, records, sampled, tombstones }) {
  const headings = ["Field", "Type", "Nulls", "Distinct", "Distribution", "Values"].map((text) =>
    h(/Nulls|Distinct/.test(text) ? "th.number" : "th", {}, text),
  );
  return [
    table(
      ".fields",
      headings,
      fields.map((field) => [
        h("td", {}, field.name),
        cutCell(field.type),
        h("td.number", {}, field.nulls),
        h("td.number", {}, field.distinct ? whole(field.distinct) : "-"),
        h("td", {}, histogram(field.histogram)),
        h("td", { title: field.values }, h("div.two-lines", {}, field.values)),
      ]),
    ),
    moreFields > 0 && h("p.muted", {}, `${whole(moreFields)} more fields are not shown.`),
    h(
      "h2",
      {},
      "Events",
      h(
        "small",
        {},
        `the first of a sample of ${whole(sampled)}${tombstones ? `, with ${whole(tombstones)} tombstones` : ""}`,
      ),
    ),
    ...records.map(showRecord),
  ];
}

/** @param {number[]} counts */
function histogram(counts) {
  const most = Math.max(...counts);
  return h(
    "div.histogram",
    { role: "img", ariaLabel: `Counts: ${counts.join(", ")}` },
    ...counts.map((count) =>
      h("i", { style: `height: ${count && Math.max(5, (100 * count) / most)}%` }),
    ),
  );
}

changes.addEventListener("open", () => {
  turn++;
  preview = null;
  $("preview").hidden = true;
  showMistakes([]);
  say("");
  if (!isPrompt()) refreshPreview();
});
changes.addEventListener("edit", refreshSoon);
// Another tab may have edited the text, or another program a file that it reads.
addEventListener("focus", () => file.name && refreshSoon());
