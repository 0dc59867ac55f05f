// What is wrong with a page at phone size: sideways scrolling, small or unlabelled controls, and faint text.
() => {
  const faults = document.documentElement.scrollWidth > 360 ? ["scrolls sideways"] : [];
  const shown = [...document.querySelectorAll("body *")].filter((it) => it.checkVisibility() && !it.closest(".unseen"));
  const say = (fault, it) => faults.push(`${fault}: ${it.outerHTML.slice(0, 90)}`);

  for (const it of shown.filter((it) => it.matches("button:not(.link), .button, input, select, textarea, summary, nav a"))) {
    const { width, height } = (it.matches("[type=checkbox], [type=radio]") ? it.closest("label") : it).getBoundingClientRect();
    if (Math.min(width, height) < 43.5) say("small", it);
    if (!(it.labels?.length || it.ariaLabel || it.textContent.trim())) say("no label", it);
  }

  const channels = (colour) => colour.match(/[\d.]+/g).map(Number);
  const luminance = (colour) => {
    const [r, g, b] = channels(colour).map((v) => (v /= 255) <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (it) => {
    const colour = getComputedStyle(it).backgroundColor;
    return channels(colour)[3] === 0 ? behind(it.parentElement) : colour;
  };
  for (const it of shown) {
    if (it.closest(":disabled") || ![...it.childNodes].some((node) => node.nodeValue?.trim())) continue;
    const ratio = luminance(getComputedStyle(it).color) / luminance(behind(it));
    if (Math.max(ratio, 1 / ratio) < 4.5) say("faint", it);
  }
  return faults;
}
