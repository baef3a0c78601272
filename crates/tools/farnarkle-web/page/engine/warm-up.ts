// A browser first compiles a function quickly, and compiles it well only once it has been busy. So
// the coach plays two small games while the person is still looking at the board.

import { LAB } from "../link";
import { coach } from "./engine";

export async function warmUp() {
  const rows = [{ guess: [1, 1, 2, 3], farnarkles: 0, arkles: 2 }];
  // The solver advises on the first board, and the `best` player on the second.
  await coach.ask("review", { board: { ...LAB, maxTile: 5 }, rows });
  await coach.ask("advise", { board: { ...LAB, maxTile: 13 }, rows });
}
