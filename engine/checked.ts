/** What comes of reading input that may be bad: the value, or why it is refused. */
export type Checked<T, Why> = { ok: true; value: T } | { ok: false; error: Why };

export const ok = <T>(value: T): Checked<T, never> => ({ ok: true, value });

export const refuse = <const Why>(error: Why): Checked<never, Why> => ({ ok: false, error });

/** For input that has passed its check before, where a refusal is a bug. */
export function unwrap<T>(checked: Checked<T, unknown>): T {
  if (!checked.ok) throw new Error("Refused.", { cause: checked.error });
  return checked.value;
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Quotes somebody's input in a message: short, and with nothing in it that a terminal would obey. */
export function quote(text: string): string {
  const characters = [...text.replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu, "\ufffd")];
  return `"${characters.slice(0, 32).join("")}${characters.length > 32 ? "…" : ""}"`;
}
