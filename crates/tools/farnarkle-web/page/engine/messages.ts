// What the page and its workers say to each other. The functions and their types come from Rust.

import type * as bindings from "../../generated/bindings";

type Functions = Omit<typeof bindings, "default" | "initSync">;
export type Name = keyof Functions;
export type Question<N extends Name> = Parameters<Functions[N]>[0];
export type Answer<N extends Name> = ReturnType<Functions[N]>;

export type Request = { name: Name; question: unknown };
export type Reply =
  | { progress: bindings.Progress }
  | { answer: unknown; workMs: number }
  /** After a fatal error, the worker cannot be used again. */
  | { error: string; isFatal: boolean };
