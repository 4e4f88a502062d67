// How the fight will go: a verdict that stays in view, and the figures behind it.

import type { ComponentChildren, VNode } from "preact";
import type { EncounterFigures, MemberFigures, OtherWay, Share } from "#rust";
import { Button } from "../ui/controls";

/** How far the odds of the present text have got. */
export type Stage =
  | { is: "waiting" | "rough" }
  | { is: "final"; compare?(): unknown }
  | { is: "faulty"; why: string }
  | { is: "stopped"; again(): void };

interface Props {
  stage: Stage;
  /** Unless the stage is rough or final, they are of an earlier text, and only keep their room. */
  figures: EncounterFigures | undefined;
  /** The share of choices that are mistakes. */
  mistakes: number;
}

function shown({ value, percent }: Share, stage: Stage): string {
  return stage.is === "rough" ? `${Math.min(99, Math.round(100 * value))}%` : percent;
}

export function Verdict({ stage, figures, mistakes }: Props): VNode {
  if (stage.is === "faulty") return <p class="bad">No odds yet. {stage.why}</p>;
  if (stage.is === "stopped")
    return (
      <p>
        Solving was stopped. <Button label="Solve again" onPress={stage.again} />
      </p>
    );
  const known = stage.is === "waiting" ? undefined : figures;
  const risk = (share: Share | undefined, words: string): VNode => (
    <span>
      <strong>{share ? shown(share, stage) : "…"}</strong> <small>{words}</small>{" "}
    </span>
  );
  const how = { waiting: "Working", rough: "First look", final: known?.is_exact ? "Exact" : "Estimated" };
  const play = mistakes > 0 ? `${Math.round(100 * mistakes)}% mistakes` : "no mistakes";
  return (
    <>
      <div>
        <b class={`word ${known?.verdict.toLowerCase()}`}>{known?.verdict ?? "…"}</b>{" "}
        <small>
          {how[stage.is]}, {play}
        </small>{" "}
      </div>
      {risk(known?.wipe, "wiped out")}
      {risk(known?.death, "a death")}
      {risk(known?.fall, "someone drops")}
    </>
  );
}

/** A line for each fighter. */
function byFighter(rows: [string, string][]): string[] {
  const of = (name: string): string[] => rows.flatMap(([each, words]) => (each === name ? words : []));
  return [...new Set(rows.map(([name]) => name))].map((name) => `${name}: ${of(name).join(", ")}`);
}

function Lines({ title, lines }: { title: string; lines: string[] }): VNode | null {
  if (lines.length === 0) return null;
  return (
    <div>
      <h3>{title}</h3>
      {lines.map((line) => (
        <p key={line}>{line}.</p>
      ))}
    </div>
  );
}

function Table({ headings, rows }: { headings: string[]; rows: [ComponentChildren, ...string[]][] }): VNode {
  return (
    <table>
      <thead>
        <tr>
          {headings.map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, ...cells], row) => (
          <tr key={row}>
            <th scope="row">{name}</th>
            {cells.map((cell, column) => (
              <td key={column}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function OtherWays({ ways }: { ways: OtherWay[] }): VNode | null {
  if (ways.length === 0) return null;
  const row = ({ words, note, figures }: OtherWay): [VNode, ...string[]] => [
    <>
      {words} <small class="faint">{note}</small>
    </>,
    ...figures,
  ];
  return <Table headings={["If", "Wiped out", "A death", "A drop"]} rows={ways.map(row)} />;
}

export function Report({ stage, figures, mistakes }: Props): VNode | null {
  if (!figures) return null;
  const { headline, flawless, first, rounds, party, areas, left_out } = figures;
  const row = ({ name, falls, dies, health }: MemberFigures): [string, ...string[]] => [
    name,
    shown(falls, stage),
    shown(dies, stage),
    health?.toFixed(0) ?? "–",
  ];
  // Foes have no choice of a lone member, and mistakes are set only beside play without any.
  const compare = stage.is === "final" && (party.length > 1 || mistakes === 0) && stage.compare;
  const about = stage.is === "rough" || headline.method ? "about " : "";
  const how = figures.is_exact
    ? "The chances are exact, for best play."
    : (headline.method ?? "The chance of a win is exact. The rest is of careful play, in simulated games.");
  const spending = party.flatMap(({ name, spent }) =>
    spent.map((each): [string, string] => [name, each.join(" ")]),
  );
  return (
    <div class={stage.is === "rough" || stage.is === "final" ? "side figures" : "side figures blank"}>
      <Table headings={["Member", "Drops", "Dies", "HP left"]} rows={party.map(row)} />
      <p class="wins">
        The party wins {about}
        {shown(headline.win, stage)} of games
        {flawless && `, and ${about}${shown(flawless, stage)} with nobody down`}.{" "}
        {rounds === null ? "The battle may never end." : `It lasts ${rounds.toFixed(1)} rounds on average.`}
      </p>
      <Lines title="Left out" lines={left_out} />
      <Lines title="Spent, on average" lines={byFighter(spending)} />
      <Lines title="Areas" lines={byFighter(areas)} />
      <p class="faint">
        {first.replace("`ambush`", "An ambush")} {stage.is === "rough" ? "This is a first look." : how}
      </p>
      {compare && <Button label="Compare other ways to play" class="shifts" onPress={compare} />}
      <OtherWays ways={figures.other_ways} />
    </div>
  );
}
