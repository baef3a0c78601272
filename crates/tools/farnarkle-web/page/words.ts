// Putting things into words.

export const figure = (number: number) => number.toLocaleString("en");

export const counted = (count: number, noun: string) =>
  `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : `${error}`);

export const capital = (text: string) => text.replace(/^./u, (first) => first.toUpperCase());

/** Such as "1, 3 and 5". */
export const listed = (things: (string | number)[]) =>
  new Intl.ListFormat("en-GB").format(things.map(String));

export const fit = (secrets: number) =>
  `${counted(secrets, "secret")} ${secrets === 1 ? "fits" : "fit"}`;

/** An error or its message, as a sentence. */
export const sentence = (error: unknown) => `${capital(messageOf(error))}.`;
