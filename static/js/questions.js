// A question that depends on a choice is there only while that choice is made. What was typed in it is kept, unsent.
{
  const SENT = ":enabled:is(select, [type=hidden], :checked)";
  const follow = () => {
    for (const question of document.querySelectorAll("form [data-when]")) {
      const { when, is } = question.dataset, { form } = question;
      if (!form.elements[when]) continue; // the choice is not this form's to make
      // FormData would have the page styled anew for each question.
      const isMade = (field) => field.name === when && field.value === is && field.matches(SENT);
      question.hidden = question.disabled = ![...form.elements].some(isMade);
    }
  };
  document.addEventListener("htmx:after:swap", follow); // before what was swapped in is painted
  for (const type of ["input", "tasuki:discarded", "htmx:after:swap"]) {
    document.addEventListener(type, () => setTimeout(follow));
  }
  document.addEventListener("DOMContentLoaded", follow); // at once, for sketch.js reads the form next
}
