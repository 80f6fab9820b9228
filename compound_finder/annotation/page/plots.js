// Plots, in layers that are drawn only when they change: the cloud, the verdicts, and a ring round the selected row.

/** @typedef {[number, number]} Point */

const plots = [["pmi", "PMI"], ["compositionality", "Compositionality"]]
  .filter(([name]) => data.columns.includes(name))
  .map(([name, label]) => {
    const [canvas, cloud, dots] = [0, 1, 2].map(() => element("canvas", ""));
    /** @type {Map<Row, Point>} */
    const points = new Map();
    const caption = `${label} by frequency`;
    Object.assign(canvas, { role: "img", ariaLabel: caption });
    byId("figures").append(element("figure", "", element("figcaption", "quiet", caption), canvas));
    canvas.onclick = ({ offsetX, offsetY }) => {
      let nearest, least = 20;
      for (const [row, [x, y]] of points) {
        const distance = Math.hypot(x - offsetX, y - offsetY);
        if (distance < least) [nearest, least] = [row, distance];
      }
      if (nearest) reveal(nearest);
    };
    return { name, canvas, cloud, dots, points };
  });

const plotsPanel = /** @type {HTMLDetailsElement} */ (byId("plots"));
const openPlots = () => (plotsPanel.open ? plots : []);
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
const extent = (values) => values.reduce(([low, high], v) => [Math.min(low, v), Math.max(high, v)], [Infinity, -Infinity]);

/** @param {HTMLCanvasElement} layer @param {HTMLCanvasElement} shown */
function penFor(layer, { clientWidth, clientHeight }) {
  layer.width = Math.max(clientWidth * devicePixelRatio, 1);
  layer.height = Math.max(clientHeight * devicePixelRatio, 1);
  const pen = /** @type {CanvasRenderingContext2D} */ (layer.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}

/** @param {CanvasRenderingContext2D} pen @param {Point} point @param {number} radius */
function circle(pen, [x, y], radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/** As many ticks as have room. @param {CanvasRenderingContext2D} pen */
function drawFrequencyTicks(pen, fewest, most, x, y) {
  pen.textAlign = "center";
  const room = pen.measureText(counted(most)).width + 8;
  const digits = x(2 * fewest) - x(fewest) >= room ? [1, 2, 5] : [1];
  let last = -Infinity;
  for (let power = 1; power <= most; power *= 10) {
    for (const tick of digits.map((digit) => digit * power)) {
      if (tick < fewest || tick > most || x(tick) - last < room) continue;
      pen.fillText(counted(tick), x(tick), y);
      last = x(tick);
    }
  }
}

/** @param {(typeof plots)[number]} plot */
function drawCloud({ name, canvas, cloud, points }) {
  const pen = penFor(cloud, canvas);
  const { clientWidth: width, clientHeight: height } = canvas;
  const hasValue = (row) => row[name] !== null && row.frequency > 0;
  const all = rows.filter(hasValue);
  points.clear();
  if (!all.length) return;
  const [fewest, most] = extent(all.map((row) => row.frequency));
  const [least, greatest] = extent(all.map((row) => row[name]));
  const step = [0.1, 0.2, 0.5, 1, 2, 5, 10].find((size) => greatest - least <= 4 * size) ?? 20;
  const low = Math.floor(least / step), high = Math.floor(greatest / step) + 1;
  const x = (frequency) => 44 + (width - 64) * Math.log(frequency / fewest) / (Math.log(most / fewest) || 1);
  const y = (value) => height - 24 - (height - 36) * (value / step - low) / (high - low);

  Object.assign(pen, { font: "11px system-ui, sans-serif", textBaseline: "middle", textAlign: "right" });
  for (let tick = low; tick <= high; tick++) {
    pen.fillStyle = colour("line");
    pen.fillRect(32, y(tick * step), width, 1);
    pen.fillStyle = colour("quiet");
    pen.fillText(`${+(tick * step).toFixed(1)}`, 26, y(tick * step));
  }
  drawFrequencyTicks(pen, fewest, most, x, height - 8);
  for (const row of view.rows.filter(hasValue)) points.set(row, [x(row.frequency), y(row[name])]);
  Object.assign(pen, { fillStyle: colour("accent"), globalAlpha: points.size > 3000 ? 0.12 : 0.3 });
  for (const point of points.values()) {
    circle(pen, point, 2.5);
    pen.fill();
  }
}

function drawClouds() {
  openPlots().forEach(drawCloud);
  drawVerdictDots();
}

function drawVerdictDots() {
  const colours = Object.fromEntries(VERDICTS.map((verdict) => [verdict, colour(verdict)]));
  for (const { canvas, dots, points } of openPlots()) {
    const pen = penFor(dots, canvas);
    const covered = new Set(), height = canvas.clientHeight;
    for (const [row, point] of points) {
      const verdict = verdictOf(row);
      const pixel = Math.round(point[0]) * height + Math.round(point[1]);
      if (!verdict || covered.has(pixel)) continue;
      covered.add(pixel);
      pen.fillStyle = colours[verdict];
      circle(pen, point, 3.2);
      pen.fill();
    }
  }
}

function drawPlots() {
  for (const { canvas, cloud, dots, points } of openPlots()) {
    const pen = penFor(canvas, canvas);
    for (const layer of [cloud, dots]) pen.drawImage(layer, 0, 0, canvas.clientWidth, canvas.clientHeight);
    const point = view.selected && points.get(view.selected);
    if (!point) continue;
    Object.assign(pen, { strokeStyle: colour("ink"), lineWidth: 2 });
    circle(pen, point, 6);
    pen.stroke();
  }
}
