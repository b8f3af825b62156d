import { useState } from "preact/hooks";
import { parseName } from "../../engine/protocol/name.ts";
import { explain } from "../../engine/refusals.ts";

export function NameField({ name, onChange }: { name: string; onChange(name: string): void }) {
  const [draft, setDraft] = useState<string | null>(null);
  const parsed = parseName(draft ?? name);

  function commit() {
    if (!parsed.ok) return;
    if (parsed.value !== name) onChange(parsed.value);
    setDraft(null);
  }

  return (
    <label class="name-field row">
      <span class="quiet">Your name</span>
      <input
        name="nickname"
        value={draft ?? name}
        autoComplete="off"
        spellcheck={false}
        aria-invalid={!parsed.ok}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={commit}
      />
      {!parsed.ok && (
        <span class="warning" role="alert">
          {explain(parsed.error)}
        </span>
      )}
    </label>
  );
}
