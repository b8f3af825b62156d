import { useEffect, useState } from "preact/hooks";
import type { MatchRecord } from "../../../engine/protocol/schemas.ts";
import { Icon } from "../../components/widgets.tsx";

/** The record as a file, for as long as the page shows it. */
function useFileAddress(record: MatchRecord): string | undefined {
  const [address, setAddress] = useState<string>();
  useEffect(() => {
    const made = URL.createObjectURL(new Blob([`${JSON.stringify(record)}\n`], { type: "application/json" }));
    setAddress(made);
    return () => URL.revokeObjectURL(made);
  }, [record]);
  return address;
}

/** `address` leads to the move on show. A record from disk has none. */
export function Sharing({ record, address }: { record: MatchRecord; address?: string }) {
  const file = useFileAddress(record);
  const [copied, setCopied] = useState<{ link: string; outcome: string }>();

  async function copy(link: string) {
    try {
      await navigator.clipboard.writeText(link);
      setCopied({ link, outcome: "Copied the link to this move." });
    } catch {
      setCopied({ link, outcome: "The link to this move is in the address bar: copy it from there." });
    }
  }

  return (
    <div class="sharing">
      {address && (
        <button
          type="button"
          class="plain"
          title="Copy a link to this move"
          onClick={() => copy(address)}
          onBlur={() => setCopied(undefined)}
        >
          <Icon drawing="M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1" />
          <span>Copy link</span>
        </button>
      )}
      <a
        class="button plain"
        title="Download the record"
        href={file}
        download={`${[record.game, record.table, record.number].filter(Boolean).join("-")}.json`}
      >
        <Icon drawing="M12 4v11M7 11l5 5 5-5M5 20h14" />
        <span>Download</span>
      </a>
      <p role="status">{copied && copied.link === address && <span class="notice">{copied.outcome}</span>}</p>
    </div>
  );
}
