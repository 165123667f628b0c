"use strict";
const form = document.querySelector("form");
const saved = document.getElementById("saved");
const { study, page } = form.dataset;
// It tells a second saving by one person from a second person, and says nothing about either.
const sitting = crypto.getRandomValues(new Uint32Array(1))[0].toString(16);
let savings = 0;
let hasUnsaved = false;

function ranksOf(article) {
  const ranks = {};
  for (const fieldset of article.querySelectorAll("fieldset")) {
    const rank = Number(fieldset.querySelector(":checked").value);
    (ranks[fieldset.dataset.criterion] ??= []).push(rank);
  }
  return ranks;
}

form.addEventListener("change", () => {
  hasUnsaved = true;
  saved.hidden = true;
});

addEventListener("beforeunload", (event) => {
  if (hasUnsaved) event.preventDefault();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  hasUnsaved = false;
  const ranks = Array.from(form.querySelectorAll("article"), ranksOf);
  const answers = JSON.stringify({ study, page, sitting, saving: ++savings, ranks });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([answers + "\n"], { type: "application/json" }));
  link.download = `answers-${page}-${sitting}.json`;
  link.click();
  saved.hidden = false;
  saved.querySelector("textarea").value = answers;
  saved.querySelector("p").textContent =
    `Thank you. Send ${link.download}, from your downloads, to whoever gave you this page.`;
  saved.scrollIntoView();
});
