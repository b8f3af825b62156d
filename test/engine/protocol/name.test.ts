import { expect, test } from "vitest";
import { parseName } from "../../../engine/protocol/name.ts";
import { explain } from "../../../engine/refusals.ts";

const FAMILY = "👨‍👩‍👧‍👦";

test.for([
  ["  Ada  ", "Ada"],
  ["<b>Bo</b>", "<b>Bo</b>"],
  ["A\u0000d\u001ba\n", "Ada"],
  ["\u202eAda\u2066", "Ada"],
  ["Ada\ud800", "Ada"],
  ["李".repeat(24), "李".repeat(24)],
  ["e\u0301".repeat(24), "e\u0301".repeat(24)],
  [`${FAMILY.repeat(10)}abcdef`, `${FAMILY.repeat(10)}abcdef`],
])("the name %j is shown as %j", ([given, shown]) => expect(parseName(given)).toEqual({ ok: true, value: shown }));

test.for([
  ["", "visible"],
  [" \u200b\u200d ", "visible"],
  ["\u3164\u2800", "visible"],
  ["\u0301", "visible"],
  ["x".repeat(25), "24 characters"],
  [`${FAMILY.repeat(10)}abcdefg`, "256 bytes"],
])("the name %j is refused", ([given, cause]) => expect(explain(parseName(given).error)).toContain(cause));
