// Putting a guess together: its places, the tiles to choose from, and the keys for both.

import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { wasClicked } from "../pointer";
import { say } from "../voice";
import { sentence } from "../words";
import { backspace, type Draft, type Edit, put, select } from "./draft";
import { Peg } from "./pegs";
import { type Table, useTable } from "./table";

export type OnEdit = (edit: Edit) => void;

/** Tells a screen reader of any tile that has been put. */
export function sayTile(table: Table, before: Draft, after: Draft) {
  const place = after.tiles.findIndex((tile, place) => tile > 0 && tile !== before.tiles[place]);
  const whole = after.tiles.includes(0) ? "" : ` The guess is ${table.spell(after.tiles)}.`;
  if (place >= 0)
    say(`${table.spell(after.tiles.slice(place, place + 1))} in place ${place + 1}.${whole}`);
}

export const aloud =
  (table: Table, edit: Edit): Edit =>
  (draft) => {
    const next = edit(draft);
    sayTile(table, draft, next);
    return next;
  };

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
      // Arrows move among radio buttons, and the space bar chooses one.
      const isForRadio = event.key.startsWith("Arrow") || (event.key === " " && isChosen);
      const fields = isForRadio ? "input" : "input:not([type=radio])";
      if (!action || target.closest(`${fields}, textarea, dialog`)) return;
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

/** One stop for the Tab key. The focus follows the cursor, so that a screen reader does too. */
export function Places({ draft, onEdit }: { draft: Draft; onEdit: OnEdit }) {
  const [table, row] = [useTable(), useRef<HTMLFieldSetElement>(null)];
  useLayoutEffect(() => {
    if (row.current?.contains(document.activeElement)) focusCursor(row.current);
  });
  return (
    <fieldset class="pegs places" ref={row} aria-label="Your guess">
      {draft.tiles.map((tile, place) => (
        <button
          key={place}
          type="button"
          data-place={place}
          tabIndex={place === draft.cursor ? 0 : -1}
          aria-current={place === draft.cursor}
          aria-label={`Place ${place + 1}: ${table.spell([tile])}`}
          onClick={() => onEdit(select(place))}
        >
          <Peg key={tile} tile={tile} />
        </button>
      ))}
    </fieldset>
  );
}

export function focusCursor(within: ParentNode | null) {
  within?.querySelector<HTMLElement>(".places [aria-current=true]")?.focus({ preventScroll: true });
}

/** A click leaves the focus where it was, so that Enter still enters the guess. */
export const keepFocus = (event: MouseEvent) => event.preventDefault();

export function Palette({ onEdit }: { onEdit: OnEdit }) {
  const table = useTable();
  return (
    <fieldset class="palette" aria-label="Tiles">
      {table.tiles.map(({ name, label, key }, index) => (
        <button
          key={name}
          type="button"
          aria-label={name}
          aria-keyshortcuts={key}
          title={`${name} (key ${key.toUpperCase()})`}
          onMouseDown={keepFocus}
          onClick={() => onEdit(aloud(table, put(index + 1)))}
        >
          <Peg tile={index + 1} />
          {name !== label && <small>{name}</small>}
          {key !== label.toLowerCase() && <kbd>{key.toUpperCase()}</kbd>}
        </button>
      ))}
    </fieldset>
  );
}

export function DeleteButton({ onEdit }: { onEdit: OnEdit }) {
  return (
    <button
      type="button"
      class="button repeats"
      onMouseDown={keepFocus}
      onClick={() => onEdit(backspace)}
    >
      Delete
    </button>
  );
}

/** A `ref` that takes the focus when its element appears. */
export const focusOnce = (element: HTMLElement | null) => element?.focus();
