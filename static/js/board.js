// Moves cards. A drag, the arrow keys and a card's menu all fill in and send the same form.
{
  const board = document.querySelector("#board[data-drag]");
  const dialog = document.getElementById("move"), form = dialog?.querySelector("form");
  const statusOf = (element) => element.closest("[data-status]").dataset.status;
  const lists = () => [...board.querySelectorAll('section:not([data-status="draft"]) .cards')];
  const listOf = (status) => document.getElementById(`cards-${status}`);
  let chosen; // the dialog's card, and the promise of its version as it was when the dialog opened
  let lifted; // where the card that is being dragged came from
  let dragging = false, moves = Promise.resolve(), pending = 0, accepted;

  const placeOf = (card) => ({ list: card.parentElement, after: card.previousElementSibling });
  const place = (card, { list, after }) => (after?.parentElement === list ? after.after(card) : list.prepend(card));

  const hold = () => tasuki.hold(dragging || pending > 0);

  const offerPlaces = (card, status) => {
    const others = [...listOf(status).children].filter((other) => other !== card);
    form.elements.status.value = status;
    form.elements.after.replaceChildren(new Option(dialog.dataset.top, ""),
      ...others.map((other) => new Option(other.querySelector("a").textContent, other.dataset.task)));
  };

  // The card is already where it was put, and goes back unless the server takes the move.
  // Moves go one at a time, so each has the version that the last one made.
  const send = (card, from, seen = {}) => {
    const status = statusOf(card), after = seen.after ?? card.previousElementSibling?.dataset.task ?? "";
    pending++;
    hold();
    moves = moves.then(async () => {
      const values = { status, after, version: (await seen.version) ?? card.dataset.version };
      accepted = false;
      await htmx.ajax("POST", `/tasks/${card.dataset.task}/move`, { source: form, values });
      if (!accepted && from.list) place(card, from);
      if (!accepted && !from.list) card.remove(); // it had left the board while the dialog was open
      pending--;
      tasuki.refresh([board]);
      hold();
    });
  };
  tasuki.onAnswer((answered, status) => {
    if (answered === form) accepted = status < 400;
  });

  const put = (card, list, after, seen) => {
    const from = placeOf(card);
    place(card, { list, after });
    card.querySelector("a").focus();
    send(card, from, seen);
  };

  const enableDragging = () => {
    for (const list of lists().filter((list) => !Sortable.get(list))) {
      Sortable.create(list, {
        group: "cards", filter: ".grip", preventOnFilter: false, sort: statusOf(list) !== "done",
        forceFallback: true, fallbackTolerance: 4, delay: 200, delayOnTouchOnly: true, touchStartThreshold: 6,
        animation: matchMedia("(prefers-reduced-motion)").matches ? 0 : 120,
        onChoose({ item }) {
          lifted = placeOf(item);
          dragging = true;
          hold();
        },
        onUnchoose: () => setTimeout(() => hold((dragging = false))),
        onEnd({ item, from, to, oldIndex, newIndex, originalEvent }) {
          if (originalEvent?.type.endsWith("cancel")) place(item, lifted);
          else if (from !== to || oldIndex !== newIndex) send(item, lifted);
        },
      });
    }
  };

  if (board) {
    enableDragging();

    // Esc ends a drag as a phone does when a call comes in: the card goes back.
    document.addEventListener("keydown", ({ key }) => {
      if (dragging && key === "Escape") tasuki.tell(document, "pointercancel", "touchcancel");
    });

    tasuki.on("click", ".grip", (grip) => {
      const card = grip.closest("[data-task]");
      chosen = { card, version: moves.then(() => card.dataset.version) };
      dialog.querySelector("h2").textContent = card.querySelector("a").textContent;
      offerPlaces(card, statusOf(card));
      dialog.showModal();
    });
    form.elements.status.addEventListener("change", (event) => offerPlaces(chosen.card, event.target.value));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      dialog.close();
      const { status, after } = form.elements, list = listOf(status.value);
      const seen = { version: chosen.version, after: after.value };
      put(chosen.card, list, list.querySelector(`[data-task="${after.value}"]`), seen);
    });

    tasuki.on("keydown", 'section:not([data-status="draft"]) .cards > li', (card, event) => {
      if (!event.shiftKey || tasuki.composing(event)) return;
      const list = card.parentElement, above = card.previousElementSibling, below = card.nextElementSibling;
      const beside = lists()[lists().indexOf(list) + ({ ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? NaN)];
      if (beside) put(card, beside);
      else if (event.key === "ArrowUp" && above) put(card, list, above.previousElementSibling);
      else if (event.key === "ArrowDown" && below) put(card, list, below);
      else return;
      event.preventDefault();
    });
  }

  tasuki.on("click", "[data-grow]", (link, event) => {
    event.preventDefault();
    const region = link.closest("[data-src]");
    region.dataset.src = link.getAttribute("href");
    tasuki.refresh([region]);
  });
}
