// Line charts, by uPlot, which follow their holder's width and the page's colours.
import { h } from "./dom.js";

const COLOURS = ["accent", "warm", "violet", "good", "bad", "muted"];

/** From each number of seconds between two ticks upwards, how they are labelled. */
const TIME_LABELS = [
  [86400, "{YYYY}-{MM}-{DD}"],
  [60, "{HH}:{mm}"],
  [1, "{HH}:{mm}:{ss}"],
  [0.001, "{mm}:{ss}.{fff}"],
];

/** @type {Map<HTMLElement, {plot: AnyLibrary, shape: string, height: number}>} */
const charts = new Map();

const sizes = new ResizeObserver(() => {
  for (const [holder, { plot, height }] of charts) {
    if (holder.clientWidth) plot.setSize({ width: holder.clientWidth, height });
  }
});

/** A canvas needs the colour that a variable has now. @param {string} name */
function colour(name, opacity = 1) {
  return () => {
    const probe = document.body.appendChild(h("i", { style: `color: var(--${name})` }));
    const { color } = getComputedStyle(probe);
    probe.remove();
    return color.replace(")", `, ${opacity})`);
  };
}

/** Left to itself, uPlot spreads one point over years. @param {AnyLibrary} plot */
function xRange({ data: [xs] }) {
  return xs[0] === xs.at(-1) ? [xs[0] - 5, xs[0] + 5] : [xs[0], xs.at(-1)];
}

/** @param {unknown} _ @param {number} _least @param {number} most */
function fromZero(_, _least, most) {
  return [0, most > 0 ? most * 1.1 : 1];
}

const tick = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 5 })
  .format;

export function repaintCharts() {
  for (const { plot } of charts.values()) plot.redraw(false);
}

/** @param {HTMLElement} holder */
export function removeChart(holder) {
  charts.get(holder)?.plot.destroy();
  charts.delete(holder);
  holder.replaceChildren();
}

/**
 * @param {HTMLElement} holder
 * @param {{x: string, isTime: boolean, height: number, fitted?: boolean}} look y begins at 0 unless fitted
 * @param {number[]} xs in order; times are in seconds
 * @param {[string, (number | null)[]][]} series
 */
export function lineChart(holder, look, xs, series) {
  const data = [xs, ...series.map(([, values]) => values)];
  const shape = JSON.stringify([look, series.map(([name]) => name)]);
  const old = charts.get(holder);
  if (old?.shape === shape) return old.plot.setData(data);
  removeChart(holder);
  const axis = {
    stroke: colour("muted"),
    grid: { stroke: colour("line", 0.6), width: 1 },
    ticks: { show: false },
  };
  const options = {
    width: holder.clientWidth,
    height: look.height,
    tzDate: (/** @type {number} */ seconds) => uPlot.tzDate(new Date(seconds * 1000), "Etc/UTC"),
    padding: [10, 30, 0, 0],
    cursor: { y: false, drag: { x: false } },
    scales: {
      x: { time: look.isTime, range: xRange },
      y: look.fitted ? {} : { range: fromZero },
    },
    axes: [
      { ...axis, size: 26, space: 80, ...(look.isTime && { values: TIME_LABELS }) },
      {
        ...axis,
        size: 58,
        values: (/** @type {unknown} */ _, /** @type {number[]} */ ticks) => ticks.map(tick),
      },
    ],
    series: [
      { label: look.x, ...(look.isTime && { value: "{YYYY}-{MM}-{DD} {HH}:{mm}:{ss}" }) },
      ...series.map(([label], number) => ({
        label,
        stroke: colour(COLOURS[number % COLOURS.length]),
        fill: series.length === 1 && !look.fitted ? colour("accent", 0.1) : undefined,
        dash: number < COLOURS.length ? undefined : [5, 4],
        width: 1.75,
        spanGaps: true,
        points: { show: (/** @type {AnyLibrary} */ plot) => plot.data[0].length < 3 },
      })),
    ],
  };
  charts.set(holder, { plot: new uPlot(options, data, holder), shape, height: look.height });
  sizes.observe(holder);
}
