// Follows the table. Each event holds the whole picture, so one is enough to catch up.

import { request, token } from "./server.js";

const SILENCE = 12000; // more than two heartbeats
const RETRY = 1000;

export function follow(onPicture) {
  const banner = document.getElementById("behind");
  let source, watchdog;

  function say(text) {
    banner.textContent = text;
    banner.hidden = !text;
    document.body.classList.toggle("is-behind", Boolean(text));
  }

  function stop() {
    source?.close();
    clearTimeout(watchdog);
  }

  function heard() {
    clearTimeout(watchdog);
    watchdog = setTimeout(lost, SILENCE);
  }

  function revoked() {
    stop();
    say("This link no longer works: the DM has ended it, or has opened another campaign.");
  }

  function lost() {
    stop();
    say("Out of touch with the table, so this may be behind. Reconnecting…");
    watchdog = setTimeout(connect, RETRY);
    // A stream cannot tell a refusal from a dead network.
    request("/api/state").then(({ status }) => status === 401 && revoked(), () => {});
  }

  function connect() {
    stop();
    // A browser allows only six connections to one place, so hidden tabs let go of theirs.
    if (document.hidden) return;
    source = new EventSource(token ? `/live?token=${encodeURIComponent(token)}` : "/live");
    source.onmessage = ({ data }) => {
      heard();
      say("");
      onPicture(JSON.parse(data));
    };
    source.onerror = lost;
    source.addEventListener("heartbeat", heard);
    source.addEventListener("revoked", revoked);
    heard();
  }

  document.addEventListener("visibilitychange", () => {
    if (document.hidden) say("Catching up…");
    connect();
  });
  addEventListener("offline", lost);
  addEventListener("online", connect);
  connect();
}
