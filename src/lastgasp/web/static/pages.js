// The DM's other pages.
//
//   <form data-post="/path">      sends its fields as JSON
//   <form data-upload="/path">    sends its file as the body
//   <form data-filter="id">       reloads that part of the page as it is typed in
//   <a data-swap="id">            loads only that part of where it leads
//
// An answer can say where to go next, or bring HTML to put in the form's place.

import "./controls.js";
import { parse } from "./morph.js";
import { NOT_ANSWERING, hush, newestOnly, post, request, send, toast } from "./server.js";

/** The server's answer, or null once the DM has been told why there is none. */
export async function answerTo(sending, about = "") {
  const answer = await sending.then((response) => response.json()).catch(() => ({ error: NOT_ANSWERING }));
  if (!answer.error) return answer;
  toast(about + answer.error);
  return null;
}

/** Sends a form, and resolves to whether it was accepted. */
export async function submit(form, submitter) {
  const { dataset } = form;
  const fields = Object.fromEntries(new FormData(form, submitter));
  const answer = await answerTo(
    dataset.upload
      ? request(`${dataset.upload}?name=${encodeURIComponent(fields.name)}`, { method: "POST", body: fields.file })
      : post(dataset.post, dataset.as ? { [dataset.as]: fields } : fields),
  );
  if (!answer) return false;
  hush();
  if (answer.html) form.replaceWith(parse(answer.html));
  else if (answer.go) location.assign(answer.go);
  else location.reload();
  dispatchEvent(new Event("accepted"));
  return true;
}

addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  const { dataset } = form;
  if (!dataset.post && !dataset.upload) return;
  event.preventDefault();
  if (!dataset.confirm || confirm(dataset.confirm)) submit(form, submitter);
});

addEventListener("obeyed", ({ target, detail }) => {
  if ("tell" in target.dataset) toast(detail.log[0], ["Go to the table", () => location.assign("/")]);
  else if (target.dataset.run) load(location.href, "main");
  // A change of rules can kill, and that must not pass unseen.
  if (target.dataset.run?.startsWith("rules") && detail.log.length > 1) {
    const more = detail.log.length > 4 ? ` And ${detail.log.length - 4} more.` : "";
    toast(detail.log.slice(1, 4).join(" ") + more, ["Undo", () => send("undo").then(() => load(location.href, "main"))]);
  }
});

const fetchPage = newestOnly(async (address) => parse(await (await request(address)).text()));

export async function load(address, selector) {
  const fresh = (await fetchPage(address))?.querySelector(selector);
  if (!fresh) return;
  const buttons = () => [...document.querySelectorAll(`${selector} button`)];
  const focused = buttons().indexOf(document.activeElement);
  document.querySelector(selector).replaceWith(fresh);
  buttons()[focused]?.focus();
  history.replaceState(null, "", address);
}

addEventListener("input", ({ target: { form } }) => {
  hush();
  if (form?.dataset.filter) load(`${form.action}?${new URLSearchParams(new FormData(form))}`, `#${form.dataset.filter}`);
});

addEventListener("click", async (event) => {
  if (event.target.closest("[data-print]")) print();
  const link = event.target.closest("a[data-swap]");
  if (!link) return;
  event.preventDefault();
  link.parentElement.querySelector("[aria-current]")?.removeAttribute("aria-current");
  link.setAttribute("aria-current", "true");
  await load(link.href, `#${link.dataset.swap}`);
  document.getElementById(link.dataset.swap).scrollIntoView({ block: "nearest" });
});
