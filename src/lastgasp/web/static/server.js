// Talking to the table: requests, commands that survive bad Wi-Fi, and the toast that reports refusals.

export const token = new URLSearchParams(location.search).get("token");
const authorization = token ? { Authorization: `Bearer ${token}` } : {};

export const NOT_ANSWERING = "The table is not answering. Is Last Gasp still running?";
const DOUBLE_TAP = 350;
const TRIES = 12;

export function request(path, options = {}) {
  return fetch(path, { ...options, headers: { ...authorization, ...options.headers } });
}

export function post(path, value, options = {}) {
  const headers = { "Content-Type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(value), ...options });
}

/** Makes a function of which only the newest call gets an answer; older ones resolve to null. */
export function newestOnly(ask) {
  let newest = 0;
  return async (...what) => {
    const mine = ++newest;
    const answer = await ask(...what).catch(() => null);
    return mine === newest ? answer : null;
  };
}

let queue = Promise.resolve();
let lastTap = {};

/** Sends a command, in order with the others. Resolves to its reply. */
export function send(line, { tapped = false, id = newId() } = {}) {
  if (tapped) {
    if (lastTap.line === line && performance.now() - lastTap.at < DOUBLE_TAP) id = lastTap.id;
    lastTap = { line, id, at: performance.now() };
  }
  queue = queue.then(() => deliver(line, id));
  return queue;
}

// crypto.randomUUID needs HTTPS, which a phone on the LAN does not have.
function newId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

async function deliver(line, id) {
  for (let attempt = 0; attempt < TRIES; attempt++) {
    try {
      const reply = await (await post("/api/commands", { line, id }, { signal: AbortSignal.timeout?.(8000) })).json();
      if (reply.ok) hush();
      else toast(reply.error, reply.can_overrule && ["Do it anyway", () => send(`force ${line}`)]);
      document.dispatchEvent(new CustomEvent("replied", { detail: reply }));
      return reply;
    } catch {
      toast("The table is not answering. Still trying…");
      await new Promise((resolve) => setTimeout(resolve, 1500));
    }
  }
  toast("That may not have reached the table.", ["Send it again", () => send(line, { id })]);
  return { ok: false };
}

export function toast(text, action) {
  const box = document.getElementById("toast");
  // An open dialog makes the rest of the page inert.
  (document.querySelector("dialog[open]") ?? document.body).append(box);
  box.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
  for (const [label, onclick] of [action, ["Dismiss", hush]].filter(Boolean)) {
    box.append(Object.assign(document.createElement("button"), { type: "button", textContent: label, onclick }));
  }
  box.hidden = false;
}

export function hush() {
  document.getElementById("toast").hidden = true;
}
