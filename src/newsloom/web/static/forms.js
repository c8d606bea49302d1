// Marks change in place, and a file that is too large is refused before it is sent.

const MILLISECONDS_TO_READ = 6000;
const outcome = document.getElementById("outcome");

function complain(text) {
  outcome.textContent = text;
  setTimeout(() => outcome.replaceChildren(), MILLISECONDS_TO_READ);
}

async function mark(form, button) {
  // The buttons are named "action", which hides the form's property of that name.
  const response = await fetch(form.getAttribute("action"), {
    method: "POST",
    headers: { "X-Fragment": "true" },
    body: new URLSearchParams(new FormData(form, button)),
  });
  if (!response.ok) return complain((await response.json()).detail);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").forms[0];
  const focused = [...form.children].indexOf(document.activeElement);
  form.replaceWith(fresh);
  fresh.children[focused]?.focus();
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches(".marks")) return;
  event.preventDefault();
  mark(event.target, event.submitter).catch(() => complain("The desk is not answering."));
});

document.addEventListener("change", ({ target }) => {
  const { megabytes } = target.dataset;
  if (!megabytes) return;
  const isTooLarge = target.files[0]?.size > megabytes * 1e6;
  target.setCustomValidity(isTooLarge ? `This is over the limit of ${megabytes} MB.` : "");
});
