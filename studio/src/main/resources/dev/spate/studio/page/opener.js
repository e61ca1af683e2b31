// The dialog that starts a file: from a sample, a prompt, an example, or the folder.
import { call } from "./api.js";
import { command, fileWord } from "./command.js";
import { $, failed, fill, h } from "./dom.js";
import { create, draftNames, file, open, start } from "./file.js";

const MAX_DROPPED_MIB = 32;
const PROMPT = `# Orders

Make 50 orders a second from 2,000 customers.
The total is between 5 and 500, and 3% of orders have the status "cancelled".

\`\`\`json
{"order_id": 1, "customer_id": 17, "total": 42.50, "status": "paid", "placed_at": "2025-01-31T10:00:00Z"}
\`\`\`
`;

const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("#opener"));

export async function showOpener() {
  fill($("opener-message"));
  dialog.showModal();
  const drafts = draftNames().filter((name) => name !== file.name);
  const names = [...new Set([...drafts, ...(await call("files"))])];
  fill(
    $("files"),
    ...names.map((name) =>
      h(
        "button",
        { onclick: () => openAny(name) },
        name,
        drafts.includes(name) && h("small", {}, "not saved"),
      ),
    ),
    names.length === 0 &&
      h("span.muted", {}, "There is no template, prompt, schema or sample here yet."),
  );
}

/** The dialog stays, to show that the work goes on or why it failed.
 * @param {string} busy @param {() => Promise<void>} work */
async function attempt(busy, work) {
  if (busy && !dialog.open) showOpener();
  fill($("opener-message"), busy && h("p.message.busy", {}, busy));
  try {
    await work();
    dialog.close();
    location.hash = "design";
  } catch (failure) {
    if (!dialog.open) showOpener();
    fill($("opener-message"), failed(/** @type {ShownFailure} */ (failure)));
  }
}

/** @param {Example} example */
export function openExample({ name, text }) {
  return create(`${name}.yaml`, text, (saved) => `${command("examples", name)} > ${saved}`);
}

/** Opens a template or a prompt, and learns from anything else. @param {string} name */
export function openAny(name) {
  return /\.(ya?ml|md|markdown)$/i.test(name) ? attempt("", () => open(name)) : learn(name);
}

/** @param {string} source @param {File | null} dropped @param {string[]} options */
export function learn(source, dropped = null, options = []) {
  return attempt(`Learning from ${source}`, async () => {
    const text = await call(
      "learn",
      dropped ? { name: source, base64: await base64(dropped) } : { name: source },
    ).catch(({ message }) => {
      throw {
        message: message.replace(
          /^(cannot read )?stdin/,
          (/** @type {string} */ _, lead = "") => lead + source,
        ),
      };
    });
    const stem =
      source.replace(/^.*[/:]\.*|^\.+|\.\w+(\.gz)?$/g, "").replace(/[^\w.-]+/g, "_") || "events";
    await create(
      `${stem}.yaml`,
      text,
      (saved) => `${command("learn", fileWord(source), ...options)} > ${saved}`,
    );
  });
}

/** The bytes go as they are, since the server knows the encodings in which tables are saved. @param {File} dropped */
function base64(dropped) {
  return new Promise((resolve, reject) => {
    if (dropped.size > MAX_DROPPED_MIB << 20) {
      throw {
        message: `${dropped.name} has over ${MAX_DROPPED_MIB} MiB. Put it in the folder, and choose it below.`,
      };
    }
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(dropped);
  });
}

/** @param {File | undefined} dropped */
function take(dropped) {
  if (dropped && /\.(ya?ml|md|markdown)$/i.test(dropped.name)) {
    attempt("", async () => create(dropped.name, await dropped.text(), () => ""));
  } else if (dropped) {
    learn(dropped.name, dropped);
  }
}

fill(
  $("examples"),
  ...start.examples.map((example) =>
    h(
      "button.tile",
      { onclick: () => attempt("", () => openExample(example)) },
      h("b", {}, example.name),
      h("span", {}, example.summary),
    ),
  ),
);
$("folder").textContent = `in ${start.folder}`;
$("open").onclick = showOpener;
$("close-opener").onclick = () => dialog.close();
$("new-prompt").onclick = () => attempt("", () => create("prompt.md", PROMPT, () => ""));
$("sample-file").onchange = () => {
  take($("sample-file").files?.[0]);
  $("sample-file").value = "";
};
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  take(event.dataTransfer?.files[0]);
});
