// A prompt's table of facts, in the Design view. Only the Compile button asks a model.
import { call, isBusy, report, watch } from "./api.js";
import { refreshPreview } from "./design.js";
import { $, fill, h, messages, table } from "./dom.js";
import { changes, file, isPrompt, isSaved, open, save } from "./file.js";

/** @param {boolean} compile */
function measure(compile) {
  const { name } = file;
  watch("facts", { name, compile }, (state) => name === file.name && show(state, compile));
}

/** @param {State<Facts>} state @param {boolean} compiling */
function show(state, compiling) {
  const { result, failure } = state;
  $("compile").disabled = isBusy(state) && compiling;
  $("stop-compile").hidden = !$("compile").disabled;
  $("edit-template").hidden = !result;
  if (result) {
    $("edit-template").onclick = () => open(result.template).catch(report);
    fill(
      $("facts"),
      ...(compiling || !result.findings.length ? messages(state) : []),
      factTable(result),
    );
    refreshPreview();
  } else if (isBusy(state)) {
    fill(
      $("facts"),
      ...messages(state),
      h("p.empty.busy", {}, compiling ? "Asking the model" : "Measuring a sample"),
    );
  } else if (failure && !compiling && !failure.mistakes.length) {
    invite(failure.message);
  } else {
    fill($("facts"), ...messages(state));
  }
}

/** @param {string} reason */
function invite(reason) {
  fill(
    $("facts"),
    h(
      "p.empty",
      {},
      `There are no facts yet: ${reason}. Compiling sends the prompt to the model that was set when the studio started, and writes a template beside it.`,
    ),
  );
}

/** @param {Facts} facts */
function factTable({ findings, unchecked }) {
  return table(
    ".facts",
    ["Sentence", "Wanted", "Measured", ""].map((text) => h("th", {}, text)),
    [
      ...findings.map(({ sentence, wanted, measured, met }, row) => [
        h("td", {}, sentence !== findings[row - 1]?.sentence && sentence),
        h("td", {}, wanted),
        h("td", {}, measured),
        met ? h("td.met", {}, "met") : h("td.unmet", {}, "unmet"),
      ]),
      ...unchecked.map((sentence) => [
        h("td", {}, sentence),
        h("td.muted", { colSpan: 3 }, "not checked"),
      ]),
    ],
  );
}

changes.addEventListener("open", () => {
  $("prompt-card").hidden = !isPrompt();
  $("edit-template").hidden = true;
  $("compile").disabled = false;
  if (isPrompt() && file.known !== null) measure(false);
  else invite("the prompt is new");
});
changes.addEventListener(
  "edit",
  () => $("facts").querySelector("table") && invite("the prompt has changed"),
);
$("compile").onclick = async () => {
  await save();
  if (isSaved()) measure(true);
};
$("stop-compile").onclick = () => call("stop", { kind: "facts" });
