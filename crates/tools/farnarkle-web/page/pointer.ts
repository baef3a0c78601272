// Guarding against two accidents of a mouse or a finger: a double tap, and Enter pressing the last
// button that was clicked.

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 30;

let isPointing = false;

/**
 * Whether the focus was last moved by a click, and not by the Tab key. A button that has the focus
 * only because it was clicked is not what Enter is meant for.
 */
export const wasClicked = () => isPointing;

export function watchThePointer() {
  const early = { capture: true };
  let last: MouseEvent | undefined;
  const onKey = ({ key }: KeyboardEvent) => {
    last = undefined;
    if (key === "Tab") isPointing = false;
  };
  const onPoint = () => {
    isPointing = true;
  };
  // The second half of a double tap would press the button again, or whichever has taken its place.
  const onClick = (event: MouseEvent) => {
    const isSecond = event.detail > 1 || (last !== undefined && isSecondTap(last, event));
    last = event;
    if (!isSecond || !(event.target as Element).closest(".button:not(.repeats)")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("keydown", onKey, early);
  addEventListener("pointerdown", onPoint, early);
  addEventListener("click", onClick, early);
}

/** Not every phone counts its taps. */
const isSecondTap = (first: MouseEvent, second: MouseEvent) =>
  (second as PointerEvent).pointerType === "touch" &&
  second.timeStamp - first.timeStamp < DOUBLE_TAP_MS &&
  Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < DOUBLE_TAP_PIXELS;
