// Toasts go by themselves, unless they tell of a problem or hold something to copy.
{
  const toasts = document.getElementById("toasts");
  let timer;

  const expire = () => {
    clearTimeout(timer);
    timer = setTimeout(() => toasts.querySelector(".toast:not(.lasting, :hover, :focus-within)")?.remove(), 7_000);
  };
  expire();
  new MutationObserver(expire).observe(toasts, { childList: true });

  tasuki.on("click", "[data-dismiss]", (button) => {
    button.closest("dialog")?.close();
    button.closest(".toast")?.remove();
  });

  tasuki.toast = (text, kind = "") => {
    const toast = tasuki.element("div", { className: `toast ${kind}` });
    toast.append(tasuki.element("p", { textContent: text }));
    toasts.replaceChildren(toast);
  };

  // What was said of an earlier attempt no longer holds.
  document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
    const settled = ctx.response.status < 400 || ctx.response.status === 409;
    if (settled && (ctx.entry || ctx.sent !== undefined)) toasts.replaceChildren();
  });

  // A field with a place for its refusal shows that there too, and the first takes the focus.
  document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
    const places = [...ctx.request.form?.querySelectorAll("[data-refusal]") ?? []];
    for (const place of places) {
      place.textContent = toasts.querySelector(`[value="${CSS.escape(place.dataset.refusal)}"]`)?.textContent;
      place.hidden = !place.textContent;
    }
    const first = places.find((place) => !place.hidden)?.parentElement;
    first?.closest("details")?.setAttribute("open", "");
    first?.querySelector("input:not([type=hidden]), select, textarea")?.focus();
  });
}
