// One button that solves the board and checks the certificate.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Board, Progress, Proof } from "../../generated/bindings";
import { useTable } from "../board/table";
import { Engine } from "../engine/engine";
import { say } from "../voice";
import { counted, figure, sentence } from "../words";

const STAGES: [Progress["stage"], string][] = [
  ["search", "Search for the best strategy"],
  ["write", "Write the certificate"],
  ["check", "Check them both"],
];

type Run =
  | { kind: "running"; progress: Progress }
  | { kind: "done"; proof: Proof; seconds: number }
  | { kind: "stopped"; why: string };

/** Each board's proof, so that it is still there after a look at another view. */
const finished = new Map<string, Run>();

export const useRun = (board: Board) => useState(finished.get(JSON.stringify(board)));

/** `total` is that of the strategy that the page had ready, if it had one. */
type Props = { run?: Run; setRun: (run: Run) => void; total?: number };

export function Prover({ run, setRun, total }: Props) {
  const [{ board }, starter] = [useTable(), useRef<HTMLButtonElement>(null)];
  const stop = useRef<() => void>(undefined);
  useEffect(() => () => stop.current?.(), []);

  const start = () => {
    // A worker of its own can be ended at any moment, and takes its memory with it.
    const [engine, began] = [new Engine(), performance.now()];
    stop.current = () => engine.stop();
    let stage = "";
    const onProgress = (progress: Progress) => {
      setRun({ kind: "running", progress });
      if (stage === progress.stage) return;
      stage = progress.stage;
      performance.mark(stage);
      say(`${STAGES.find(([name]) => name === stage)?.[1]}.`);
    };
    setRun({ kind: "running", progress: { stage: "search", done: 0 } });
    engine
      .ask("prove", board, { onProgress })
      .then(
        (proof) => {
          const run: Run = { kind: "done", proof, seconds: (performance.now() - began) / 1000 };
          finished.set(JSON.stringify(board), run);
          setRun(run);
        },
        (error: Error) => setRun({ kind: "stopped", why: sentence(error) }),
      )
      .finally(() => engine.stop());
  };
  const cancel = () => {
    stop.current?.();
    setRun({ kind: "stopped", why: "Cancelled." });
  };

  const isRunning = run?.kind === "running";
  // Cancel has gone, and may have had the focus.
  useEffect(() => {
    if (stop.current && !isRunning && document.activeElement === document.body)
      starter.current?.focus({ preventScroll: true });
  }, [isRunning]);
  return (
    <>
      <button
        type="button"
        class="button main"
        ref={starter}
        aria-disabled={isRunning}
        onClick={isRunning ? undefined : start}
      >
        Solve and check
      </button>
      {isRunning && (
        <>
          <Stages now={run.progress} />
          <button type="button" class="button" onClick={cancel}>
            Cancel
          </button>
        </>
      )}
      <div role="status">
        {run?.kind === "stopped" && <p>{run.why} Nothing was proved.</p>}
        {run?.kind === "done" && <Verdict proof={run.proof} seconds={run.seconds} shown={total} />}
      </div>
    </>
  );
}

function Stages({ now }: { now: Progress }) {
  const at = STAGES.findIndex(([stage]) => stage === now.stage);
  const done = "done" in now ? now.done : undefined;
  const detail =
    "done" in now
      ? `${Math.floor(100 * now.done)}%`
      : `${figure(Math.ceil(now.bytes / 1000))} kB so far`;
  return (
    <>
      <ol class="stages">
        {STAGES.map(([stage, name], i) => (
          <li key={stage}>
            <span class="spread">
              <span>{name}</span>
              <small>{i < at ? "✓ done" : i === at ? detail : ""}</small>
            </span>
            {i === at && done === undefined ? (
              <progress key="endless" aria-label={name} />
            ) : (
              <progress aria-label={name} value={i < at ? 1 : i === at ? done : 0} />
            )}
          </li>
        ))}
      </ol>
      <small>Leaving this view cancels it.</small>
    </>
  );
}

function Verdict({ proof, seconds, shown }: { proof: Proof; seconds: number; shown?: number }) {
  const { total, bound, claims, strategy, certificate } = proof;
  if (total !== bound || total !== (shown ?? total)) {
    return (
      <p class="error">
        Not proved: the search found {total} guesses, and the bound is {bound}.
        {shown !== undefined && ` The tree takes ${shown}.`}
      </p>
    );
  }
  return (
    <div class="strip proved">
      <b class="good">✓ Proved optimal, in {seconds.toFixed(1)} s</b>
      <span>
        Played against every secret, the strategy takes {figure(total)} guesses. The certificate,
        with {counted(claims, "claim")}, shows that none can take fewer.
      </span>
      <span class="buttons even">
        <Download name="strategy" text={strategy} />
        <Download name="certificate" text={certificate} />
      </span>
      <code>farnarkle verify strategy.txt --proof certificate.txt</code>
    </div>
  );
}

function Download({ name, text }: { name: string; text: string }) {
  const [address, setAddress] = useState<string>();
  useEffect(() => {
    const address = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
    setAddress(address);
    return () => URL.revokeObjectURL(address);
  }, [text]);
  return (
    <a class="button" href={address} download={`${name}.txt`}>
      Save the {name}
    </a>
  );
}
