"use strict";
// Draws mazes as SVG, one unit to a cell.
function shape(parent, tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const name in attributes) element.setAttribute(name, attributes[name]);
  element.textContent = text;
  parent?.append(element);
  return element;
}

// Gives the picture, and `show`, which replaces what is drawn on the maze.
function drawMaze([grid, entrance, exit, symbols], origin) {
  const rows = grid.length, cols = grid[0].length, size = Math.max(rows, cols);
  const type = Math.max(0.32, size / 32), margin = type * 2, every = size > 30 ? 10 : size > 16 ? 5 : 1;
  const width = cols + margin + 0.5, height = rows + margin + 0.5;
  const svg = shape(null, "svg", { class: "maze", viewBox: `${-margin} ${-margin} ${width} ${height}`, role: "img" });
  svg.style.setProperty("--cells", width);
  svg.style.setProperty("--pen", Math.max(1, size / 18));
  svg.style.setProperty("--ratio", width / height);
  const label = (x, y, at) => {
    if ((at + origin) % every === 0 || !at) shape(svg, "text", { x, y, class: "axis", "font-size": type }, at + origin);
  };
  let walls = "", lines = "";
  grid.forEach((text, row) => {
    for (const run of text.matchAll(/1+/g)) walls += `M${run.index} ${row}h${run[0].length}v1H${run.index}z`;
    lines += `M0 ${row}H${cols}`;
    label(-type, row + 0.5, row);
  });
  for (let col = 0; col < cols; col++) {
    lines += `M${col} 0V${rows}`;
    label(col + 0.5, -type * 0.9, col);
  }
  shape(svg, "rect", { class: "floor", width: cols, height: rows });
  shape(svg, "path", { class: "lines", d: lines });
  shape(svg, "path", { class: "walls", d: walls });
  shape(svg, "rect", { class: "edge", width: cols, height: rows });
  const layer = shape(svg, "g", {});
  // A cell outside the maze is drawn just past its edge.
  const centre = ([row, col]) => [col, row].map((at, axis) => Math.max(-0.25, Math.min(at + 0.5, (axis ? rows : cols) + 0.25)));
  const square = (cell, kind, side) => {
    const [x, y] = centre(cell);
    shape(layer, "rect", { class: kind, x: x - side / 2, y: y - side / 2, width: side, height: side, rx: 0.16 });
  };
  const disc = (cell, kind, r) => shape(layer, "circle", { class: kind, cx: centre(cell)[0], cy: centre(cell)[1], r });
  const letter = (cell, kind, text) => shape(layer, "text", { class: kind, x: centre(cell)[0], y: centre(cell)[1] }, text);

  function show({ path = [], ahead = [], done = [], waiting = [], now, wrong }) {
    layer.replaceChildren();
    const ends = new Map([[`${entrance}`, symbols[0]], [`${exit}`, symbols[1]]]), numbered = new Set([...ends.keys(), `${now}`]);
    shape(layer, "polyline", { class: "ahead", points: ahead.map(centre).join(" ") });
    shape(layer, "polyline", { class: "path", points: path.map(centre).join(" ") });
    shape(layer, "path", { class: "done", d: done.map((cell) => `M${centre(cell)}h0`).join("") });
    for (const cell of waiting) square(cell, "waiting", 0.78);
    waiting.forEach((cell, at) => {
      if (size <= 20 && !numbered.has(`${cell}`)) letter(cell, "turn", at + 1);
      numbered.add(`${cell}`);
    });
    for (const cell of [entrance, exit].filter(([row]) => row >= 0)) disc(cell, "end", 0.32);
    if (now) disc(now, "now", Math.max(0.36, size / 70));
    for (const cell of [entrance, exit].filter(([row]) => row >= 0)) letter(cell, `${cell}` === `${now}` ? "letter lit" : "letter", ends.get(`${cell}`));
    if (wrong) square(wrong, "wrong", Math.max(1.04, size / 18));
  }
  return { svg, show };
}

const originOf = (element) => Number(element.closest("[data-origin]").dataset.origin);

// A page can hold a hundred mazes, so each is drawn when it is opened.
function drawOpenMazes() {
  for (const text of document.querySelectorAll("pre.maze")) {
    if (text.closest("details:not([open])")) continue;
    const cells = text.dataset.cells.trim().split(" ").map(Number);
    // As text it has no digits, since tasks differ in what 1 means.
    const grid = text.textContent.replaceAll("#", "1").split("\n");
    const symbols = [text.dataset.entrance, text.dataset.exit];
    const { svg, show } = drawMaze([grid, cells.slice(0, 2), cells.slice(2, 4), symbols], originOf(text));
    show({ wrong: cells.length > 4 && cells.slice(4) });
    svg.setAttribute("aria-label", text.title);
    text.replaceWith(svg);
  }
}
document.addEventListener("toggle", drawOpenMazes, true);
drawOpenMazes();
