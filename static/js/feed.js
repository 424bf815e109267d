// Opening an article marks it as read, and teaches the ranking. Not every browser sends a link's ping, so we do.
for (const type of ["click", "auxclick"]) {
  tasuki.on(type, 'a[ping^="/"]', (link, { button }) => {
    if (button > 1) return;
    fetch(link.ping, { method: "POST", headers: { "HX-Request": true }, keepalive: true }).catch(() => {});
    link.ping = "";
    link.closest("[data-article]")?.setAttribute("data-read", "");
  });
}

tasuki.onAnswer((form, status) => {
  if (form.elements.line && status < 400) tasuki.closePanel(); // an article was shared
  if (form.id !== "mark-read" || status >= 400) return;
  for (const entry of document.querySelectorAll("[data-article]")) entry.setAttribute("data-read", "");
});
