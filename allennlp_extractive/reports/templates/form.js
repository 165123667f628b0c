"use strict";

const form = document.querySelector("form");
const [text, length, unit, message, result] = ["text", "length", "unit", "status", "result"].map(
  (id) => document.getElementById(id),
);
let latest = 0;

function record() {
  const fields = { id: "Your text", text: text.value };
  if (length.value) {
    fields[unit.value] = length.valueAsNumber / (unit.value === "ratio" ? 100 : 1);
  }
  return fields;
}

async function ask() {
  try {
    // A relative address, so that the page also works under a proxy's prefix.
    const response = await fetch("summarize?format=html", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(record()),
    });
    if (response.ok) return { html: await response.text() };
    const body = await response.json().catch(() => ({}));
    return { error: body.error ?? `the server answered ${response.status}` };
  } catch {
    return { error: "the server cannot be reached; check that it is running" };
  }
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const mine = ++latest;
  message.className = "";
  message.textContent = "Working…";
  const { html, error } = await ask();
  if (mine !== latest) return;
  result.innerHTML = html ?? ""; // The server has escaped the text.
  message.className = error ? "error" : "";
  message.textContent = error ? `Not summarized: ${error}` : "Done.";
});

unit.addEventListener("change", () => {
  length.max = unit.value === "ratio" ? "100" : "";
});

text.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
