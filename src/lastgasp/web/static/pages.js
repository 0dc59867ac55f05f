// The DM's other pages.
//
//   <form data-post="/path">      sends its fields as JSON
//   <form data-upload="/path">    sends a file, or its text, as the body
//   <form data-filter="id">       reloads that part of the page as it is typed in
//   <a data-swap="id">            loads only that part of where it leads
//
// An answer can say where to go next, or bring HTML for the form's data-into.

import "./controls.js";
import { parse } from "./morph.js";
import { hush, newestOnly, post, request, toast } from "./server.js";

async function obey(form, sending) {
  const answer = await sending.then((response) => response.json()).catch(() => null);
  if (!answer) return toast("The table is not answering. Is Last Gasp still running?");
  if (answer.error || answer.detail) return toast(answer.error ?? "That form could not be read. Reload the page.");
  hush();
  if (answer.html) document.getElementById(form.dataset.into).replaceWith(parse(answer.html));
  else if (answer.go) location.assign(answer.go);
  else location.reload();
}

function upload(form, body) {
  const name = form.elements.name ? `?name=${encodeURIComponent(form.elements.name.value)}` : "";
  return obey(form, request(form.dataset.upload + name, { method: "POST", body }));
}

addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  const { dataset } = form;
  if (!dataset.post && !dataset.upload) return;
  event.preventDefault();
  if (dataset.confirm && !confirm(dataset.confirm)) return;
  if (dataset.upload) return upload(form, form.elements.text?.value || (form.elements.file.files[0] ?? ""));
  const fields = Object.fromEntries(new FormData(form, submitter));
  obey(form, post(dataset.post, dataset.as ? { [dataset.as]: fields } : fields));
});

addEventListener("obeyed", ({ target, detail }) => {
  if ("tell" in target.dataset) toast(detail.log[0], ["Go to the table", () => location.assign("/")]);
  else if (target.dataset.run) load(location.href, "main");
});

const fetchPage = newestOnly(async (address) => parse(await (await request(address)).text()));

async function load(address, selector) {
  const fresh = (await fetchPage(address))?.querySelector(selector);
  if (!fresh) return;
  const buttons = () => [...document.querySelectorAll(`${selector} button`)];
  const focused = buttons().indexOf(document.activeElement);
  document.querySelector(selector).replaceWith(fresh);
  buttons()[focused]?.focus();
  history.replaceState(null, "", address);
}

addEventListener("input", ({ target: { form } }) => {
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

const importing = document.getElementById("import");
if (importing) {
  importing.elements.file.addEventListener("change", ({ target }) => upload(importing, target.files[0]));
  addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    upload(importing, event.dataTransfer.files[0]);
  });
}
