// Opening an article marks it as read.
for (const type of ["click", "auxclick"]) {
  tasuki.on(type, '[data-article] a[target="_blank"]', (link) => {
    const entry = link.closest("[data-article]");
    if (!tasuki.person || entry.hasAttribute("data-read")) return;
    entry.setAttribute("data-read", "");
    htmx.ajax("POST", "/articles/read", { swap: "none", values: { articles: entry.dataset.article } });
  });
}

tasuki.onAnswer((form, status) => {
  if (form.elements.line && status < 400) tasuki.closePanel(); // an article was shared
  if (form.id !== "mark-read" || status >= 400) return;
  for (const entry of document.querySelectorAll("[data-article]")) entry.setAttribute("data-read", "");
});
