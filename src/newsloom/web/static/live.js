// Counts what has arrived since the page was drawn. Nothing on the page moves until it is asked to.

const MILLISECONDS = { visible: 750, hidden: 15000, lost: 5000, patience: 10000 };
const MOST = 99;

const live = document.querySelector(".live");
const link = live?.querySelector("a");
const unread = document.querySelector(".unread");
const title = document.title;
let timer;

function say(text) {
  if (link.textContent !== text) link.textContent = text;
  link.hidden = !text;
}

function show({ count, alerts }) {
  const number = count < MOST ? count : `${MOST}+`;
  say(count ? `${number} ${count === 1 ? live.dataset.one : live.dataset.many} · Show` : "");
  document.title = count ? `(${number}) ${title}` : title;
  unread.hidden = !alerts;
  unread.firstElementChild.textContent = Math.min(alerts, MOST);
}

async function poll() {
  let wait = MILLISECONDS[document.visibilityState];
  try {
    const response = await fetch(live.dataset.url, { signal: AbortSignal.timeout(MILLISECONDS.patience) });
    if (!response.ok) throw new Error(response.statusText);
    show(await response.json());
  } catch {
    // A quiet page must not pass for a quiet day.
    say("The desk is not answering · Reload");
    wait = MILLISECONDS.lost;
  }
  clearTimeout(timer);
  timer = setTimeout(poll, wait);
}

if (live) {
  timer = setTimeout(poll, MILLISECONDS.visible);
  document.addEventListener("visibilitychange", () => document.hidden || poll());
}
