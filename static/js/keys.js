// The keys. None acts while an IME is composing.
{
  const ITEMS = ".cards > li > a, .lines > li > a, td.title > a, .hits > li > a, .entries h2 a, .day > .status, .choices a, .notices a";

  const step = (by) => {
    const items = [...(document.querySelector("#panel:not([hidden]):focus-within") ?? document).querySelectorAll(ITEMS)];
    items[Math.max(0, items.indexOf(document.activeElement) + by)]?.focus();
  };

  const stepColumn = (by) => {
    const columns = [...document.querySelectorAll(".cards:has(li)")];
    columns[Math.max(0, columns.indexOf(document.activeElement.closest(".cards")) + by)]?.querySelector("a").focus();
  };

  // When a line goes with the focus in it, the line that takes its place has the focus.
  const lines = () => [...document.querySelectorAll("main .lines > li")];
  document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
    ctx.line = lines().findIndex((line) => line.contains(document.activeElement));
  });
  document.addEventListener("htmx:finally:swap", ({ detail: { ctx } }) => {
    if (!(ctx.line >= 0) || document.activeElement !== document.body) return;
    (lines()[ctx.line] ?? lines().at(-1))?.querySelector("a").focus({ preventScroll: true });
  });

  const focusOr = (selector, otherwise) => {
    const field = document.querySelector(selector);
    if (!field) return otherwise();
    tasuki.closePanel();
    field.focus();
  };

  const keys = {
    "/": () => focusOr("#search input", () => location.assign("/search")),
    c: () => focusOr("#quick-add [name=title]", () => tasuki.open("/tasks/new")),
    r: () => location.assign("/requests/new"),
    "?": () => tasuki.open("/help"),
    j: () => step(1),
    k: () => step(-1),
    l: () => stepColumn(1),
    h: () => stepColumn(-1),
  };

  document.addEventListener("keydown", (event) => {
    const field = event.target.closest("textarea, select, input:not([type=checkbox], [type=file])");
    if (tasuki.composing(event)) {
      // Safari would send the form, or close the dialog, on the key that ends a composition.
      if (!event.isComposing && (event.key === "Enter" || event.key === "Escape")) event.preventDefault();
    } else if (event.defaultPrevented || document.querySelector("dialog[open]")) {
      // The dialog has the keys.
    } else if (event.key === "Escape") {
      if (field) (field.closest("#panel") ?? document.body).focus();
      if (field) field.blur();
      else tasuki.closePanel();
    } else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      field?.form?.requestSubmit();
    } else if (!field && !event.ctrlKey && !event.metaKey && !event.altKey && tasuki.person && keys[event.key]) {
      event.preventDefault();
      keys[event.key]();
    }
  });
}
