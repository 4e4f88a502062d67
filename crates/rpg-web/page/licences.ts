// The licences of the npm packages and the Rust crates that are in the page.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const TARGET = "wasm32-unknown-unknown";

/** As Vite lists a package. */
export interface Licensed {
  name: string;
  version: string;
  identifier?: string;
  text?: string;
}

interface Crate {
  name: string;
  version: string;
  license: string;
  manifest_path: string;
  /** Nothing for one of ours. */
  source: string | null;
}

function cargo(command: string): string {
  return execFileSync("cargo", [...command.split(" "), "--locked"], { encoding: "utf8", maxBuffer: 1 << 28 });
}

/** One for each licence file of each crate. Only `tree` knows which are linked, and only `metadata` where they are. */
export function crateLicences(): Licensed[] {
  const tree = cargo(`tree --package rpg-web --target ${TARGET} --edges normal,no-proc-macro --prefix none`);
  const linked = new Set(tree.match(/^\S+ \S+/gm));
  const crates: Crate[] = JSON.parse(
    cargo(`metadata --format-version 1 --filter-platform ${TARGET}`),
  ).packages;
  return crates
    .filter(({ name, version }) => linked.has(`${name} v${version}`))
    .flatMap(({ name, version, license, manifest_path, source }) => {
      const texts = licenceTexts(source ? dirname(manifest_path) : "../../..");
      // That licence's text names no author, so ours serves for a crate that was published without it.
      if (texts.length === 0 && /\bOR Apache-2.0|^Apache-2.0/.test(license))
        texts.push(readFileSync("../../../LICENSE-APACHE", "utf8"));
      if (texts.length === 0) throw new Error(`the crate ${name} has no licence file`);
      return texts.map((text) => ({ name, version, identifier: license, text }));
    });
}

function licenceTexts(folder: string): string[] {
  return readdirSync(folder)
    .filter((file) => /^((un)?licen[cs]e|copying|copyright|notice)/i.test(file))
    .sort()
    .map((file) => readFileSync(join(folder, file), "utf8"));
}

/** An npm package with no licence file has its notice at the top of its code, which minifying removes. */
function banner(name: string): string {
  const code = readFileSync(createRequire(import.meta.url).resolve(name), "utf8");
  const notice = /^\/\*!(.*?)\*\//s.exec(code)?.[1];
  if (!notice) throw new Error(`the package ${name} has no licence text`);
  return notice.replace(/^ \* /gm, "");
}

/** Each text once, under all that come with it. Texts that differ only in spacing are the same. */
export function listLicences(all: Licensed[]): string {
  const groups = new Map<string, { text: string; users: Set<string> }>();
  for (const { name, version, identifier, text = banner(name) } of all) {
    const words = text.trim().replace(/\s+/g, " ");
    const group = groups.get(words) ?? { text: text.replace(/\r|^\s*\n/g, "").trimEnd(), users: new Set() };
    groups.set(words, group);
    group.users.add(`${name} ${version} (${identifier})`);
  }
  const rule = "=".repeat(24);
  return [...groups.values()]
    .map(({ text, users }) => [rule, ...users, rule, "", text].join("\n"))
    .join("\n\n");
}
