// The Proof view: the optimal strategy, and a proof that nothing beats it.

import type { Branch } from "../../generated/bindings";
import { useShape } from "../board/pegs";
import { Thinking } from "../board/suggestion";
import { useTable } from "../board/table";
import { coach, useAnswer } from "../engine/engine";
import { shellFlags } from "../link";
import { counted, figure, sentence } from "../words";
import { Prover, useRun } from "./prover";
import { Tree } from "./tree";

export function Proof() {
  const [{ board, tiles }, shape] = [useTable(), useShape()];
  const { answer, error } = useAnswer(coach, "strategy", board);
  const [run, setRun] = useRun(board);
  if (error)
    return (
      <p class="error banner" role="alert">
        {sentence(error)}
      </p>
    );
  if (!answer) return <Thinking />;
  const { provable } = answer;
  const root = answer.root ?? (run?.kind === "done" ? run.proof.root : undefined);
  if (!root && !provable) {
    return (
      <section class="card stop">
        <h2>This page has no optimal strategy for this board</h2>
        <p>
          It has one for each game with a name, for 4 tiles of up to 12 and for 5 tiles of 8, with
          repeats. It can search any board of up to 10,000 secrets.
        </p>
        <a class="button main" href="#proof">
          See the lab's board
        </a>
      </section>
    );
  }
  const flags = shellFlags({ board: { ...board, symbols: "", maxTile: tiles.length } });
  return (
    <div class="columns proof" style={shape}>
      <div class="stack">
        {root && <Figures root={root} />}
        <section class="card">
          <h2>{root ? "Can anything beat it?" : "Find the best strategy for this board"}</h2>
          <p>
            A search finds the best strategy, and writes a certificate that gives, for every other
            guess, a reason why it is no better. A separate checker trusts nothing that the search
            says.
          </p>
          {!root && (
            <p>
              The page has no strategy ready, and the search can take minutes, or hours with many
              tiles.
            </p>
          )}
          {provable ? (
            <Prover run={run} setRun={setRun} total={answer.root?.total} />
          ) : (
            <>
              <p>
                This board is too big to prove in a page. The command line takes minutes or hours:
              </p>
              <code>farnarkle solve {flags} --out strategy --proof proof</code>
              <code>farnarkle verify strategy --proof proof</code>
            </>
          )}
        </section>
      </div>
      {root && <Tree root={root} />}
    </div>
  );
}

function Figures({ root }: { root: Branch }) {
  return (
    <section class="card">
      <h2>Perfect play</h2>
      <dl class="figures">
        <div>
          <dt>turns a game</dt>
          <dd>{(root.total / root.secrets).toFixed(3)}</dd>
        </div>
        <div>
          <dt>guesses in all, for {counted(root.secrets, "secret")}</dt>
          <dd>{figure(root.total)}</dd>
        </div>
        <div>
          <dt>turns at most</dt>
          <dd>{root.worst}</dd>
        </div>
      </dl>
    </section>
  );
}
