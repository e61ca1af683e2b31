// A query's result, as a table or as a chart.
import { lineChart, removeChart } from "./chart.js";
import { $, cutCell, fill, h, table } from "./dom.js";

const MAX_BARS = 40;
const MAX_LINES = 12;

/** @param {string} type */
const isNumber = (type) => /^(tinyint|smallint|int|bigint|float|double|decimal)\b/.test(type);

/** @param {ResultRows} result */
export function resultTable({ columns, types, rows }) {
  const headings = columns.map((name, at) =>
    h(isNumber(types[at]) ? "th.number" : "th", { title: types[at] }, name),
  );
  /** @param {string | null} text @param {number} at */
  const cell = (text, at) => {
    const kind = isNumber(types[at]) ? "td.number" : "td";
    return text === null ? h(`${kind}.muted`, {}, "null") : h(`${kind}.cut`, { title: text }, text);
  };
  return table(
    "",
    headings,
    rows.map((row) => row.map(cell)),
  );
}

/** The first column is x: times and many numbers give lines, and anything else gives bars. @param {ResultRows} result */
export function drawResult(result) {
  const { types, rows } = result;
  const measures = types.flatMap((type, at) => (at > 0 && isNumber(type) ? [at] : []));
  const isTime = /^(timestamp|date|struct<start:timestamp)/.test(types[0]);
  if (measures.length && (isTime || (isNumber(types[0]) && rows.length > MAX_BARS))) {
    return lines(result, measures, isTime);
  }
  removeChart($("result-chart"));
  fill(
    $("result"),
    ...(measures.length
      ? bars(result, measures)
      : [
          h(
            "p.muted",
            {},
            "A chart needs a label or a time in the first column, and a number in another.",
          ),
          resultTable(result),
        ]),
  );
}

/** What tells a row from others with the same x. @param {ResultRows} result @param {(string | null)[]} row */
function labels({ types }, row) {
  return row.filter((_, at) => at > 0 && !isNumber(types[at])).map(String);
}

/** @param {ResultRows} result @param {number[]} measures */
function bars(result, measures) {
  const rows = result.rows.slice(0, MAX_BARS);
  const most = result.columns.map(
    (_, at) => Math.max(...rows.map((row) => Math.abs(Number(row[at])) || 0)) || 1,
  );
  /** @param {string | null} text @param {number} at */
  const bar = (text, at) => {
    const value = Number(text);
    const drawn = h(value < 0 ? "span.bar.negative" : "span.bar", {
      style: `width: calc((100% - 100px) * ${Math.abs(value) / most[at] || 0})`,
    });
    return h(
      "td.cut",
      { title: `${text}` },
      drawn,
      text === null ? "null" : value.toLocaleString("en", { maximumFractionDigits: 3 }),
    );
  };
  return [
    table(
      ".bars",
      [0, ...measures].map((at) => h("th.cut", {}, result.columns[at])),
      rows.map((row) => [
        cutCell([`${row[0]}`, ...labels(result, row)].join(" · ")),
        ...measures.map((at) => bar(row[at], at)),
      ]),
    ),
    result.rows.length > MAX_BARS &&
      h("p.muted", {}, `These are the first ${MAX_BARS} rows. The table has more.`),
  ];
}

/** A line for each measure and each value of the other columns. @param {ResultRows} result @param {number[]} measures @param {boolean} isTime */
function lines(result, measures, isTime) {
  /** @param {string | null} text */
  const xOf = (text) => {
    const time = text?.match(/\d{4}-[\d-]+(T[\d:.]+)?/)?.[0];
    return isTime
      ? Date.parse(time?.includes("T") ? `${time}Z` : `${time}`) / 1000
      : Number(text ?? Number.NaN);
  };
  const rows = result.rows
    .filter((row) => Number.isFinite(xOf(row[0])))
    .sort((one, other) => xOf(one[0]) - xOf(other[0]));
  /** @type {Map<string, (number | null)[]>} */
  const series = new Map();
  rows.forEach((row, position) => {
    for (const at of measures) {
      const parts = labels(result, row);
      if (measures.length > 1 || !parts.length) parts.push(result.columns[at]);
      const name = parts.join(" · ");
      if (!series.has(name)) series.set(name, Array(rows.length).fill(null));
      const value = Number(row[at] ?? Number.NaN);
      (series.get(name) ?? [])[position] = Number.isFinite(value) ? value : null;
    }
  });
  fill(
    $("result"),
    series.size > MAX_LINES && h("p.muted", {}, `These are ${MAX_LINES} of ${series.size} lines.`),
  );
  const shown = [...series].sort(([one], [other]) => one.localeCompare(other)).slice(0, MAX_LINES);
  lineChart(
    $("result-chart"),
    { x: result.columns[0], isTime, height: 300, fitted: true },
    rows.map((row) => xOf(row[0])),
    shown,
  );
}
