// Telling a screen reader what has just happened.

const MOST_KEPT = 5;

/** Each message is a new element, so the same words twice are read twice. */
export function say(message: string) {
  const log = document.getElementById("voice");
  log?.append(Object.assign(document.createElement("p"), { textContent: message }));
  if (log && log.children.length > MOST_KEPT) log.firstChild?.remove();
}

export const Voice = () => (
  <div id="voice" class="unseen" role="log" aria-live="polite" aria-label="Announcements" />
);
