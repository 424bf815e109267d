// Searches as you type, and warns of similar requests as a title is typed.
{
  let found;

  const find = (field) => {
    const address = new URL(location.href);
    if (address.pathname !== field.form.getAttribute("action") || (address.searchParams.get("q") ?? "") === field.value) return;
    address.searchParams.set("q", field.value);
    address.searchParams.delete("page");
    tasuki.replaceAddress(address.pathname + address.search);
    found = tasuki.load(document.getElementById("results"), address.href, { select: "#results > *" });
  };

  document.querySelectorAll("#search [name=q]").forEach(find); // what was typed before this script ran
  tasuki.onTyped("#search input", find);
  tasuki.on("focusin", "#search input", () => tasuki.closePanel());
  tasuki.on("submit", "#search", async (form, event) => {
    event.preventDefault();
    find(form.elements.q);
    await found;
    (document.querySelector("[data-form]") ?? document.querySelector("#results li a"))?.focus();
  });

  tasuki.onTyped("form:has(#similar) [name=title]", (field) => {
    const similar = document.getElementById("similar");
    tasuki.load(similar, `${similar.dataset.similar}&title=${encodeURIComponent(field.value)}`);
  });
}
