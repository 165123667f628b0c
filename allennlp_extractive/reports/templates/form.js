"use strict";

const SILENCE_MS = 10_000; // A server that leaves /health unanswered for so long is frozen.
const LONGEST_MS = 120_000;

const byId = (id) => document.getElementById(id);
const form = document.querySelector("form");
const [text, length, unit, picker, result] = ["text", "length", "unit", "picker", "result"].map(byId);
const fields = form.querySelectorAll("textarea, select, input:not([type=file])");
let files = [];
let latest = null;

function say(words, isError = false) {
  byId("status").textContent = isError ? `Not summarized: ${words}` : words;
  byId("status").className = isError ? "error" : "";
}

function button(label, onClick) {
  const made = document.createElement("button");
  Object.assign(made, { type: "button", className: "plain", textContent: label });
  made.addEventListener("click", onClick);
  return made;
}

// Asking the server. The addresses are relative, so that the page works under a proxy's prefix.

function body() {
  const data = new FormData();
  data.set("text", text.value);
  for (const file of files) data.append("file", file);
  if (length.value) data.set(unit.value, length.valueAsNumber / (unit.value === "ratio" ? 100 : 1));
  data.set("query", byId("query").value);
  data.set("merge", byId("merge").checked && !byId("merging").hidden);
  if (byId("model")) data.set("model", byId("model").value);
  return data;
}

function watch(request) {
  let isSilent = false;
  const pulse = setInterval(() => {
    if (isSilent) return request.abort("the server has stopped answering; restart it");
    isSilent = true;
    fetch("health", { signal: request.signal }).then(() => (isSilent = false), () => {});
  }, SILENCE_MS);
  const limit = setTimeout(() => request.abort("no answer in two minutes; send less"), LONGEST_MS);
  return () => [pulse, limit].forEach((timer) => clearTimeout(timer));
}

async function ask(request) {
  const stopWatching = watch(request);
  try {
    const options = { method: "POST", body: body(), signal: request.signal };
    const response = await fetch("summarize?format=html", options);
    if (response.ok) return { html: await response.text() };
    const { error } = await response.json().catch(() => ({}));
    return { error: error ?? `the server answered ${response.status}` };
  } catch {
    const also = files.length ? ", and open again any file that has changed" : "";
    return { error: request.signal.reason ?? `the server cannot be reached; check that it runs${also}` };
  } finally {
    stopWatching();
  }
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  latest?.abort();
  const request = (latest = new AbortController());
  if (!text.value.trim() && !files.length) return say("paste a text or open a file first", true);
  say("Working…");
  const { html, error } = await ask(request);
  if (request !== latest) return;
  if (error) return say(error, true);
  result.innerHTML = html; // The server has escaped the text.
  result.querySelectorAll(".summary").forEach(addCopyButton);
  const failed = result.querySelectorAll(".error").length;
  if (failed) say(`${failed} of the documents; see below`, true);
  else say("Done.");
});

function addCopyButton(summary) {
  const lines = [...summary.querySelectorAll(".line")];
  if (!lines.length) return;
  const copy = button("Copy", async () => {
    try {
      await navigator.clipboard.writeText(lines.map((line) => line.textContent).join("\n"));
      say("Copied.");
      copy.textContent = "Copied";
      setTimeout(() => (copy.textContent = "Copy"), 2000);
    } catch {
      // A page that another machine serves over plain HTTP has no clipboard.
      getSelection().setBaseAndExtent(lines[0], 0, lines.at(-1), 1);
      say("The summary is selected: press Ctrl-C or ⌘C.");
    }
  });
  summary.querySelector("h3").after(copy);
}

// Files

function setFiles(chosen) {
  files = [...new Map(chosen.map((file) => [`${file.size} ${file.name}`, file])).values()];
  const items = files.map((file) => {
    const remove = button(`${file.name} ✕`, () => {
      setFiles(files.filter((other) => other !== file));
      byId("open").focus();
    });
    remove.setAttribute("aria-label", `Remove ${file.name}`);
    const item = document.createElement("li");
    item.append(remove);
    return item;
  });
  byId("files").replaceChildren(...items);
  adjust();
}

function addFiles(added) {
  setFiles([...files, ...added]);
  form.requestSubmit();
}

byId("open").addEventListener("click", () => picker.click());
picker.addEventListener("change", () => {
  addFiles([...picker.files]);
  picker.value = "";
});
for (const kind of ["dragover", "drop"]) {
  addEventListener(kind, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (kind === "drop") addFiles([...event.dataTransfer.files]);
  });
}

// The fields, which are kept for as long as the tab is open

function adjust() {
  length.max = unit.value === "ratio" ? "100" : "";
  byId("merging").hidden = files.length + Boolean(text.value.trim()) < 2;
  const words = text.value.slice(0, 1000).match(/\p{L}+/gu) ?? [];
  const fromRight = words.filter((word) => /[\p{sc=Arabic}\p{sc=Hebrew}]/u.test(word));
  text.dir = 2 * fromRight.length > words.length ? "rtl" : "ltr";
}

const valueKey = (field) => (field.type === "checkbox" ? "checked" : "value");

addEventListener("pagehide", () => {
  sessionStorage.removeItem("summarize"); // Should the new text not fit, the old must not return.
  const values = [...fields].map((field) => [field.id, field[valueKey(field)]]);
  sessionStorage.setItem("summarize", JSON.stringify(Object.fromEntries(values)));
});
addEventListener("pageshow", () => {
  adjust();
  const kept = JSON.parse(sessionStorage.getItem("summarize") ?? "{}");
  for (const field of fields) {
    if (field.id in kept) field[valueKey(field)] = kept[field.id];
    if (field.selectedIndex === -1) field.selectedIndex = 0; // The server's models have changed.
  }
  adjust();
});
form.addEventListener("input", adjust);
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    form.requestSubmit();
  }
});
