import * as v from "valibot";
import { type Checked, isObject, ok, quote, refuse } from "./checked.ts";
import { ClientMessage, MoveMessage } from "./protocol.ts";

/** Reads a request's body. A refusal names the field, and never repeats a value: it may be a key. */
export function readJson<Schema extends v.GenericSchema>(schema: Schema, text: string): Checked<v.InferOutput<Schema>> {
  const value = parseObject(text);
  return value.ok ? validate(schema, value.value) : value;
}

/** Reads a frame likewise. Moves are nearly all of them, and the validator is slow to pick a schema by its type. */
export function readMessage(text: string): Checked<ClientMessage> {
  const value = parseObject(text);
  return value.ok ? validate(value.value.type === "move" ? MoveMessage : ClientMessage, value.value) : value;
}

function parseObject(text: string): Checked<Record<string, unknown>> {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? ok(value) : refuse("This is JSON, but not an object. Send one JSON object.");
  } catch {
    return refuse("This is not JSON. Send one JSON object.");
  }
}

function validate<Schema extends v.GenericSchema>(schema: Schema, value: unknown): Checked<v.InferOutput<Schema>> {
  const parsed = v.safeParse(schema, value, { abortEarly: true });
  return parsed.success ? ok(parsed.output) : refuse(explain(parsed.issues[0]));
}

function explain(issue: v.BaseIssue<unknown>): string {
  const field = quote(v.getDotPath(issue) ?? "");
  if (issue.type !== "object" && issue.type !== "strict_object") return `${field} ${issue.message}.`;
  if (issue.expected === "never") return `${field} is not known. Check its spelling.`;
  return issue.expected === "Object" ? `${field} must be an object.` : `${field} is missing.`;
}
