// The DM's screen: keeping it current, its dialogs, and its keys.

import { findMatches } from "./adding.js";
import { clearAim, isAiming, showAim } from "./aim.js";
import { type } from "./bar.js";
import "./controls.js";
import { follow } from "./live.js";
import { parse, refresh } from "./morph.js";
import { hush, newestOnly, request, send } from "./server.js";

// The cookie has the token now, and the address may be on a shared screen.
history.replaceState(null, "", "/");

let lookingAt = ""; // a creature whose sheet is open in place of the one who is acting
const whoseTurn = () => document.getElementById("toolbar").dataset.turn;

const panelOf = newestOnly(async (id) => (await request(`/creatures/${id || 0}`)).text());

async function showPanel() {
  const html = await panelOf(lookingAt);
  if (html) refresh(html);
}

follow((html) => {
  const [before, looking] = [whoseTurn(), lookingAt];
  const asked = document.querySelector(".prompt")?.id;
  refresh(html, (id) => id === "panel" && looking);
  const moved = whoseTurn() !== before;
  if (moved) lookingAt = "";
  if (looking) showPanel();
  showAim();
  const prompt = document.querySelector(".prompt");
  if (prompt && prompt.id !== asked) prompt.scrollIntoView({ block: "center" });
  if (moved && matchMedia("(min-width: 900px)").matches) {
    document.querySelector(".row[aria-current]")?.scrollIntoView({ block: "nearest" });
    document.querySelector(".acting").scrollTop = 0;
  }
});

async function look(id) {
  lookingAt = id;
  await showPanel();
  document.getElementById("panel").scrollIntoView({ block: "nearest" });
}

function open(id) {
  hush();
  if (id === "add") findMatches();
  document.getElementById(id).showModal();
}

addEventListener("click", async ({ target }) => {
  const { dataset = {} } = target.closest("[data-open], [data-close], [data-look], [data-correct]") ?? {};
  if (dataset.open) open(dataset.open);
  else if ("close" in dataset) target.closest("dialog").close();
  else if ("look" in dataset) look(dataset.look);
  else if (dataset.correct) {
    const html = await (await request(`/dialogs/correct/${dataset.correct}`)).text();
    document.getElementById("correction").replaceWith(parse(html));
    open("correct");
  }
});

addEventListener("obeyed", ({ target }) => target.closest("form[data-stay]") || target.closest("dialog")?.close());

function step(by) {
  const rows = [...document.querySelectorAll("[data-target]")];
  const at = rows.indexOf(document.activeElement);
  const from = at >= 0 ? at : rows.findIndex((row) => row.parentElement.hasAttribute("aria-current"));
  rows.at((from + by) % rows.length)?.focus();
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.altKey || document.querySelector("dialog[open]")) return;
  if (key === "Escape") {
    type("");
    document.activeElement.blur();
    clearAim();
    hush();
    for (const menu of document.querySelectorAll(".menu")) menu.open = false;
    return;
  }
  if (target.matches("input:not([type=checkbox]), select, textarea")) return;
  if (event.ctrlKey || event.metaKey) {
    if (key.toLowerCase() === "z") send(event.shiftKey ? "redo" : "undo");
    return;
  }
  const button = document.querySelector(`[data-key="${CSS.escape(key.toLowerCase())}"]`);
  if (/^\d$/.test(key) && isAiming()) return document.getElementById("amount").focus();
  if (/^\d$/.test(key) && document.querySelector(".prompt")) type(key);
  else if (button) button.click();
  else if (key === "/") type("");
  else if (key === "r") send("roll");
  else if (key === "ArrowDown" || key === "ArrowUp") step(key === "ArrowDown" ? 1 : -1);
  else if (key === "ArrowRight" && target.dataset.target) look(target.dataset.target);
  else return;
  event.preventDefault();
});
