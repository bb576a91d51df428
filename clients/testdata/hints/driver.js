// Prints the hint of each line of cases.tsv: a cue, and then each text and its translation.
import { readFileSync } from "node:fs";
import { translateHint } from "rulesd-client";

for (const line of readFileSync("cases.tsv", "utf8").split("\n")) {
  const [cue, ...cells] = line.split("\t");
  const texts = new Map();
  while (cells.length > 0) texts.set(cells.shift(), cells.shift());
  console.log(`hint=${translateHint(JSON.parse(cue), (english) => texts.get(english))}`);
}
