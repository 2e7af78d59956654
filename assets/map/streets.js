// Draws street packs on canvases. What to draw comes from `geography/streets/schema.py`, and its colours from map.css.
// Names only ever reach `fillText`, which shapes any script and runs nothing.
window.SafeCityStreets = (() => {
  const TILE = 512; // so a tile of one zoom is drawn at the map's next zoom, as vector tiles are made to be
  const KEPT_TILES = 60;
  const COARSER = 2; // how many zooms a missing tile may give way to
  const FONT = "system-ui, sans-serif";
  const LOOKS = { city: `600 13px ${FONT}`, neighbourhood: `600 11px ${FONT}`, station: `600 11px ${FONT}`, water: `italic 11px ${FONT}` };
  const loading = new Map();
  let [packs, style, obstacles, ground, names] = [[], null, [], null, null];

  function ink(name) {
    const probe = document.body.appendChild(Object.assign(document.createElement("i"), { className: `ink-${name}` }));
    const colour = getComputedStyle(probe).color;
    probe.remove();
    return colour;
  }

  async function fetched(pack, z, x, y) {
    const [left, top, right, bottom] = pack.ranges[z] ?? [];
    if (!(left <= x && x <= right && top <= y && y <= bottom)) return null;
    // Not stored, or the browser's cache would tell which streets were looked at.
    const reply = await fetch(`${pack.address}${z}-${x}-${y}.gz`, { cache: "no-store" });
    if (!reply.ok) return null;
    const content = await new Response(reply.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    return { z, x, y, ...prepared(SafeCityTiles.read(new Uint8Array(content))) };
  }

  // Gives a function of a position in a list, which works each answer out only once.
  function lazily(list, work) {
    const known = [];
    return (number) => (known[number] ??= work(list[number]));
  }

  // Most of a tile is drawn only when the map is zoomed far in, so nothing is decoded until it is needed.
  function prepared(matching) {
    const path = lazily(style.strokes, ([match, , width]) => {
      const made = new Path2D();
      for (const feature of matching(match)) {
        if (feature.isArea !== !width) continue;
        for (const part of feature.parts()) {
          made.moveTo(part[0] * TILE, part[1] * TILE);
          for (let at = 2; at < part.length; at += 2) made.lineTo(part[at] * TILE, part[at + 1] * TILE);
        }
      }
      return made;
    });
    const labels = lazily(style.names, ([, match]) =>
      matching(match).flatMap((feature) => {
        const text = feature.text(style.nameField) || feature.text("name");
        return text ? feature.parts().map((part) => ({ text, part })) : [];
      }),
    );
    return { path, labels };
  }

  function load(z, x, y) {
    const key = `${z}-${x}-${y}`;
    const first = async () => {
      for (const pack of packs) {
        const tile = await fetched(pack, z, x, y).catch(() => null);
        if (tile) return tile;
      }
      return null;
    };
    const tile = loading.get(key) ?? first();
    loading.delete(key);
    loading.set(key, tile);
    if (loading.size > KEPT_TILES) loading.delete(loading.keys().next().value);
    return tile;
  }

  // The most detailed tile that any pack has for one square of the map.
  async function behind({ x, y, z }) {
    const finest = Math.min(z - 1, style.topZoom);
    for (let zoom = finest; zoom >= Math.max(finest - COARSER, 0); zoom--) {
      const tile = await load(zoom, x >> (z - 1 - zoom), y >> (z - 1 - zoom));
      if (tile) return tile;
    }
    return null;
  }

  function sharp(canvas, width, height) {
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.lineCap = pen.lineJoin = "round";
    return pen;
  }

  function paint(canvas, tile, { x, y, z }, inks) {
    const [pen, scale] = [sharp(canvas, TILE, TILE), 2 ** (z - 1 - tile.z)];
    pen.fillStyle = inks.land;
    pen.fillRect(0, 0, TILE, TILE);
    pen.transform(scale, 0, 0, scale, (tile.x * scale - x) * TILE, (tile.y * scale - y) * TILE);
    for (const [number, [, name, width, fromZoom]] of style.strokes.entries()) {
      if (z < fromZoom) continue;
      pen.fillStyle = pen.strokeStyle = inks[name];
      pen.lineWidth = (width * (name === "rail" ? 1.15 : 1.45) ** (z - 14)) / scale;
      // Round ends are slow to draw, and on a thin line they cannot be seen.
      [pen.lineCap, pen.lineJoin] = pen.lineWidth * scale > 3 ? ["round", "round"] : ["butt", "bevel"];
      if (width) pen.stroke(tile.path(number));
      else pen.fill(tile.path(number));
    }
  }

  let turn = Promise.resolve(); // one tile is painted a frame, so that a drag never waits for several
  const Ground = L.GridLayer.extend({
    createTile(square, done) {
      const canvas = document.createElement("canvas");
      behind(square).then(async (tile) => {
        await (turn = turn.then(() => new Promise(requestAnimationFrame)));
        if (tile) paint(canvas, tile, square, this.inks);
        Object.assign(canvas, { tile, zoom: square.z });
        done(null, canvas);
      });
      return canvas;
    },
  });

  // Where a name of some width can lie along a line: on its longest stretch that is all but straight.
  function stretch(points, width) {
    const straight = L.LineUtil.simplify(points, 3);
    const sides = straight.slice(1).map((end, at) => [straight[at], end, straight[at].distanceTo(end)]);
    const [start, end, length] = sides.reduce((one, other) => (other[2] > one[2] ? other : one), [0, 0, 0]);
    if (length < 0.8 * width) return null;
    return [start.add(end).divideBy(2), Math.atan((end.y - start.y) / (end.x - start.x))];
  }

  // Names are drawn for the whole view at once, so that no tile's edge cuts one.
  function drawNames(map) {
    const [size, zoom, origin] = [map.getSize(), map.getZoom(), map.getPixelBounds().min];
    const pen = sharp(names, size.x, size.y);
    Object.assign(names.style, { width: `${size.x}px`, height: `${size.y}px`, visibility: "" });
    L.DomUtil.setPosition(names, map.containerPointToLayerPoint([0, 0]));
    const squares = [...(ground?.getContainer()?.querySelectorAll("canvas") ?? [])];
    const tiles = new Set(squares.filter((each) => each.tile && each.zoom === zoom).map((each) => each.tile));
    const taken = obstacles.map(([at, box]) => {
      const point = map.latLngToContainerPoint(at);
      return L.bounds(box.min.add(point), box.max.add(point));
    });
    const [view, drawn] = [L.bounds([0, 0], size), new Map()];
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineWidth: 3, strokeStyle: ground?.inks.land });
    for (const [number, [kind, , fromZoom]] of tiles.size ? style.names.entries() : []) {
      if (zoom < fromZoom) continue;
      pen.font = LOOKS[kind] ?? `10.5px ${FONT}`;
      pen.fillStyle = ground.inks[kind === "station" ? "station" : "name"];
      for (const tile of tiles) {
        const scale = 256 * 2 ** (zoom - tile.z);
        const [left, top] = [tile.x * scale - origin.x, tile.y * scale - origin.y];
        for (const { text, part } of tile.labels(number)) {
          const points = [];
          for (let at = 0; at < part.length; at += 2) points.push(L.point(left + part[at] * scale, top + part[at + 1] * scale));
          const spread = L.bounds(points);
          if (!view.intersects(spread) || (part.length > 2 && spread.min.distanceTo(spread.max) < 3 * text.length)) continue;
          const width = pen.measureText(text).width;
          const [at, turn] = (points.length > 1 ? stretch(points, width) : [points[0], 0]) ?? [];
          if (!at || drawn.get(text)?.some((other) => other.distanceTo(at) < 260)) continue;
          const half = L.point((Math.abs(Math.cos(turn)) * width) / 2 + 10, (Math.abs(Math.sin(turn)) * width) / 2 + 10);
          const box = L.bounds(at.subtract(half), at.add(half));
          if (!view.contains(at) || taken.some((other) => other.overlaps(box))) continue;
          taken.push(box);
          drawn.set(text, [...(drawn.get(text) ?? []), at]);
          pen.save();
          pen.translate(at.x, at.y);
          pen.rotate(turn);
          pen.strokeText(text, 0, 0);
          pen.fillText(text, 0, 0);
          pen.restore();
        }
      }
    }
    names.setAttribute("aria-label", SafeCityMap.words?.names.replace("{names}", () => [...drawn.keys()].join(", ")) ?? "");
    names.setAttribute("aria-hidden", !drawn.size);
  }

  // Draws the streets afresh, as after a change of theme.
  function redraw(map) {
    ground?.remove();
    ground = null;
    if (!packs.length) return names && drawNames(map);
    if (!names) {
      map.createPane("streets").style.zIndex = 250;
      names = L.DomUtil.create("canvas", "sc-street-names", map.createPane("streetNames"));
      names.setAttribute("role", "img");
      Object.assign(names.parentNode.style, { zIndex: 350, pointerEvents: "none" });
      map.on("zoomstart", () => (names.style.visibility = "hidden")).on("moveend", () => drawNames(map));
    }
    ground = new Ground({ pane: "streets", tileSize: TILE, minZoom: style.firstZoom, attribution: style.credit });
    const used = ["land", "name", "station", ...style.strokes.map((stroke) => stroke[1])];
    ground.inks = Object.fromEntries(used.map((name) => [name, ink(name)]));
    ground.on("load", () => drawNames(map)).addTo(map);
  }

  return {
    redraw,

    use(map, given, schema) {
      if (JSON.stringify([given, schema]) === JSON.stringify([packs, style])) return;
      [packs, style] = [given, schema];
      loading.clear();
      redraw(map);
    },

    // Keeps names off some boxes, each in pixels around a point.
    avoid(map, boxes) {
      obstacles = boxes;
      if (names) drawNames(map);
    },
  };
})();
