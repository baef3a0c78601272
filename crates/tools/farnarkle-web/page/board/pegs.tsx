// A tile, a guess and a score, drawn.

import { type Score, useTable, widthOf } from "./table";

/** Tile 0 is an empty hole. A peg is silent, since whatever holds it says its name. */
export function Peg({ tile }: { tile: number }) {
  const it = useTable().tiles[tile - 1];
  if (!it) return <span class="hole" />;
  return (
    <span
      class="peg"
      data-tile={tile}
      data-length={widthOf(it.label)}
      style={{ "--paint": it.paint, "--ink": it.ink }}
      aria-hidden="true"
    >
      {it.label}
    </span>
  );
}

export function Guess({ tiles }: { tiles: number[] }) {
  return (
    <span class="pegs" role="img" aria-label={useTable().spell(tiles)}>
      {tiles.map((tile, place) => (
        <Peg key={place} tile={tile} />
      ))}
    </span>
  );
}

/** With no score, it is an empty tray. */
export function Marks({ score }: { score?: Score }) {
  const { board, spellScore } = useTable();
  const { farnarkles, arkles } = score ?? { farnarkles: 0, arkles: 0 };
  const kind = (place: number) =>
    place < farnarkles ? "exact" : place < farnarkles + arkles ? "near" : "miss";
  const marks = Array.from({ length: board.tiles }, (_, place) => (
    <i key={place} class={`mark ${kind(place)}`} />
  ));
  if (!score) return <span class="marks unscored">{marks}</span>;
  return (
    <span class="marks" role="img" aria-label={spellScore(score)}>
      {marks}
    </span>
  );
}

/** The same in words, for the eye. A screen reader has them from the marks. */
export function ScoreWords({ score }: { score: Score }) {
  return (
    <small class="words" aria-hidden="true">
      {useTable().spellScore(score)}
    </small>
  );
}

export function Legend() {
  const { terms } = useTable();
  return (
    <ul class="legend">
      <li>
        <span class="marks">
          <i class="mark exact" />
        </span>
        <span>
          Each <b>{terms[0]}</b> is a right tile in the right place.
        </span>
      </li>
      <li>
        <span class="marks">
          <i class="mark near" />
        </span>
        <span>
          Each <b>{terms[1]}</b> is a right tile in the wrong place.
        </span>
      </li>
    </ul>
  );
}

/** The sizes that the styles need. A guess of over eight tiles takes two lines. */
export function useShape() {
  const { board, tiles } = useTable();
  const across = (count: number, most: number) => Math.ceil(count / Math.ceil(count / most));
  return {
    "--across": `${across(board.tiles, 8)}`,
    "--marks": `${board.tiles <= 3 ? board.tiles : Math.ceil(Math.sqrt(board.tiles))}`,
    "--palette": `${across(tiles.length, 8)}`,
  };
}
