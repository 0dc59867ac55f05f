// Aiming: who is picked, who saved, and which action is waiting for its targets.

import { send } from "./server.js";

const strike = document.getElementById("strike");
const amount = document.getElementById("amount");
const picked = new Map(); // creature id -> whether it saved
let armed = null; // { words, label, many, form }

export const isAiming = () => picked.size > 0;

export function clearAim() {
  picked.clear();
  armed = null;
  strike.reset();
  if (strike.contains(document.activeElement)) document.activeElement.blur();
  showAim();
}

export function showAim() {
  const names = new Map();
  for (const row of document.querySelectorAll("[data-target]")) {
    const id = row.dataset.target;
    row.setAttribute("aria-pressed", picked.has(id));
    row.toggleAttribute("data-saved", picked.get(id) === true);
    names.set(id, row.dataset.name);
  }
  for (const id of picked.keys()) if (!names.has(id)) picked.delete(id);

  const ids = (list) => list.map((id) => `@${id}`).join(",");
  const saved = [...picked.keys()].filter((id) => picked.get(id));
  for (const field of document.querySelectorAll("[name=targets]")) field.value = ids([...picked.keys()]);
  strike.elements.saved.value = saved.length ? `saved=${ids(saved)}` : "";

  const targets = [...picked].map(([id, half]) => names.get(id) + (half ? " (saved)" : "")).join(", ");
  const prompt = armed?.many ? "click its targets" : "click its target";
  document.getElementById("aimed").textContent = armed ? `${armed.label} → ${targets || prompt}` : targets;
  document.getElementById("loose").hidden = !(armed && picked.size);
  document.getElementById("amounts").hidden = document.getElementById("particulars").hidden = Boolean(armed);
  strike.hidden = !armed && !picked.size;
}

function pick(id, saved) {
  if (picked.has(id) && (!saved || picked.get(id))) picked.delete(id);
  else picked.set(id, saved);
  showAim();
  if (armed && !armed.many) loose();
}

function arm(button) {
  const { form, dataset } = button;
  const slot = button.parentElement.querySelector("select")?.value ?? "";
  armed = { words: `use ${dataset.use} ${slot}`, label: dataset.label, many: dataset.aim === "many", form };
  if (dataset.aim === "self") picked.clear();
  showAim();
  if (dataset.aim === "self" || picked.size) loose();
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
    pick(row.dataset.target, event.shiftKey || document.getElementById("marking-saved").checked);
    // With a mouse, typing can start at once. A phone's keyboard would cover the list.
    if (event.pointerType === "mouse" && picked.size && !armed) amount.focus();
  } else if (target.closest("[data-use]")) arm(target.closest("[data-use]"));
  else if (target.closest("#loose")) loose();
  else if (target.closest("[data-clear]")) clearAim();
});

addEventListener("obeyed", ({ target }) => target.closest("#strike, #condition") && clearAim());
