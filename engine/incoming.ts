import * as v from "valibot";
import { type Checked, isObject, ok, quote, refuse } from "./checked.ts";

/** Reads a frame or a request body. A refusal names the field, and never repeats a value: it may be a key. */
export function readJson<Schema extends v.GenericSchema>(schema: Schema, text: string): Checked<v.InferOutput<Schema>> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return refuse("This is not JSON. Send one JSON object.");
  }
  if (!isObject(value)) return refuse("This is JSON, but not an object. Send one JSON object.");
  const parsed = v.safeParse(schema, value, { abortEarly: true });
  return parsed.success ? ok(parsed.output) : refuse(explain(parsed.issues[0]));
}

function explain(issue: v.BaseIssue<unknown>): string {
  const field = quote(v.getDotPath(issue) ?? "");
  if (issue.type !== "object" && issue.type !== "strict_object") return `${field} ${issue.message}.`;
  if (issue.expected === "never") return `${field} is not known. Check its spelling.`;
  return issue.expected === "Object" ? `${field} must be an object.` : `${field} is missing.`;
}
