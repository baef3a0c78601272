// Putting a guess together: its places, and the tiles to choose from.

import { useLayoutEffect, useRef } from "preact/hooks";
import { say } from "../voice";
import { backspace, type Draft, type Edit, put, select } from "./draft";
import { Peg } from "./pegs";
import { type Table, useTable } from "./table";

export type OnEdit = (edit: Edit) => void;

/** The same edit, which also tells a screen reader of any tile that it puts. */
export const aloud =
  (table: Table, edit: Edit): Edit =>
  (before) => {
    const after = edit(before);
    const place = after.tiles.findIndex((tile, place) => tile > 0 && tile !== before.tiles[place]);
    const whole = after.tiles.includes(0) ? "" : ` The guess is ${table.spell(after.tiles)}.`;
    if (place >= 0)
      say(`${table.spell(after.tiles.slice(place, place + 1))} in place ${place + 1}.${whole}`);
    return after;
  };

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

/** `hasKeys` says that one key puts each tile. */
export function Palette({ onEdit, hasKeys }: { onEdit: OnEdit; hasKeys?: boolean }) {
  const table = useTable();
  return (
    <fieldset class="palette" aria-label="Tiles">
      {table.tiles.map(({ name, label, key }, index) => (
        <button
          key={name}
          type="button"
          aria-label={name}
          aria-keyshortcuts={hasKeys ? key : undefined}
          title={hasKeys ? `${name} (key ${key.toUpperCase()})` : name}
          onMouseDown={keepFocus}
          onClick={() => onEdit(aloud(table, put(index + 1)))}
        >
          <Peg tile={index + 1} />
          {name !== label && <small>{name}</small>}
          {hasKeys && key !== label.toLowerCase() && <kbd>{key.toUpperCase()}</kbd>}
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

/** Brings a heading to the top of the screen, with the focus. */
export function jumpTo(id: string) {
  document.getElementById(id)?.focus({ preventScroll: true });
  document.getElementById(id)?.closest("section")?.scrollIntoView();
}
