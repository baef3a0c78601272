// Dragging any peg to a place of the guess, from one place to another, or off the guess.

import { clear, put, swap } from "./draft";
import type { OnEdit } from "./entry";

/** A pointer that moves less than this is clicking. */
const LEAST_PIXELS = 8;

function placeOf(element: Element | null): number | undefined {
  const place = element?.closest<HTMLElement>("[data-place]")?.dataset.place;
  return place === undefined ? undefined : Number(place);
}

export function startDrag(down: PointerEvent, onEdit: OnEdit) {
  const peg = (down.target as Element).closest<HTMLElement>("[data-tile]");
  if (!peg || down.button !== 0 || !down.isPrimary) return;
  const [ghost, from, control] = [
    peg.cloneNode(true) as HTMLElement,
    placeOf(peg),
    new AbortController(),
  ];
  ghost.classList.add("dragged");
  ghost.style.setProperty("--peg", `${peg.offsetWidth}px`);

  const move = ({ clientX, clientY }: PointerEvent) => {
    if (Math.hypot(clientX - down.clientX, clientY - down.clientY) >= LEAST_PIXELS)
      document.body.append(ghost);
    Object.assign(ghost.style, { left: `${clientX}px`, top: `${clientY}px` });
  };
  const end = () => {
    ghost.remove();
    control.abort();
  };
  const drop = ({ clientX, clientY }: PointerEvent) => {
    const [wasDragged, to] = [
      ghost.isConnected,
      placeOf(document.elementFromPoint(clientX, clientY)),
    ];
    end();
    if (!wasDragged) return;
    if (from !== undefined) onEdit(to === undefined ? clear(from) : swap(from, to));
    else if (to !== undefined) onEdit(put(Number(peg.dataset.tile), to));
  };
  addEventListener("pointermove", move, { signal: control.signal });
  addEventListener("pointerup", drop, { signal: control.signal });
  addEventListener("pointercancel", end, { signal: control.signal });
}
