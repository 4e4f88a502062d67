// The pictures on the home page's cards, each on a canvas of 360 by 180.

import { svg } from "./ui/dom";

const GOLD = "#f0b32e";
const PALE = "#fff3d1";

function shape(d: string, fill: string, opacity = 1): SVGElement {
  return svg("path", { d, fill, opacity });
}

function line(d: string, stroke: string, width: number): SVGElement {
  return svg("path", { d, stroke, "stroke-width": width, fill: "none" });
}

function disc(cx: number, cy: number, r: number, fill: string, opacity = 1): SVGElement {
  return svg("circle", { cx, cy, r, fill, opacity });
}

function scene(sky: string, ...parts: SVGElement[]): SVGElement {
  const attributes = { class: "scene", viewBox: "0 0 360 180", preserveAspectRatio: "xMidYMid slice" };
  return svg("svg", { ...attributes, "aria-hidden": "true" }, shape("M0 0h360v180H0z", sky), ...parts);
}

function sword(transform: string): SVGElement {
  return svg(
    "g",
    { transform },
    shape("M0-66l8 13v78H-8v-78z", PALE),
    shape("M0-66l8 13v78H0z", "#d9c79a"),
    line("M0 30v20", "#3b1410", 8),
    line("M-19 27h38", GOLD, 7),
    disc(0, 54, 6, GOLD),
  );
}

export function arenaScene(): SVGElement {
  const arches = Array.from({ length: 10 }, (_, at) => `M${8 + at * 36} 180v-42a10 10 0 0 1 20 0v42z`);
  return scene(
    "#5c1d18",
    disc(180, 92, 96, "#8a2c1f"),
    disc(180, 92, 66, "#b94a24"),
    shape("M0 104q180 32 360 0v76H0z", "#3b1410"),
    shape(arches.join(""), "#250b09"),
    sword("translate(180 88) rotate(42)"),
    sword("translate(180 88) rotate(-42)"),
  );
}

export function dungeonScene(): SVGElement {
  const torch = (x: number): SVGElement[] => [
    disc(x, 76, 30, GOLD, 0.1),
    disc(x, 76, 17, GOLD, 0.14),
    line(`M${x} 88v22`, "#0e1220", 5),
    shape(`M${x} 62q11 14 7 21t-14 0 7-21z`, GOLD),
  ];
  const arch = (half: number): string => `M${180 - half} 180V92a${half} ${half} 0 0 1 ${2 * half} 0v88z`;
  return scene(
    "#222b47",
    line("M14 40h34M300 34h40M20 132h44M292 138h34M40 58h22M318 118h28M84 150h20M262 52h18", "#323d61", 5),
    shape(arch(68), "#3d4a73"),
    shape(arch(54), "#171d33"),
    shape(arch(38), "#0b0e1a"),
    disc(180, 104, 30, GOLD, 0.16),
    sword("translate(180 104) rotate(180) scale(.5)"),
    shape("M142 140h76l22 40H120z", "#323d61"),
    line("M136 153h88M129 167h102", "#171d33", 3),
    ...torch(76),
    ...torch(284),
  );
}

export function encounterScene(): SVGElement {
  const figure = (x: number, height: number, fill: string): SVGElement[] => [
    shape(`M${x - 11} 122l4-${height}h14l4 ${height}z`, fill),
    disc(x, 114 - height, 7, fill),
  ];
  const arches = [20, 135, 250].map((x) => `M${x} 180a45 42 0 0 1 90 0z`);
  return scene(
    "#35264d",
    disc(180, 70, 60, "#4c3770"),
    disc(180, 70, 26, PALE, 0.9),
    shape("M0 122h360v58H0z", "#1d142c"),
    shape(arches.join(""), "#4c3770"),
    line("M76 122V70M118 104l20-18", PALE, 3),
    ...[52, 88, 118].flatMap((x, at) => figure(x, 24 + 4 * (at % 2), GOLD)),
    ...[232, 270, 304].flatMap((x, at) => figure(x, 18 + 22 * (at % 2), "#e0503f")),
  );
}

export function mazeScene(): SVGElement {
  const square = (x: number, y: number, fill: string): SVGElement =>
    svg("rect", { x, y, width: 22, height: 22, rx: 4, fill });
  const walls =
    "M0 30h80v40h40M120 0v30h80v40M40 70v80h120v-40h80V30h80M0 110h0M80 110h40M200 180v-30h80v-40h80M280 70h40M320 150v30M160 70v0";
  return scene(
    "#16382c",
    line(walls, "#7fb99a", 5),
    svg("g", { "stroke-dasharray": "0 10" }, line("M100 90h120V50", GOLD, 4)),
    square(209, 39, "#e0503f"),
    square(289, 39, "#3f86e0"),
    square(129, 119, "#3cb56d"),
    disc(100, 90, 12, GOLD),
  );
}
