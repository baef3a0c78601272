// The strategy as a tree. A branch is drawn only once it is opened.

import { useState } from "preact/hooks";
import type { Branch } from "../../generated/bindings";
import { Guess, Marks, ScoreWords } from "../board/pegs";
import { type Score, useTable } from "../board/table";
import { counted } from "../words";

export function Tree({ root }: { root: Branch }) {
  return (
    <section class="card tree">
      <h2>The strategy</h2>
      <p class="soft">
        Each score leads to the next guess. Open a branch to follow it. A bar shows its share of its
        parent's secrets.
      </p>
      <div class="branch root">
        <b>First guess</b>
        <Guess tiles={root.guess} />
        <Size branch={root} whole={root.secrets} turn={1} />
      </div>
      <Branches from={root} turn={1} />
    </section>
  );
}

/** `turn` is that of the guess that they branch from. */
function Branches({ from, turn }: { from: Branch; turn: number }) {
  const { board } = useTable();
  return (
    <ul>
      {from.branches.map(([farnarkles, arkles, branch]) => (
        <Limb
          key={`${farnarkles} ${arkles}`}
          score={{ farnarkles, arkles }}
          branch={branch}
          whole={from.secrets}
          turn={turn + 1}
        />
      ))}
      {from.canWin && (
        <li>
          <div class="branch">
            <Marks score={{ farnarkles: board.tiles, arkles: 0 }} />
            <span class="good">✓ 1 secret, found on turn {turn}</span>
          </div>
        </li>
      )}
    </ul>
  );
}

type Sized = { branch: Branch; whole: number; turn: number };

function Limb({ score, ...sized }: Sized & { score: Score }) {
  const [isOpen, setOpen] = useState(false);
  const { branch, turn } = sized;
  const row = (
    <>
      <Marks score={score} />
      <Guess tiles={branch.guess} />
      <Size {...sized} score={score} />
    </>
  );
  if (branch.branches.length === 0)
    return (
      <li>
        <div class="branch">{row}</div>
      </li>
    );
  return (
    <li>
      <button type="button" class="branch" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {row}
      </button>
      {isOpen && <Branches from={branch} turn={turn} />}
    </li>
  );
}

function Size({ branch: { secrets, total }, whole, turn, score }: Sized & { score?: Score }) {
  const turns =
    secrets === 1
      ? `won on turn ${turn}`
      : `${(turn - 1 + total / secrets).toFixed(2)} turns a game`;
  return (
    <span class="size">
      {score && <ScoreWords score={score} />}
      <span>
        <b>{counted(secrets, "secret")}</b> <small>{turns}</small>
      </span>
      <span class="bar">
        <i style={{ width: `${(100 * secrets) / whole}%` }} />
      </span>
    </span>
  );
}
