// Buttons and forms that stand for commands.
//
//   <button data-run="next">                     runs that line
//   <form data-command="heal @3 {amount}">       fills in its fields; a submit button may have its own data-command
//   <input data-words>                           goes in as it is, not as one quoted word
//   <input data-option>                          is added as name=value, if it has been changed

import { send } from "./server.js";

// Anything but a number or dice is quoted, so that no name is taken for a keyword.
const oneWord = (text) => (/^[\dd+-]*$/.test(text) ? text : `"${text.replaceAll('"', '""')}"`);

function valueOf(field) {
  return field.disabled || (field.type === "checkbox" && !field.checked) ? "" : field.value.trim();
}

function asWords(field) {
  const value = valueOf(field);
  return "words" in field.dataset ? value : oneWord(value);
}

function isChanged(field) {
  return field.tagName === "SELECT" ? !field.selectedOptions[0]?.defaultSelected : field.value !== field.defaultValue;
}

function lineOf(form, template) {
  const options = [...form.querySelectorAll("[data-option]")]
    .map((field) => [field.name, (isChanged(field) && valueOf(field)) || field.dataset.blank])
    .filter(([, value]) => value)
    .map(([name, value]) => `${name}=${value.split(",").map((part) => oneWord(part.trim())).join(",")}`);
  // Quoted text in a template is somebody's name, and never a field.
  const filled = template.replace(/"[^"]*"|\{(\w+)\}/g, (all, name) => (name ? asWords(form.elements[name]) : all));
  return [filled, ...options].join(" ");
}

function done(element, reply) {
  if (!reply.ok) return;
  element.closest("details.menu, details.measure")?.removeAttribute("open");
  element.dispatchEvent(new CustomEvent("obeyed", { bubbles: true, detail: reply }));
}

addEventListener("click", async (event) => {
  for (const menu of document.querySelectorAll("details.menu[open]")) menu.open = menu.contains(event.target);
  const button = event.target.closest("[data-run]");
  if (button) done(button, await send(button.dataset.run, { tapped: event.detail > 0 }));
});

addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  const template = submitter?.dataset.command ?? form.dataset.command;
  if (!template) return;
  event.preventDefault();
  const reply = await send(lineOf(form, template), { tapped: true });
  if (reply.ok) form.reset();
  done(submitter?.isConnected ? submitter : form, reply);
});
