import { createHash } from "node:crypto";
import { lstatSync, mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { type Checked, ok, refuse } from "../../../engine/checked.ts";

export const MOST_FILES = 20_000;
export const MOST_MEGABYTES = 200;

/** What archivers, editors and interpreters leave behind. */
const LITTER =
  /^(__MACOSX|\.DS_Store|\._.*|Thumbs\.db|desktop\.ini|\.git\w*|__pycache__|\.idea|\.vscode|\.?venv|\.ipynb_checkpoints|\.\w+_cache|.*~|\..*\.swp)$/is;

export const isLitter = (name: string): boolean => LITTER.test(name);

/** What an entry holds. Each `path` is inside it, with `/` between folders. */
export interface Contents {
  /** `source` is in bytes, since an archive may leave a name that is not UTF-8. */
  files: { path: string; source: Buffer; executable: boolean }[];
  /** Links to something else in the entry. */
  links: { path: string; target: string }[];
  /** Links that lead out of it or nowhere, and whatever is neither a file nor a folder. */
  leftOut: string[];
}

export const childOf = (folder: Buffer, name: Buffer): Buffer => Buffer.concat([folder, Buffer.from(sep), name]);

/** Lists a folder, or a single file as if it were alone in one. No link is followed. */
export function listContents(entry: Buffer): Checked<Contents, string> {
  if (lstatSync(entry).isSymbolicLink()) return refuse("It is a link, and links are not followed.");
  const contents: Contents = { files: [], links: [], leftOut: [] };
  const pending = [{ source: entry, path: lstatSync(entry).isDirectory() ? "" : basename(String(entry)) }];
  let bytes = 0;
  for (const { source, path } of pending) {
    const stats = lstatSync(source);
    if (stats.isDirectory()) {
      for (const name of readdirSync(source, "buffer").sort(Buffer.compare)) {
        if (isLitter(String(name))) continue;
        pending.push({ source: childOf(source, name), path: path ? `${path}/${name}` : String(name) });
      }
    } else if (stats.isFile()) {
      contents.files.push({ path, source, executable: (stats.mode & 0o111) !== 0 });
      bytes += stats.size;
    } else {
      const target = stats.isSymbolicLink() ? targetInside(entry, source) : null;
      if (target === null) contents.leftOut.push(path);
      else contents.links.push({ path, target });
    }
    if (pending.length > MOST_FILES) return refuse(`It has over ${MOST_FILES} files.`);
    if (bytes > MOST_MEGABYTES * 2 ** 20) return refuse(`It is over ${MOST_MEGABYTES} MB.`);
  }
  return ok(contents);
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

function targetInside(entry: Buffer, link: Buffer): string | null {
  try {
    const [root, target] = [realpathSync.native(entry), realpathSync.native(link)];
    return isInside(root, target) ? relative(root, target) : null;
  } catch {
    return null;
  }
}

/** Copies the contents into a folder, and gives a fingerprint of them. */
export function copyContents({ files, links }: Contents, folder: string): string {
  const hash = createHash("sha256").update(JSON.stringify(links));
  const placeFor = (path: string) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    return join(folder, path);
  };
  for (const { path, source, executable } of files) {
    const bytes = readFileSync(source);
    hash.update(JSON.stringify([path, bytes.length, executable])).update(bytes);
    writeFileSync(placeFor(path), bytes, { mode: executable ? 0o755 : 0o644 });
  }
  for (const { path, target } of links) {
    symlinkSync(relative(dirname(join(folder, path)), join(folder, target)) || ".", placeFor(path));
  }
  return hash.digest("hex");
}
