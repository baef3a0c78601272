// The review, as a chart with two bars for each turn: how far the guess narrowed the secrets, and
// what the choice cost.

import type { Cost, Reviewed, Row } from "../../generated/bindings";
import { Guess, useShape } from "../board/pegs";
import { Thinking } from "../board/suggestion";
import { useTable } from "../board/table";
import { coach, useAnswer } from "../engine/engine";
import { figure, sentence } from "../words";
import { NewGame } from "./share";

export function Review({ rows }: { rows: Row[] }) {
  const { answer, error } = useAnswer(coach, "review", { board: useTable().board, rows });
  return (
    <section class="card review" style={useShape()}>
      <h2 id="review" tabIndex={-1}>
        Review
      </h2>
      {error ? (
        <p class="error">{sentence(error)}</p>
      ) : answer ? (
        <Chart turns={answer.turns} />
      ) : (
        <Thinking />
      )}
      <NewGame class="button main when-stacked" />
    </section>
  );
}

const percent = (share: number) => `${100 * share}%`;

function Chart({ turns }: { turns: Reviewed[] }) {
  const costs = turns.flatMap((turn) => turn.cost?.extraTurns ?? []);
  const [lost, scale] = [costs.reduce((sum, cost) => sum + cost, 0), Math.max(1, ...costs)];
  const isExact = turns.every((turn) => turn.cost?.exact);
  // By logarithms, so that each halving is the same length.
  const length = (secrets: number) =>
    percent(Math.log(2 * secrets) / Math.log(2 * (turns[0]?.before ?? 1)));
  return (
    <>
      <p>
        {costs.length === 0 ? (
          "This board is too big to compare your guesses with perfect play."
        ) : lost === 0 ? (
          <>
            <b>Perfect play:</b> no guess could have been better.
          </>
        ) : (
          <>
            In all, your choices cost {isExact ? "" : "about "}
            <b>{lost.toFixed(lost < 0.01 ? 3 : 2)} turns</b> against perfect play.
          </>
        )}
      </p>
      <table>
        <thead>
          <tr>
            <th scope="col">Guess</th>
            <th scope="col">Secrets left</th>
            {costs.length > 0 && <th scope="col">Turns lost</th>}
          </tr>
        </thead>
        <tbody>
          {turns.map(({ row, before, after, cost }, i) => (
            <tr key={i}>
              <th scope="row">
                <span class="turn">
                  <span class="number">{i + 1}</span>
                  <Guess tiles={row.guess} />
                </span>
              </th>
              <td>
                <span class="bar">
                  <i class="was" style={{ width: length(before) }} />
                  <i style={{ width: length(after) }} />
                </span>
                <small>
                  {figure(before)} → <b>{figure(after)}</b>
                </small>
              </td>
              {cost && (
                <td>
                  <Verdict cost={cost} scale={scale} />
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
      {costs.length > 0 && (
        <small>
          Turns lost is an average over the secrets that still fitted. It judges the choice and not
          the luck, so a winning guess can still have been a poor one.
        </small>
      )}
    </>
  );
}

function Verdict({ cost: { extraTurns, best, exact }, scale }: { cost: Cost; scale: number }) {
  const estimate = exact ? "" : " (an estimate)";
  if (extraTurns === 0) return <span class="good">✓ As good as any{estimate}</span>;
  return (
    <>
      <span class="bar lost">
        <i style={{ width: percent(extraTurns / scale) }} />
      </span>
      <small class="better">
        <span>
          <b>+{extraTurns.toFixed(3)}</b>
          {estimate} against
        </span>{" "}
        <Guess tiles={best} />
      </small>
    </>
  );
}
