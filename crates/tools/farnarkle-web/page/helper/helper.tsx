// The Helper view: the rows of a game played elsewhere, and what the coach makes of them.

import { useEffect } from "preact/hooks";
import type { Row } from "../../generated/bindings";
import { withAt } from "../board/draft";
import { Guess, Marks, ScoreWords, useShape } from "../board/pegs";
import { useTable } from "../board/table";
import { coach, referee, useAnswer } from "../engine/engine";
import { keyOf, type Link } from "../link";
import { useSaved } from "../storage";
import { say } from "../voice";
import { useAdding } from "./adding";
import { AdviceCard, SecretsCard } from "./advice";
import { focusEditor, RowEditor } from "./editor";
import { type Change, Notes, undo, withRows } from "./notes";
import { textOf, useWriting } from "./writing";

export function Helper({ link }: { link: Link }) {
  const { now, trouble, change } = useSaved(
    keyOf(link),
    Notes,
    { rows: [], earlier: [] },
    (notes) => referee.ask("read", { game: { board: link.board, rows: notes.rows }, text: "" }),
  );
  return (
    <>
      {trouble && (
        <p class="error banner" role="alert">
          {trouble}
        </p>
      )}
      {now && <Game link={link} notes={now.state} change={change} />}
    </>
  );
}

function Game({ link, notes, change }: { link: Link; notes: Notes; change: Change }) {
  const [table, shape, { rows, earlier }] = [useTable(), useShape(), notes];
  const writing = useWriting(keyOf(link), notes, table);
  const adding = useAdding(rows, writing, change);
  const game = { board: table.board, rows };
  const [fitting, advice] = [useAnswer(coach, "fitting", game), useAnswer(coach, "advise", game)];
  // On a phone the advice is below the rows, and each new row would push it out of sight.
  const isBegun = rows.length > 0;
  useEffect(() => {
    if (advice.answer && isBegun && matchMedia("(max-width: 52rem)").matches)
      document.querySelector(".advice")?.scrollIntoView({ block: "nearest" });
  }, [advice.answer, isBegun]);

  const atFault = advice.answer?.kind === "conflict" ? advice.answer.turns : [];
  /** The button that was pressed may be gone afterwards, so the focus goes to the next row. */
  const finish = (said: string) => {
    say(said);
    focusEditor();
    document.querySelector(".editor .current")?.scrollIntoView({ block: "nearest" });
  };
  const act = (said: string, edit: (notes: Notes) => Notes) =>
    change(edit).then(() => finish(said));
  const take = (tiles: number[]) => {
    const pasted = writing.adding.trim().includes("\n") ? `${writing.adding.trimEnd()}\n` : "";
    writing.setAdding(pasted + textOf({ tiles, counts: [] }, table));
    finish(`The guess is ${table.spell(tiles)}. Give it its score.`);
  };
  const correct = (number: number, row: Row) =>
    act(`Row ${number} is changed.`, (notes) =>
      withRows(notes, withAt(notes.rows, number - 1, row)),
    );
  const clear = () => {
    writing.setAdding("");
    act("The rows are cleared.", (notes) => withRows(notes, []));
  };
  const editor = <RowEditor rows={rows} writing={writing} adding={adding} change={change} />;

  return (
    <div class="columns helper" style={shape}>
      <section class="card tray">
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
            <button type="button" class="button quiet" disabled={rows.length === 0} onClick={clear}>
              Clear
            </button>
          </span>
        </div>
        {rows.length === 0 && (
          <p class="soft">
            Playing somewhere else? Type or tap each guess and its score, or paste the whole game.
          </p>
        )}
        <ol class="rows">
          {rows.map((row, i) =>
            i === writing.index ? (
              <li key={i}>{editor}</li>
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
                  disabled={writing.index !== undefined}
                  onClick={() => writing.edit(i, row)}
                >
                  Edit
                </button>
                <ScoreWords score={row} />
                {atFault.includes(i + 1) && <b class="flag">In conflict</b>}
              </li>
            ),
          )}
        </ol>
        {writing.index === undefined
          ? editor
          : writing.adding && (
              <small class="waiting">
                <code>{writing.adding}</code> waits until you save or cancel row {writing.index + 1}
                .
              </small>
            )}
      </section>
      <div class="stack">
        <AdviceCard
          rows={rows}
          fitting={fitting}
          advice={advice}
          onTake={take}
          onCorrect={correct}
        />
        {rows.length > 0 && fitting.answer?.secrets[0] && <SecretsCard {...fitting.answer} />}
      </div>
    </div>
  );
}
