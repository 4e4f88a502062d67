// How the fight will go: a verdict that stays in view, and the figures behind it.

import type { VNode } from "preact";
import type { EncounterFigures, MemberFigures, Share } from "#rust";
import { Button } from "../ui/controls";

/** How far the odds of the present text have got. */
export type Stage =
  { is: "waiting" | "rough" | "final" } | { is: "faulty"; why: string } | { is: "stopped"; again(): void };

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

export function Report({ stage, figures }: Props): VNode | null {
  if (!figures) return null;
  const { headline, flawless, first, rounds, party, areas, left_out } = figures;
  const row = ({ name, falls, dies, health }: MemberFigures): VNode => (
    <tr key={name}>
      <th scope="row">{name}</th>
      <td>{shown(falls, stage)}</td>
      <td>{shown(dies, stage)}</td>
      <td>{health?.toFixed(0) ?? "–"}</td>
    </tr>
  );
  const about = stage.is === "rough" || headline.method ? "about " : "";
  const how = figures.is_exact
    ? "The chances are exact, for best play."
    : (headline.method ?? "The chance of a win is exact. The rest is of careful play, in simulated games.");
  const spending = party.flatMap(({ name, spent }) =>
    spent.map((each): [string, string] => [name, each.join(" ")]),
  );
  return (
    <div class={stage.is === "rough" || stage.is === "final" ? "side figures" : "side figures blank"}>
      <table>
        <thead>
          <tr>
            {["Member", "Drops", "Dies", "HP left"].map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{party.map(row)}</tbody>
      </table>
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
    </div>
  );
}
