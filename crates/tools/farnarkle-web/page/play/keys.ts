// What each key does to a guess, and which keys are the board's.

import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { backspace, type Draft, type Edit, NO_PLACE, put, refuse, step } from "../board/draft";
import { focusCursor } from "../board/entry";
import type { Table } from "../board/table";
import { wasClicked } from "../pointer";
import { sentence } from "../words";

/** What people type between tiles. */
const GAPS = " ,-:;/";
const OTHERS: Record<string, Edit> = {
  Backspace: backspace,
  Delete: backspace,
  ArrowLeft: step(-1),
  ArrowRight: step(1),
};

/** Every character does something, even if that is only to be refused. */
export function editFor(key: string, { tiles }: Table): Edit | undefined {
  if ([...key].length > 1) return OTHERS[key];
  const tile = tiles.findIndex((it) => it.key === key.toLowerCase()) + 1;
  if (tile === 0) return GAPS.includes(key) ? (draft) => draft : refuse(`"${key}" is not a tile`);
  return (draft) => (draft.refusal || draft.isFull ? refuse(NO_PLACE) : put(tile))(draft);
}

/** What to show while a refused key holds up the typing. */
export const heldUp = ({ refusal }: Draft) =>
  refusal && `${sentence(refusal)} Press Backspace, and go on from what is shown.`;

export const isShortcut = (event: KeyboardEvent) => event.ctrlKey || event.metaKey || event.altKey;

/**
 * Takes the keys wherever the focus is, unless a field or a button has its own use for them. It also
 * takes the focus, if the button that brought this view has gone.
 */
export function useKeys(
  within: RefObject<HTMLElement | null>,
  onEnter: () => void,
  actionFor: (event: KeyboardEvent) => (() => void) | undefined,
) {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const target = event.target as Element;
      const isChosen = !wasClicked() || target.closest("[data-question]");
      const isPressing = isChosen && target.closest("a, button:not([data-place])");
      const isScrolling = event.key === " " && target === document.body;
      if (isScrolling || (isPressing && (event.key === "Enter" || event.key === " "))) return;
      const action = event.key === "Enter" ? onEnter : actionFor(event);
      if (!action || target.closest("input, dialog")) return;
      event.preventDefault();
      focusCursor(within.current);
      action();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
  useLayoutEffect(() => {
    if (document.activeElement === document.body && navigator.userActivation?.isActive)
      focusCursor(within.current);
  }, [within]);
}
