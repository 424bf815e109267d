// The foot of a task: its menu closes when it is done with, and a comment that was sent comes into view.
{
  const openMenu = () => document.querySelector(".other-steps[open]");
  const close = (menu) => {
    if (menu?.contains(document.activeElement)) menu.firstElementChild.focus();
    menu?.removeAttribute("open");
  };

  tasuki.onAnswer((form, status) => form.matches(status < 400 ? ".reply form" : "[data-steps]") && close(openMenu()));
  document.addEventListener("pointerdown", ({ target }) => target.closest(".other-steps") || close(openMenu()));
  tasuki.on("focusin", "input, select, textarea", (field) => field.closest(".other-steps") || close(openMenu()));
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || tasuki.composing(event) || !openMenu()) return;
    event.preventDefault();
    close(openMenu());
  }, true);

  // The browser would only say that some field is empty.
  tasuki.on("click", "[data-reason]", (button, event) => {
    const { text } = button.form.elements;
    if (text.value) return;
    event.preventDefault();
    text.focus();
    tasuki.toast(button.dataset.reason);
  });

  document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
    if (!ctx.entry || ctx.response.status >= 400) return;
    const task = document.getElementById(ctx.entry.outbox)?.closest(".reply")?.parentElement;
    task?.querySelector(".conversation > ol > :last-child").scrollIntoView({ block: "nearest" });
  });
}
