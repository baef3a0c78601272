// The rows of a game: the secret, and the turns that have been played.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Row } from "../../generated/bindings";
import { keepFocus } from "../board/entry";
import { Guess, Marks, Peg, ScoreWords } from "../board/pegs";
import { useTable } from "../board/table";

/** Empty rows fill the board up to this many. A game may go on past them. */
const ROWS_DRAWN = 8;

export function Secret({ tiles }: { tiles?: number[] }) {
  const { board } = useTable();
  return (
    <div class="row secret">
      <span class="unseen">The secret is</span>
      <span />
      {tiles ? (
        <Guess tiles={tiles} />
      ) : (
        <span class="pegs" role="img" aria-label="hidden">
          {Array.from({ length: board.tiles }, (_, place) => (
            <span key={place} class="peg covered">
              ?
            </span>
          ))}
        </span>
      )}
      <span class="spacer">
        <Marks />
      </span>
    </div>
  );
}

export type Keeping = { kept: boolean[]; onToggle: (place: number) => void };

/** With `keeping`, each peg is a button that keeps it for the next guess. */
export function Turn({ number, row, keeping }: { number: number; row: Row; keeping?: Keeping }) {
  const { spell } = useTable();
  return (
    <li class="row played">
      <span class="number">
        <span class="unseen">Turn </span>
        {number}
      </span>
      {keeping ? (
        <fieldset class="pegs keepable" aria-label={spell(row.guess)}>
          {row.guess.map((tile, place) => (
            <button
              key={place}
              type="button"
              aria-pressed={keeping.kept[place]}
              aria-label={`Keep ${spell([tile])} in place ${place + 1}`}
              title="Keep this peg"
              onMouseDown={keepFocus}
              onClick={() => keeping.onToggle(place)}
            >
              <Peg tile={tile} />
            </button>
          ))}
        </fieldset>
      ) : (
        <Guess tiles={row.guess} />
      )}
      <Marks score={row} />
      <ScoreWords score={row} />
    </li>
  );
}

/** The turns so far, the guess that is being made, and some empty rows. */
export function RowsInPlay({
  rows,
  keeping,
  children,
}: {
  rows: Row[];
  keeping: Keeping;
  children: ComponentChildren;
}) {
  const [list, current] = [useRef<HTMLOListElement>(null), useRef<HTMLLIElement>(null)];
  // The guess stays in sight when a hint takes some room too, and the page itself stays still.
  useLayoutEffect(() => {
    const [all, row] = [list.current, current.current];
    if (!all || !row) return;
    const observer = new ResizeObserver(() => {
      all.scrollTop = row.offsetTop + row.offsetHeight + 4 - all.clientHeight;
    });
    observer.observe(all);
    return () => observer.disconnect();
  });
  return (
    <ol class="rows" ref={list}>
      {rows.map((row, i) => (
        <Turn
          key={i}
          number={i + 1}
          row={row}
          keeping={i === rows.length - 1 ? keeping : undefined}
        />
      ))}
      <li key="current" class="row current" ref={current}>
        <span class="number">
          <span class="unseen">Turn </span>
          {rows.length + 1}
        </span>
        {children}
        <Marks />
      </li>
      {Array.from({ length: ROWS_DRAWN - rows.length - 1 }, (_, i) => (
        <TurnToCome key={`empty ${i}`} number={rows.length + i + 2} />
      ))}
    </ol>
  );
}

function TurnToCome({ number }: { number: number }) {
  const { board } = useTable();
  return (
    <li class="row to-come" aria-hidden="true">
      <span class="number" data-number={number} />
      <Guess tiles={Array(board.tiles).fill(0)} />
      <Marks />
    </li>
  );
}
