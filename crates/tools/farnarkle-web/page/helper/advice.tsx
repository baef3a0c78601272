// The Helper's advice: how many secrets fit and what to play, or else which rows conflict.

import type { Advice, Fitting, Row } from "../../generated/bindings";
import { Guess } from "../board/pegs";
import { Suggestion, Thinking } from "../board/suggestion";
import { useTable } from "../board/table";
import type { Asked } from "../engine/engine";
import { fit, listed, sentence } from "../words";

type OnCorrect = (number: number, row: Row) => void;
type Props = {
  rows: Row[];
  fitting: Asked<"fitting">;
  advice: Asked<"advise">;
  onTake: (guess: number[]) => void;
  onCorrect: OnCorrect;
};

export function AdviceCard({ rows, fitting, advice, onTake, onCorrect }: Props) {
  const [count, error, said] = [
    fitting.answer?.count,
    fitting.error ?? advice.error,
    advice.answer,
  ];
  const isWon = said?.kind === "hint" && said.won;
  return (
    <section class="card advice" aria-label="Advice" aria-busy={!said && !error}>
      <div class="stack" role="status">
        {count !== undefined && (
          <h2>{isWon ? "This game is won" : count === 0 ? "No secret fits" : fit(count)}</h2>
        )}
        {error ? <p class="error">{sentence(error)}</p> : !said && <Thinking />}
        {said?.kind === "conflict" && (
          <Conflict rows={rows} conflict={said} onCorrect={onCorrect} />
        )}
        {said?.kind === "hint" && !isWon && (
          <div class="strip hint">
            <b aria-hidden="true">Best guess</b>
            <Suggestion guess={said.guess} canWin={said.canWin} onTake={onTake} />
          </div>
        )}
        {isWon && <p>Clear the rows, or type the first of another game.</p>}
      </div>
    </section>
  );
}

export function SecretsCard({ count, secrets }: Fitting) {
  return (
    <section class="card">
      <h2>
        {secrets.length < count
          ? `${secrets.length} of those that fit`
          : count === 1
            ? "The secret"
            : "All that fit"}
      </h2>
      <ul class="secrets">
        {secrets.map((secret) => (
          <li key={`${secret}`}>
            <Guess tiles={secret} />
          </li>
        ))}
      </ul>
    </section>
  );
}

function Conflict({
  rows,
  conflict: { turns, corrections, hasMore },
  onCorrect,
}: {
  rows: Row[];
  conflict: Advice & { kind: "conflict" };
  onCorrect: OnCorrect;
}) {
  const { spellScore } = useTable();
  const all = turns.length === 2 ? "both" : "all";
  return (
    <>
      <p>
        {turns.length === 1
          ? `Row ${turns[0]} cannot be right.`
          : `Rows ${listed(turns)} cannot ${all} be right.`}
      </p>
      <p>
        {corrections.length === 0
          ? "No one change of score mends that, so at least two are wrong, or a guess is."
          : corrections.length === 1
            ? "This slip would explain it. Check it against your game."
            : "Any one of these slips would explain it, and the likeliest is first. Check them against your game."}
      </p>
      {corrections.map(([number, row]) => (
        <div key={`${number} ${spellScore(row)}`} class="strip correction">
          <span>
            Row {number} scored <b>{spellScore(row)}</b>
            <span class="unseen">, and not {spellScore(rows[number - 1] ?? row)}</span>
          </span>
          <button type="button" class="button" onClick={() => onCorrect(number, row)}>
            Correct row {number}
          </button>
        </div>
      ))}
      {hasMore && (
        <small>Other scores would mend it too, but are less likely. You can edit any row.</small>
      )}
    </>
  );
}
