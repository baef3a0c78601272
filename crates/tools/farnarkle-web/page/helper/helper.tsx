// The Helper view: the rows of a game played elsewhere, and what the coach makes of them.

import { useEffect, useRef } from "preact/hooks";
import type { Row } from "../../generated/bindings";
import { withAt } from "../board/draft";
import { focusCursor } from "../board/entry";
import { Guess, Marks, ScoreWords, useShape } from "../board/pegs";
import { useTable } from "../board/table";
import { coach, referee, useAnswer } from "../engine/engine";
import { keyOf } from "../link";
import { useSaved } from "../storage";
import { say } from "../voice";
import { AdviceCard, SecretsCard } from "./advice";
import { type Act, RowEditor } from "./editor";
import { editRow, newNotes, notesSchema, startAgain, undo, withGuess, withRows } from "./notes";
import { PasteCard } from "./paste";

export function Helper() {
  const [table, card, shape] = [useTable(), useRef<HTMLElement>(null), useShape()];
  const { board } = table;
  const { now, trouble, change } = useSaved(
    keyOf({ view: "helper", board }),
    notesSchema(table),
    newNotes(board.tiles),
    ({ rows }) => referee.ask("read", { game: { board, rows }, text: "" }),
  );
  const game = now && { board, rows: now.state.rows };
  const [fitting, advice] = [useAnswer(coach, "fitting", game), useAnswer(coach, "advise", game)];
  // On a phone the advice is below the rows, and each new row would push it out of sight.
  const isBegun = Boolean(game?.rows.length);
  useEffect(() => {
    if (advice.answer && isBegun && matchMedia("(max-width: 52rem)").matches)
      document.querySelector(".advice")?.scrollIntoView({ block: "nearest" });
  }, [advice.answer, isBegun]);
  const banner = trouble && (
    <p class="error banner" role="alert">
      {trouble}
    </p>
  );
  if (!now) return <>{banner}</>;

  const { rows, adding, editing, earlier } = now.state;
  const atFault = advice.answer?.kind === "conflict" ? advice.answer.turns : [];
  /** The button that was pressed may be gone afterwards, so the focus goes to the guess. */
  const act: Act = async (said, edit) => {
    await change(edit);
    say(typeof said === "string" ? said : said());
    requestAnimationFrame(() => {
      focusCursor(card.current);
      card.current?.querySelector(".editor .current")?.scrollIntoView({ block: "nearest" });
    });
  };
  const take = (guess: number[]) =>
    act(`The guess is ${table.spell(guess)}. Give it its score.`, (notes) =>
      withGuess(notes, guess),
    );
  const correct = (number: number, row: Row) =>
    act(`Row ${number} is changed.`, (notes) =>
      withRows(notes, withAt(notes.rows, number - 1, row)),
    );
  const rowEditor = <RowEditor notes={now.state} change={change} act={act} />;

  return (
    <>
      {banner}
      <div class="columns helper" style={shape}>
        <section class="card tray" ref={card}>
          <div class="spread">
            <h2>The game so far</h2>
            <span class="buttons">
              <button
                type="button"
                class="button quiet"
                disabled={earlier.length === 0}
                onClick={() => act("Undone.", undo)}
              >
                Undo
              </button>
              <button
                type="button"
                class="button quiet"
                disabled={rows.length === 0}
                onClick={() => act("The rows are cleared.", (notes) => startAgain(notes, []))}
              >
                Clear
              </button>
            </span>
          </div>
          {rows.length === 0 && (
            <p class="soft">
              Playing somewhere else? Enter each guess and its score, or paste the whole game.
            </p>
          )}
          <ol class="rows">
            {rows.map((row, i) =>
              i === editing?.index ? (
                <li key={i}>{rowEditor}</li>
              ) : (
                <li key={i} class={`row played ${atFault.includes(i + 1) ? "at-fault" : ""}`}>
                  <span class="number">
                    <span class="unseen">Row </span>
                    {i + 1}
                  </span>
                  <Guess tiles={row.guess} />
                  <Marks score={row} />
                  <button
                    type="button"
                    class="button quiet"
                    aria-label={`Edit row ${i + 1}`}
                    disabled={editing !== undefined}
                    onClick={() => act(`Editing row ${i + 1}.`, (notes) => editRow(notes, i, row))}
                  >
                    Edit
                  </button>
                  <ScoreWords score={row} />
                  {atFault.includes(i + 1) && <b class="flag">In conflict</b>}
                </li>
              ),
            )}
            {editing && adding.draft.tiles.some(Boolean) && (
              <li class="row waiting">
                <span class="number">{rows.length + 1}</span>
                <Guess tiles={adding.draft.tiles} />
                <small class="words">
                  This waits until you save or cancel row {editing.index + 1}.
                </small>
              </li>
            )}
          </ol>
          {rows[editing?.index ?? -1] === undefined && rowEditor}
        </section>
        <div class="stack">
          <AdviceCard
            rows={rows}
            fitting={fitting}
            advice={advice}
            onTake={take}
            onCorrect={correct}
          />
          <PasteCard rows={rows} change={change} />
          {rows.length > 0 && fitting.answer?.secrets[0] && <SecretsCard {...fitting.answer} />}
        </div>
      </div>
    </>
  );
}
