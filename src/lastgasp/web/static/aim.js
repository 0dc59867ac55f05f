// Aiming: who is picked, who saved, and which action is waiting for its targets.

import { send } from "./server.js";

const strike = document.getElementById("strike");
const amount = document.getElementById("amount");
let picked = []; // creature ids; one that takes two rays is here twice
const saved = new Set();
let armed = null; // { words, label, aim, form }

const ASKING = { one: "click its target", many: "click its targets", rays: "click a target for each" };

export const isAiming = () => picked.length > 0;

export function clearAim() {
  picked = [];
  armed = null;
  saved.clear();
  strike.reset();
  if (strike.contains(document.activeElement)) document.activeElement.blur();
  showAim();
}

function remark(id) {
  const times = picked.filter((it) => it === id).length;
  return times > 1 ? `×${times}` : saved.has(id) ? "(saved)" : "";
}

export function showAim() {
  const names = new Map();
  for (const row of document.querySelectorAll("[data-target]")) {
    const id = row.dataset.target;
    row.setAttribute("aria-pressed", picked.includes(id));
    if (remark(id)) row.dataset.aimed = remark(id);
    else delete row.dataset.aimed;
    names.set(id, row.dataset.name);
  }
  picked = picked.filter((id) => names.has(id));

  const ids = (list) => list.map((id) => `@${id}`).join(",");
  const halved = picked.filter((id) => saved.has(id));
  for (const field of document.querySelectorAll("[name=targets]")) field.value = ids(picked);
  strike.elements.saved.value = halved.length ? `saved=${ids(halved)}` : "";

  const targets = [...new Set(picked)].map((id) => `${names.get(id)} ${remark(id)}`.trim()).join(", ");
  document.getElementById("aimed").textContent = armed ? `${armed.label} → ${targets || ASKING[armed.aim]}` : targets;
  document.getElementById("loose").hidden = !armed || armed.aim === "one";
  document.getElementById("amounts").hidden = document.getElementById("particulars").hidden = Boolean(armed);
  strike.hidden = !armed && !picked.length;
}

function pick(id, hasSaved) {
  if (armed?.aim === "rays" || !picked.includes(id)) picked.push(id);
  else if (!hasSaved || saved.has(id)) picked = picked.filter((it) => it !== id);
  if (hasSaved && picked.includes(id)) saved.add(id);
  else saved.delete(id);
  showAim();
  if (armed?.aim === "one") loose();
}

function arm(button) {
  const { form, dataset } = button;
  const strength = button.parentElement.querySelector("select, input"); // the slot, or the points of a pool
  if (strength && !strength.reportValidity()) return;
  const words = `use ${dataset.use} ${strength ? `${strength.name}=${strength.value.trim()}` : ""}`;
  armed = { words, label: dataset.label, aim: dataset.aim, form };
  saved.clear(); // an action's own saves are rolled
  if (armed.aim === "self") picked = [];
  showAim();
  if (armed.aim === "self" || picked.length) loose();
}

async function loose() {
  const { words, form } = armed;
  const how = new FormData(form);
  const feet = how.get("feet").trim();
  const targets = strike.elements.targets.value;
  clearAim();
  const line = [words, targets && `on ${targets}`, ...how.getAll("how"), feet && `feet=${feet}`];
  if ((await send(line.join(" "))).ok) form.reset();
}

addEventListener("click", (event) => {
  const { target } = event;
  const row = target.closest("[data-target]");
  if (row) {
    pick(row.dataset.target, !armed && (event.shiftKey || document.getElementById("marking-saved").checked));
    // With a mouse, typing can start at once. A phone's keyboard would cover the list.
    if (event.pointerType === "mouse" && picked.length && !armed) amount.focus();
  } else if (target.closest("[data-use]")) arm(target.closest("[data-use]"));
  else if (target.closest("#loose")) loose();
  else if (target.closest("[data-clear]")) clearAim();
});

addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !armed || !picked.length || !event.target.matches("body, [data-target]")) return;
  event.preventDefault();
  loose();
});

// The actions' form only holds options, and Enter in one of them must not reload the page.
addEventListener("submit", (event) => event.target.matches(".actions") && event.preventDefault());
addEventListener("obeyed", ({ target }) => target.closest("#strike, #condition") && clearAim());
