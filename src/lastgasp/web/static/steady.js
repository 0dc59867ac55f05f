// A click goes only to a control that its user has had time to see.
//
// The spot under the pointer is covered for a moment after a click, and whenever the page puts another control there.
// Clicks anywhere else count at once, and so does every click on a control that is marked data-repeats.

import { element, topmost } from "./elements.js";

const TIME_TO_SEE = 450;
const LONGEST_PRESS = 1000;
const CONTROLS = "button, summary, a[href], label.check, [type=checkbox]";

const lid = element("div", "", { className: "lid" });
let spot = null; // where the mouse is, or where a finger last was
let beneath = null;
let lifting;

function controlAtTheSpot() {
  const found = spot && document.elementsFromPoint(spot.x, spot.y).find((it) => it !== lid);
  return found?.closest(CONTROLS) ?? null;
}

function cover() {
  lid.classList.toggle("finger", spot.finger);
  Object.assign(lid.style, { left: `${spot.x}px`, top: `${spot.y}px` });
  topmost().append(lid);
  clearTimeout(lifting);
  lifting = setTimeout(lift, TIME_TO_SEE);
}

const lift = () => lid.remove();
const look = () => (beneath = controlAtTheSpot());

function follow({ clientX: x, clientY: y, pointerType, target }) {
  if (target === lid) return;
  lift();
  spot = { x, y, finger: pointerType !== "mouse" };
  look();
}

new MutationObserver(() => {
  if (beneath !== look() && beneath) cover();
}).observe(document.body, { subtree: true, childList: true, attributeFilter: ["open", "hidden", "class"] });

addEventListener("pointermove", follow, true);
addEventListener("pointerdown", follow, true);
addEventListener("scroll", look, true);
lid.addEventListener("wheel", lift, { passive: true });
lid.addEventListener("mousedown", (event) => event.preventDefault()); // or it would take the focus

let press = Promise.resolve();
let release = () => {};

/** Resolves once no press is under way. Drawing in the middle of one would lose its click. */
export const betweenPresses = () => press;

addEventListener(
  "pointerdown",
  () => {
    press = new Promise((over) => {
      release = over;
      setTimeout(over, LONGEST_PRESS);
    });
  },
  true,
);
// These come before the next, which keeps a click on the lid from all later listeners.
for (const end of ["click", "pointercancel"]) addEventListener(end, () => setTimeout(release), true);

addEventListener(
  "click",
  (event) => {
    if (event.target === lid) return event.stopImmediatePropagation();
    const control = event.detail && spot && event.target.closest(CONTROLS);
    if (!control || "repeats" in control.dataset) return;
    cover();
    sessionStorage.setItem("last click", JSON.stringify({ ...spot, at: Date.now() }));
  },
  true,
);

// The first click of two may have led to this page.
const lastClick = JSON.parse(sessionStorage.getItem("last click"));
if (lastClick && Date.now() - lastClick.at < TIME_TO_SEE) {
  spot = lastClick;
  cover();
}

// A key that is held down is one press.
addEventListener(
  "keydown",
  (event) => {
    const typing = event.key !== "Enter" && event.target.matches("input, select, textarea");
    if (!event.repeat || typing || !/^(.|Enter)$/.test(event.key) || event.target.matches("textarea")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  true,
);
