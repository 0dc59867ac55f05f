// Not a module: it must run before the first paint.
{
  const root = document.documentElement;
  const usual = matchMedia("(prefers-color-scheme: light)").matches ? "light" : "dark";
  root.dataset.theme = localStorage.getItem("theme") ?? usual;
  addEventListener("click", ({ target }) => {
    if (!target.closest("[data-theme-switch]")) return;
    root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
    localStorage.setItem("theme", root.dataset.theme);
  });
}
