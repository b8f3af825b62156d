/** Only plain values, named one by one, so that no key, hand or whole message can slip into a log. */
type Fields = Record<string, string | number | boolean | null | undefined>;

export function log(event: string, fields: Fields): void {
  console.log(JSON.stringify({ event, ...fields }));
}

/** A parser's message quotes what it was reading, which could be a stored hand, so that is left out. */
export function logFault(during: string, fault: unknown, fields: Fields = {}): void {
  const error = fault instanceof Error ? fault : new Error("Something other than an Error was thrown.");
  const message = error instanceof SyntaxError ? "Unreadable JSON." : error.message;
  const stack = error.stack?.match(/^\s+at .*$/gm)?.join("\n");
  console.error(JSON.stringify({ event: "fault", during, ...fields, error: error.name, message, stack }));
}
