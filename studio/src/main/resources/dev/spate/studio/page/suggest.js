// Queries to begin with, made from the fields of a topic's newest records.

/** A name as SQL needs it. @param {string} text */
function name(text) {
  return /^[a-z_]\w*$/i.test(text) ? text : `\`${text.replaceAll("`", "``")}\``;
}

/** @param {RecordText} record @returns {Record<string, unknown>[]} */
function fieldsOf({ value }) {
  try {
    return value?.startsWith("{") ? [JSON.parse(value)] : [];
  } catch {
    return [];
  }
}

/** Each has a label and its SQL, and the best for a chart is first.
 * @param {string} topic @param {RecordText[]} records @returns {[string, string][]} */
export function suggestions(topic, records) {
  const rows = records.flatMap(fieldsOf);
  const fields = Object.keys(rows[0] ?? {}).filter((field) => !/(^|_)id$|Id$/.test(field));
  const values = (/** @type {string} */ field) => [...new Set(rows.map((row) => row[field]))];
  const isLabel = (/** @type {unknown} */ value) =>
    typeof value === "string" && !/^\d{4}-\d\d-\d\d/.test(value);
  const group = fields.find(
    (field) =>
      values(field).every(isLabel) &&
      values(field).length > 1 &&
      values(field).length < 0.7 * rows.length,
  );
  const amount = fields.find((field) =>
    values(field).every((value) => typeof value === "number" && value < 1e9),
  );
  const from = `\nFROM ${name(topic)}`;
  const bySecond = (/** @type {string} */ measure) =>
    `SELECT date_trunc('second', _timestamp) AS time, ${measure}${from}\nGROUP BY 1 ORDER BY 1 DESC`;
  const average = amount && `avg(${name(amount)}) AS average`;
  /** @type {[string, string][]} */
  const found = [];
  if (group)
    found.push([
      `By ${group}`,
      `SELECT ${name(group)}, count(*) AS events${average ? `, ${average}` : ""}${from}\nGROUP BY 1 ORDER BY 2 DESC`,
    ]);
  if (average) found.push([`Average ${amount}`, bySecond(average)]);
  return [
    ...found,
    ["Events a second", bySecond("count(*) AS events")],
    ["All fields", `SELECT *${from}`],
  ];
}
