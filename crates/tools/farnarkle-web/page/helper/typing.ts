// What each key and tap does to the row that is being written. Typing 1234 12, or 1234 1A2B, gives the
// guess 1 2 3 4 and the score 1 and 2.

import { backspace, type Edit, refuse } from "../board/draft";
import { editFor, isCharacter, isGap, tileFor } from "../board/keys";
import type { Table } from "../board/table";
import { type Editor, UNSCORED } from "./notes";

export type CountName = "farnarkles" | "arkles";

export function press(editor: Editor, key: string, table: Table): Partial<Editor> {
  const { typing, draft } = editor;
  if (isCharacter(key) && draft.refusal) return {};
  if (isCharacter(key) && typing !== "guess") return typeInScore(editor, key, table);
  const hasScore = typing === "arkles" || typing === "nothing";
  if (key === "Backspace" && hasScore && !draft.refusal) return UNSCORED;
  const edit = editFor(key, table);
  return edit ? editGuess(editor, edit, tileFor(key, table) > 0) : {};
}

function typeInScore(editor: Editor, key: string, { board, terms }: Table): Partial<Editor> {
  const { typing, draft } = editor;
  const refused = (why: string) => ({ draft: refuse(why)(draft) });
  const label = typing === "arkles" ? "a" : typing === "nothing" ? "b" : undefined;
  if (isGap(key) || key.toLowerCase() === label) return {};
  if (typing !== "farnarkles" && typing !== "arkles")
    return refused(`"${key}" is one key too many`);
  if (board.tiles > 9) return refused("choose the score below, since a count may have two digits");
  if (/^[0-9]$/.test(key) && Number(key) <= board.tiles) return choose(editor, typing, Number(key));
  return refused(`"${key}" is not a number of ${terms[typing === "arkles" ? 1 : 0]}s`);
}

export function choose({ draft }: Editor, name: CountName, count: number): Partial<Editor> {
  const next = name === "arkles" ? "nothing" : "arkles";
  const typing = draft.tiles.includes(0) ? "guess" : next;
  return { [name]: count, typing, draft: { ...draft, refusal: undefined } };
}

/** Once a tile finishes the guess, keys go to its score. A guess that loses a tile loses its score. */
export function editGuess({ draft: old }: Editor, edit: Edit, isTile = false): Partial<Editor> {
  const draft = edit(old);
  if (old.refusal && edit === backspace) return { draft };
  const hasLostOne = draft.tiles.filter(Boolean).length < old.tiles.filter(Boolean).length;
  const isLast = old.tiles.includes(0) || (isTile && old.cursor === old.tiles.length - 1);
  const typing = isLast && !draft.tiles.includes(0) ? "farnarkles" : "guess";
  return { ...(hasLostOne ? UNSCORED : {}), draft, typing };
}
