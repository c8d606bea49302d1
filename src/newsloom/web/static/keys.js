// Single-key shortcuts. An element names its key in data-key.

function step(by) {
  const stories = [...document.querySelectorAll("article.story")];
  const current = stories.findIndex((story) => story.contains(document.activeElement));
  const firstInView = stories.find((story) => story.getBoundingClientRect().top >= 0);
  const next = current < 0 ? firstInView : stories[current + by];
  next?.querySelector("h2 a").focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest" });
}

// The control of the story in focus, or else the one that the page has outside its list.
function controlFor(key) {
  const story = document.activeElement.closest("article.story");
  return [...document.querySelectorAll("[data-key]:not([hidden])")].find(
    (control) => control.dataset.key === key && [null, story].includes(control.closest("article.story")),
  );
}

function press(event) {
  const isTyping = event.target.closest("input:not([type=checkbox]), textarea, select");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const control = controlFor(event.key);
  if (event.key === "j" || event.key === "k") step(event.key === "j" ? 1 : -1);
  else if (control?.matches("input")) control.focus();
  else if (control && !event.repeat) control.click();
  else return;
  event.preventDefault();
}

if (document.documentElement.dataset.keys === "on") document.addEventListener("keydown", press);
