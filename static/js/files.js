// Attaches files that are chosen in a form[data-attach], dropped on its task or pasted into it.
{
  const TASK = "[data-task]:has([data-attach])";
  tasuki.carriesFiles = (event) => event.dataTransfer.types.includes("Files");

  const attach = (task, files, event) => {
    if (files.length === 0) return;
    event.preventDefault();
    // All who see a task get its files, so none is taken as if it were part of an internal note.
    const noting = task.querySelector("[data-no-files]:checked");
    if (noting) return tasuki.toast(noting.dataset.noFiles, "problem");
    tasuki.attach(task.querySelector("[data-attach]"), files);
  };

  tasuki.on("change", "form[data-attach]", (form, { target }) => {
    tasuki.attach(form, target.files);
    form.reset();
  });

  // In any other form, a file waits for the form to be sent.
  tasuki.warnOnLeaving(() => [...document.querySelectorAll("[type=file]")].some(({ files }) => files.length > 0));
  const askedAbout = new WeakMap(); // the form that each confirmation sends again
  tasuki.onAnswer((form, status) => {
    if (status >= 400) return;
    for (const sent of [form, askedAbout.get(form)]) {
      for (const field of sent?.querySelectorAll("[type=file]") ?? []) field.value = "";
    }
  });

  // A question about a form sends the form's files again with its answer.
  document.addEventListener("htmx:after:swap", ({ detail: { ctx: { request: { form } } } }) => {
    if (!form) return;
    for (const field of document.querySelectorAll("[data-again]:not([hidden]) input")) {
      const transfer = new DataTransfer();
      for (const file of form.elements[field.name]?.files ?? []) transfer.items.add(file);
      field.files = transfer.files;
      field.parentElement.hidden = field.files.length > 0;
      askedAbout.set(field.form, form);
    }
  });

  tasuki.on("dragover", TASK, (task, event) => {
    if (!tasuki.carriesFiles(event)) return;
    event.preventDefault();
    task.classList.add("dropping");
  });
  tasuki.on("dragleave", TASK, (task) => task.classList.remove("dropping"));
  tasuki.on("drop", TASK, (task, event) => {
    task.classList.remove("dropping");
    if (!event.target.matches(".question [type=file]")) attach(task, event.dataTransfer.files, event);
  });

  // Cells copied from a spreadsheet come with a picture of themselves, but the text is what is meant.
  tasuki.pastedFiles = ({ clipboardData: { types, files }, target }) =>
    (types.includes("text/plain") && target.matches("input, textarea") ? [] : files);

  document.addEventListener("paste", (event) => {
    const task = document.querySelector(TASK);
    if (task) attach(task, tasuki.pastedFiles(event), event);
  });
}
