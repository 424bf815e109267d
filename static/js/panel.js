// Opens a task in the side panel, under the task's own address.
{
  const panel = document.querySelector("main .task") ? null : document.getElementById("panel");
  // A list that would come out differently next time names the address at which Back and a reload find it as it is.
  const lasting = document.querySelector("link[rel=canonical]");
  if (lasting) history.replaceState(null, "", lasting.href);
  const here = () => location.pathname + location.search;
  let page = here(); // the address of the page behind the panel
  let opening; // stands for the latest opening, until the panel is closed
  let opener;

  const show = async () => {
    const mine = (opening = Symbol()), former = panel.firstElementChild;
    await tasuki.load(panel, here());
    if (opening !== mine) return;
    if (panel.firstElementChild === former) { // refused, and a toast says why
      history.replaceState({ page }, "", page);
      return hide();
    }
    document.querySelector(".toast:not(.lasting)")?.remove(); // it spoke of the page behind, and would cover the task
    panel.hidden = false;
    panel.scrollTop = 0;
    (panel.querySelector("[autofocus]") ?? panel).focus();
  };

  const hide = () => {
    if (!opening) return;
    opening = undefined;
    htmx.trigger(panel, "htmx:abort");
    panel.hidden = true;
    panel.replaceChildren();
    if (document.activeElement === document.body || document.activeElement === panel) opener?.focus();
  };

  tasuki.open = (address) => {
    if (!panel) return location.assign(address);
    if (!panel.contains(document.activeElement)) opener = document.activeElement;
    if (address !== here()) history.pushState({ page, panel: true }, "", address);
    show();
  };

  tasuki.closePanel = () => {
    if (opening) history.pushState({ page }, "", page);
    hide();
  };

  // Changes the address of whatever is in front, without a step in the history.
  tasuki.replaceAddress = (address) => {
    if (!opening) page = address;
    history.replaceState({ page, panel: !!opening }, "", address);
  };

  addEventListener("popstate", ({ state }) => {
    if ((state?.page ?? here()) !== page) location.reload();
    else if (state?.panel) show();
    else hide();
  });

  tasuki.on("click", 'a[href^="/tasks/"], a[href^="/articles/"], [data-close]', (link, event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.defaultPrevented || !panel) return;
    event.preventDefault();
    if (link.matches("[data-close]")) tasuki.closePanel();
    else tasuki.open(link.getAttribute("href"));
  });

  // A saved edit turns back into its task, and the address follows.
  document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
    const address = document.querySelector(".task[data-src]")?.dataset.src;
    if (address && ctx.request.method === "POST" && location.pathname.startsWith(`${address}/`)) tasuki.replaceAddress(address);
  });
}
