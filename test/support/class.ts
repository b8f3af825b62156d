/** Entries for a class, as students write them. */
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** `files` has each file's text by its path. */
export function writeFiles(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/** Each plays the first legal move. `onTurn` is code that runs before it does, with `turn` counting from 1. */
export const javascriptBot = (onTurn = "", atStart = "") => `const fs = require("node:fs");
${atStart}
let turn = 0;
require("node:readline").createInterface({ input: process.stdin }).on("line", async (line) => {
  const state = JSON.parse(line);
  turn++;
  ${onTurn}
  console.log(state.match.turn.legal[0]);
});
`;

export const pythonBot = (onTurn = "pass") => `import json, sys, time
for turn, line in enumerate(sys.stdin, 1):
    state = json.loads(line)
    ${onTurn}
    print(state["match"]["turn"]["legal"][0], flush=True)
`;

export const javaBot = (onTurn = "") => `import java.util.Scanner;
/** This class plays the first move. */
public class Bot {
    static class Unused {}
    public static void main(String[] args) throws Exception {
        Scanner input = new Scanner(System.in);
        for (int turn = 1; input.hasNextLine(); turn++) {
            String line = input.nextLine();
            ${onTurn}
            int start = line.indexOf("\\"legal\\":[") + 10;
            System.out.println(line.substring(start, line.indexOf('"', start)));
        }
    }
}
`;
