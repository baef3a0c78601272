// The hint during a game: how many secrets fit, and the best guess.

import type { Row } from "../../generated/bindings";
import { Suggestion, Thinking } from "../board/suggestion";
import { useTable } from "../board/table";
import { coach, useAnswer } from "../engine/engine";
import { fit, sentence } from "../words";

export function Hint({ rows, onTake }: { rows: Row[]; onTake: (guess: number[]) => void }) {
  const { answer, error } = useAnswer(coach, "advise", { board: useTable().board, rows });
  if (error) return <p class="strip error">{sentence(error)}</p>;
  if (answer?.kind !== "hint") return <Thinking />;
  return (
    <div class="strip hint">
      <b>{fit(answer.candidates)}</b>
      <Suggestion guess={answer.guess} canWin={answer.canWin} onTake={onTake} />
    </div>
  );
}
