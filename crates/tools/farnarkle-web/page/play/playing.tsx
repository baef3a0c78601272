// The board while a game is on.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Judged, Row } from "../../generated/bindings";
import { draftOf } from "../board/draft";
import { startDrag } from "../board/drag";
import {
  DeleteButton,
  editFor,
  focusCursor,
  focusOnce,
  keepFocus,
  type OnEdit,
  Palette,
  Places,
} from "../board/entry";
import { Marks, useShape } from "../board/pegs";
import { useTable } from "../board/table";
import type { Saved } from "../storage";
import { say } from "../voice";
import { capital, messageOf } from "../words";
import { enter, type Game, isOver, toggleKept, undo } from "./game";
import { Hint } from "./hint";
import { Secret, Turn, TurnToCome } from "./rows";
import { NewGame } from "./share";

/** Empty rows fill the board up to this many. A game may go on past them. */
const ROWS_DRAWN = 8;

type Props = { game: Game; rows: Row[]; change: Saved<Game, Judged>["change"] };
type Strip = { kind: "hint" | "giving up"; turns: number } | { kind: "error"; text: string };

export function Playing({ game, rows, change }: Props) {
  const [table, card] = [useTable(), useRef<HTMLElement>(null)];
  const [strip, setStrip] = useState<Strip>();

  /** Gives the game after the move, unless the move is refused. */
  const move = (edit: (game: Game) => Game) =>
    change((game, judged) => (isOver(game, judged) ? game : edit(game))).then(
      (now) => {
        setStrip((old) =>
          old?.kind === "hint" && old.turns === now.view.rows.length ? old : undefined,
        );
        return now;
      },
      (error) => setStrip({ kind: "error", text: `${capital(messageOf(error))}.` }),
    );
  const onEdit: OnEdit = (edit) => move((game) => ({ ...game, draft: edit(game.draft) }));
  const guess = async () => {
    const played = (await move(enter))?.view.rows ?? [];
    const last = played.at(-1);
    if (last) say(`Turn ${played.length}: ${table.spell(last.guess)}. ${table.spellScore(last)}.`);
  };
  const takeBack = async () => {
    const now = await move(undo);
    if (now) say(`Took back turn ${now.view.rows.length + 1}.`);
  };
  /** It waits for any guess that is still being scored, since a move puts the strip away. */
  const show = async (kind: "hint" | "giving up") =>
    setStrip({ kind, turns: (await change((game) => game)).view.rows.length });
  const askHint = () => show("hint");
  const keepAtCursor = (game: Game) => {
    const { cursor } = game.draft;
    if (game.guesses.length > 0)
      say(`Place ${cursor + 1} is ${game.kept[cursor] ? "free" : "kept"}.`);
    return toggleKept(game, cursor);
  };

  const actionFor = (event: KeyboardEvent) => {
    const [target, edit] = [event.target as Element, editFor(event, table)];
    if (target.closest("input, textarea, dialog")) return undefined;
    if (event.ctrlKey || event.metaKey) return event.key === "z" ? takeBack : undefined;
    if (event.key === "Enter")
      return target.closest("a, summary, button:not([data-place])") ? undefined : guess;
    if (event.key === "?") return askHint;
    if (event.key === "=") return () => move(keepAtCursor);
    return edit && (() => onEdit(edit));
  };
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const action = actionFor(event);
      if (!action) return;
      event.preventDefault();
      focusCursor(card.current);
      action();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
  // The row being made stays in sight, and the page itself stays still.
  useLayoutEffect(() => {
    const row = card.current?.querySelector<HTMLElement>(".current");
    const list = row?.parentElement;
    if (row && list) list.scrollTop = row.offsetTop + row.offsetHeight + 8 - list.clientHeight;
  });

  const keeping = {
    kept: game.kept,
    onToggle: (place: number) => move((game) => toggleKept(game, place)),
  };
  const takeHint = (tiles: number[]) => {
    onEdit(() => draftOf(tiles));
    say(`The guess is ${table.spell(tiles)}.`);
    card.current?.querySelector<HTMLElement>(".enter")?.focus();
  };
  const playOn = () => {
    setStrip(undefined);
    focusCursor(card.current);
  };
  return (
    <section
      class="card tray playing"
      ref={card}
      style={useShape()}
      aria-label="The board"
      onPointerDown={(event) => startDrag(event, onEdit)}
    >
      <Secret />
      <ol class="rows">
        {rows.map((row, i) => (
          <Turn
            key={i}
            number={i + 1}
            row={row}
            keeping={i === rows.length - 1 ? keeping : undefined}
          />
        ))}
        <li key="current" class="row current">
          <span class="number">
            <span class="unseen">Turn </span>
            {rows.length + 1}
          </span>
          <Places draft={game.draft} onEdit={onEdit} />
          <Marks />
        </li>
        {Array.from({ length: ROWS_DRAWN - rows.length - 1 }, (_, i) => (
          <TurnToCome key={`empty ${i}`} number={rows.length + i + 2} />
        ))}
      </ol>
      <div role="status">
        {strip?.kind === "hint" && <Hint rows={rows} onTake={takeHint} />}
        {strip?.kind === "error" && <p class="strip error">{strip.text}</p>}
        {strip?.kind === "giving up" && (
          <div class="strip">
            <span>Give up, and see the secret?</span>
            <span class="buttons">
              <button type="button" class="button" ref={focusOnce} onClick={playOn}>
                Play on
              </button>
              <button
                type="button"
                class="button"
                onClick={() => move((game) => ({ ...game, gaveUp: true }))}
              >
                Show the secret
              </button>
            </span>
          </div>
        )}
      </div>
      <Palette onEdit={onEdit} />
      <div class="buttons even">
        <DeleteButton onEdit={onEdit} />
        <button
          type="button"
          class="button main enter"
          aria-disabled={game.draft.tiles.includes(0)}
          onMouseDown={keepFocus}
          onClick={guess}
        >
          Guess
        </button>
      </div>
      <div class="buttons even">
        <button type="button" class="button quiet" onMouseDown={keepFocus} onClick={askHint}>
          Hint
        </button>
        <button
          type="button"
          class="button quiet"
          aria-disabled={rows.length === 0}
          onMouseDown={keepFocus}
          onClick={takeBack}
        >
          Undo
        </button>
        <button type="button" class="button quiet" onClick={() => show("giving up")}>
          Give up
        </button>
        <NewGame class="button quiet" />
      </div>
    </section>
  );
}
