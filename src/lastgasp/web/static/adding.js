// The dialog that adds creatures.

import { refresh } from "./morph.js";
import { newestOnly, request } from "./server.js";

const dialog = document.getElementById("add");
const search = document.getElementById("search");
const own = document.getElementById("add-own");

const ask = newestOnly(async (text) => (await request(`/dialogs/add?text=${encodeURIComponent(text)}`)).text());
let searching;

export function findMatches() {
  searching = ask(search.value).then((html) => html && refresh(html));
}

function followClass() {
  const classed = Boolean(own.elements.class.value);
  own.elements.level.disabled = !classed;
  for (const field of own.querySelectorAll("[data-unless-class]")) field.required = !classed;
}

search.addEventListener("input", findMatches);
search.addEventListener("keydown", async (event) => {
  if (event.key !== "Enter") return;
  // Enter takes the first match of what has been typed, not of what is still on the screen.
  event.preventDefault();
  await searching;
  if (search.value.trim()) document.querySelector("#matches button")?.click();
});
own.elements.class.addEventListener("change", followClass);

dialog.addEventListener("obeyed", ({ target, detail }) => {
  document.getElementById("added").textContent = detail.log[0];
  followClass();
  findMatches();
  (own.contains(target) ? own.elements.name : search).focus();
});
