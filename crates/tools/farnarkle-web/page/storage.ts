// What the browser keeps for us. Each game has a key of its own, made from its link, so opening a
// friend's link or a second tab loses nothing.

import { useEffect, useRef, useState } from "preact/hooks";
import * as v from "valibot";
import { messageOf } from "./words";

/** The 1 is the format's version. */
const PREFIX = "farnarkle 1 ";

export const Count = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(255));

export function load(key: string): string | null {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

export function allKeys(): string[] {
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return ours.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** If the browser has no room for the new key, the old one stays. */
export function rename(key: string, to: string) {
  localStorage.setItem(PREFIX + to, localStorage[PREFIX + key]);
  localStorage.removeItem(PREFIX + key);
}

/** Whether the browser would keep it. */
function save(key: string, value: unknown): boolean {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** This tab's own notes come first, since another tab may be in another game. */
const noted = new Map<string, string>();

/** For what can be done without, such as which game was the last. */
export function note(key: string, text: string) {
  noted.set(key, text);
  save(key, text);
}

export function recall(key: string): string | undefined {
  try {
    return noted.get(key) ?? v.parse(v.string(), JSON.parse(load(key) ?? ""));
  } catch {
    return undefined;
  }
}

export type Saved<State, View> = {
  /** Missing until it has been loaded and checked. */
  now?: { state: State; view: View };
  /** Why what was saved cannot be opened, or why nothing can be saved. */
  trouble?: string;
  /** Changes wait their turn, so keys that are typed ahead of the worker all count. */
  change: (
    edit: (state: State, view: View) => State | Promise<State>,
  ) => Promise<{ state: State; view: View }>;
};

/**
 * A game that lasts through a reload. `check` gives what follows from a state, or refuses it, and
 * then the game stays as it was. The arguments are read once, so a new `key` needs a new component.
 */
export function useSaved<State, View>(
  key: string,
  schema: v.GenericSchema<unknown, State>,
  fresh: State,
  check: (state: State) => Promise<View>,
): Saved<State, View> {
  const [now, setNow] = useState<{ state: State; view: View }>();
  const [trouble, setTrouble] = useState<string>();
  const queue = useRef<Promise<{ state: State; view: View }>>(undefined);

  const open = useRef(async () => {
    const text = load(key);
    try {
      const state = text === null ? fresh : v.parse(schema, JSON.parse(text));
      return { state, view: await check(state) };
    } catch (error) {
      if (text === null) throw error;
      setTrouble("The saved game is damaged, and cannot be opened. Your next move replaces it.");
      return { state: fresh, view: await check(fresh) };
    }
  }).current;
  useEffect(() => {
    const reopen = () => {
      queue.current = open();
      queue.current.then(setNow, (error) =>
        setTrouble(`The game cannot start: ${messageOf(error)}.`),
      );
    };
    // Another tab may be playing the same game.
    const follow = (event: StorageEvent) => event.key === PREFIX + key && reopen();
    reopen();
    addEventListener("storage", follow);
    return () => removeEventListener("storage", follow);
  }, [key, open]);

  const change: Saved<State, View>["change"] = (edit) => {
    const before = queue.current ?? open();
    const after = before.then(async (old) => {
      const state = await edit(old.state, old.view);
      if (state === old.state) return old;
      const next = { state, view: await check(state) };
      setNow(next);
      setTrouble(
        save(key, state)
          ? undefined
          : "This browser will not keep the game, so a reload would lose it.",
      );
      return next;
    });
    queue.current = after.catch(() => before);
    return after;
  };
  return { now, trouble, change };
}
