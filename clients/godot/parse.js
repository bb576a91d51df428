// Checks the syntax of the GDScript files named as arguments, where there is no Godot 4 to do it.
import { readFileSync } from "node:fs";
import process from "node:process";
import Parser from "tree-sitter";
import GDScript from "tree-sitter-gdscript/bindings/node/index.js";

const parser = new Parser();
parser.setLanguage(GDScript);

for (const file of process.argv.slice(2)) {
  let node = parser.parse(readFileSync(file, "utf8")).rootNode;
  if (!node.hasError) continue;
  for (let inner = node; inner; inner = inner.children.find((child) => child.hasError)) node = inner;
  process.stderr.write(`${file}:${node.startPosition.row + 1}: syntax error\n`);
  process.exitCode = 1;
}
