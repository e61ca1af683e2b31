// A template in three columns: its tables, its streams and flows, and its topics.
import { compact } from "./dom.js";

/** @typedef {{kind: string, name: string, note: string, x: number, y: number, width: number, height: number}} Box */

const COLUMNS = { table: 24, source: 240, topic: 456 };
const WIDTH = 172;
const HEIGHT = 28;
const ROW = 36;

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @param {string} kind @param {string} name @param {string} note @param {number} x @param {number} y @returns {Box} */
function box(kind, name, note, x, y, width = WIDTH) {
  return { kind, name, note, x, y, width, height: HEIGHT };
}

/** Tables that are sent come first, so that their arrows cross an empty middle column.
 * @param {SourceOutline[]} sources */
function layOut(sources) {
  /** @type {Map<string, Box>} */
  const named = new Map();
  /** @type {Map<string, Box>} */
  const topics = new Map();
  /** @type {Box[]} */
  const steps = [];
  /** @type {[Box, Box, string][]} */
  const links = [];
  const next = { table: 2, source: 2, topic: 2 };
  /** @param {Box} from @param {string[]} names */
  const send = (from, names) => {
    for (const name of names) {
      const topic =
        topics.get(name) ??
        box("topic", name, "topic", COLUMNS.topic, Math.max(next.topic, from.y));
      topics.set(name, topic);
      next.topic = Math.max(next.topic, topic.y + ROW);
      links.push([from, topic, ""]);
    }
  };
  const tables = sources
    .filter(({ kind }) => kind === "table")
    .sort((one, other) => other.steps.length - one.steps.length);
  // Tables alone take the middle column, which leaves room for the arrows between them.
  const left = tables.length === sources.length ? COLUMNS.source : COLUMNS.table;
  for (const { name, size, steps: sent } of tables) {
    const table = box(
      "table",
      name,
      size === null ? "table" : `${compact(size)} rows`,
      left,
      next.table,
    );
    named.set(name, table);
    next.table += ROW;
    if (sent.length) next.source = next.table;
    send(table, sent[0]?.topics ?? []);
  }
  for (const source of sources.filter(({ kind }) => kind !== "table")) {
    const outer = box(source.kind, source.name, source.kind, COLUMNS.source, next.source);
    named.set(source.name, outer);
    const own = source.steps.map(({ name }, row) =>
      source.kind === "flow"
        ? box("step", name, "", outer.x + 30, outer.y + ROW * (row + 1) - 6, WIDTH - 38)
        : outer,
    );
    source.steps.forEach((step, row) => {
      send(own[row], step.topics);
      for (const to of own.filter(({ name }) => step.next.includes(name)))
        links.push([own[row], to, ""]);
    });
    if (source.kind === "flow") {
      steps.push(...own);
      outer.height += ROW * own.length + 2;
    }
    next.source += outer.height + 10;
  }
  for (const [name, to] of named) {
    const picks = sources.find((source) => source.name === name)?.picks;
    for (const from of named.values())
      if (picks?.includes(from.name)) links.push([from, to, "pick"]);
  }
  return {
    boxes: [...named.values(), ...steps, ...topics.values()],
    links,
    height: Math.max(...Object.values(next)) - 4,
  };
}

/** Within a column, an arrow bows out to the left. @param {Box} from @param {Box} to */
function path(from, to) {
  const [y1, y2] = [from.y + HEIGHT / 2, to.y + HEIGHT / 2];
  if (from.x === to.x) {
    const reach = Math.abs(y2 - y1) / (to.kind === "table" ? 1.3 : 12);
    const bow = to.x - Math.min(to.kind === "table" ? to.x * 1.2 : 36, 20 + reach);
    return `M${from.x} ${y1 + 6}C${bow} ${y1 + 8} ${bow} ${y2 - 8} ${to.x} ${y2 - 6}`;
  }
  const middle = to.x - 30;
  return `M${from.x + from.width} ${y1}C${middle} ${y1} ${middle} ${y2} ${to.x} ${y2}`;
}

/** @param {SourceOutline[]} sources @param {string} chosen @param {(topic: string) => void} choose */
export function diagram(sources, chosen, choose) {
  const { boxes, links, height } = layOut(sources);
  const drawn = boxes.map(({ kind, name, note, x, y, width, height }) => {
    const room = Math.floor((width - 20 - note.length * 6) / 7.4);
    const group = svg(
      "g",
      { class: kind === "topic" && name === chosen ? "topic chosen" : kind },
      svg("title", {}, name),
      svg("rect", { x, y, width, height, rx: kind === "topic" ? HEIGHT / 2 : 6 }),
      svg(
        "text",
        { x: x + 10, y: y + 18.5 },
        name.length > room ? `${name.slice(0, room - 1)}…` : name,
      ),
      svg("text", { x: x + width - 9, y: y + 18, class: "kind", "text-anchor": "end" }, note),
    );
    if (kind === "topic") group.onclick = () => choose(name);
    return group;
  });
  const centred = sources.some(({ kind }) => kind === "table") ? 0 : COLUMNS.source / 2;
  const label = links
    .map(([from, to]) => `${from.kind} ${from.name} to ${to.kind} ${to.name}`)
    .join("; ");
  return svg(
    "svg",
    {
      viewBox: `${centred} 0 ${COLUMNS.topic + WIDTH + 4} ${height}`,
      role: "img",
      "aria-label": label,
    },
    svg(
      "marker",
      {
        id: "arrow",
        viewBox: "0 0 6 6",
        refX: 6,
        refY: 3,
        markerWidth: 6,
        markerHeight: 6,
        orient: "auto",
      },
      svg("path", { d: "M0 0L6 3L0 6z" }),
    ),
    ...drawn,
    ...links.map(([from, to, kind]) => svg("path", { class: `link ${kind}`, d: path(from, to) })),
  );
}
