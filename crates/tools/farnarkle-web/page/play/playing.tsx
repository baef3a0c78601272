// The board while a game is on.

import { useRef, useState } from "preact/hooks";
import type { Judged, Row } from "../../generated/bindings";
import { draftOf } from "../board/draft";
import { startDrag } from "../board/drag";
import {
  aloud,
  DeleteButton,
  focusCursor,
  focusOnce,
  keepFocus,
  type OnEdit,
  Palette,
  Places,
} from "../board/entry";
import { useShape } from "../board/pegs";
import { useTable } from "../board/table";
import type { Saved } from "../storage";
import { say } from "../voice";
import { sentence } from "../words";
import { enter, type Game, isOver, noteHint, toggleKept, undo, withDraft } from "./game";
import { Hint } from "./hint";
import { editFor, heldUp, isShortcut, useKeys } from "./keys";
import { RowsInPlay, Secret } from "./rows";
import { Gist, showRules } from "./rules";
import { NewGame } from "./share";

type Props = { game: Game; rows: Row[]; change: Saved<Game, Judged>["change"]; backTo?: string };
type Strip = { kind: "hint" | "giving up"; turns: number } | { kind: "error"; text: string };

export function Playing({ game, rows, change, backTo }: Props) {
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
      (error) => setStrip({ kind: "error", text: sentence(error) }),
    );
  const onEdit: OnEdit = (edit) => move((game) => withDraft(game, edit(game.draft)));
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
  const show = async (kind: "hint" | "giving up", edit = (game: Game) => game) =>
    setStrip({ kind, turns: (await move(edit))?.view.rows.length ?? 0 });
  const askHint = () => show("hint", noteHint);
  const keepAtCursor = (game: Game) => {
    const { cursor } = game.draft;
    if (game.guesses.length > 0)
      say(`Place ${cursor + 1} is ${game.kept[cursor] ? "free" : "kept"}.`);
    return toggleKept(game, cursor);
  };

  useKeys(card, guess, (event) => {
    const edit = editFor(event.key, table);
    if (isShortcut(event)) return event.key === "z" && !event.altKey ? takeBack : undefined;
    if (event.key === "Escape") return () => setStrip(undefined);
    if (event.key === "?") return askHint;
    if (event.key === "=") return () => move(keepAtCursor);
    return edit && (() => onEdit(aloud(table, edit)));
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
  const error = heldUp(game.draft) ?? (strip?.kind === "error" ? strip.text : undefined);
  const playOn = () => {
    setStrip(undefined);
    focusCursor(card.current);
  };
  const onPoint = (event: PointerEvent) => {
    // The board's buttons leave the focus where it is, and a field would keep the keys.
    if (document.activeElement?.matches("input")) focusCursor(card.current);
    startDrag(event, onEdit);
  };
  return (
    <section
      class="card tray playing"
      ref={card}
      style={useShape()}
      aria-label="The board"
      onPointerDown={onPoint}
    >
      {rows.length === 0 && <Gist backTo={backTo} />}
      <Secret />
      <RowsInPlay rows={rows} keeping={keeping}>
        <Places draft={game.draft} onEdit={onEdit} />
      </RowsInPlay>
      <div role="status">
        {strip?.kind === "hint" && <Hint rows={rows} onTake={takeHint} />}
        {error && <p class="strip error">{error}</p>}
        {strip?.kind === "giving up" && (
          <div class="strip" data-question>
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
      <Palette onEdit={onEdit} hasKeys />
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
        <button type="button" class="button quiet when-stacked" onClick={showRules}>
          Rules
        </button>
      </div>
    </section>
  );
}
