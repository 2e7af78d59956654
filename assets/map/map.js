// Drawing that folium has no safe or fast way to do. Text arrives percent-encoded, because folium runs its scripts
// through Jinja again, and it only ever becomes a text node.
window.SafeCityMap = {
  ruler: document.createElement("canvas").getContext("2d"),

  text(encoded) {
    return Object.assign(document.createElement("span"), { textContent: decodeURIComponent(encoded), dir: "auto" });
  },

  open(map, coastUntilZoom, bounds, closest) {
    SafeCityMap.map = map;
    if (bounds) map.fitBounds(bounds, { maxZoom: closest, animate: false });
    map.attributionControl.setPrefix("Leaflet");
    SafeCityMap.scale = L.control.scale({ imperial: false }).addTo(map);
    map.on("move", SafeCityMap.wordScale);
    SafeCityMap.followTheme(map);
    // Closer in, these outlines are kilometres out, and would put real streets in the sea.
    map.createPane("land").style.zIndex = 150;
    const style = { stroke: false, fillOpacity: 1, className: "ink-land" };
    const land = L.geoJSON(null, { pane: "land", interactive: false, style }).once("add", () => land.addData(window.LAND));
    const suitZoom = (zoom) => {
      map.getContainer().classList.toggle("far", zoom <= coastUntilZoom);
      map[zoom <= coastUntilZoom ? "addLayer" : "removeLayer"](land);
    };
    map.on("zoomend", () => suitZoom(map.getZoom())).whenReady(() => suitZoom(map.getZoom()));
    map.on("click", (click) => SafeCityMap.addCorner(click.latlng));
    map.on("keydown", ({ originalEvent: { key, target } }) => {
      if (key === "Enter" && target === map.getContainer()) SafeCityMap.clickAt(map.getCenter());
    });
  },

  // Puts the map's own words into the page's language. It stays left to right, and each text finds its own direction.
  speak(group, code, encoded) {
    const words = Object.fromEntries(Object.entries(encoded).map(([name, each]) => [name, decodeURIComponent(each)]));
    const container = SafeCityMap.map.getContainer();
    SafeCityMap.words = words;
    document.documentElement.lang = code;
    document.title = window.frameElement.title = words.title;
    container.setAttribute("role", "application");
    container.setAttribute("aria-label", [words.finding || words.title, words.keys].join(" "));
    container.dataset.keys = words.keys;
    for (const [name, title] of [["in", words.zoomIn], ["out", words.zoomOut]]) {
      Object.assign(container.querySelector(`.leaflet-control-zoom-${name}`), { title, ariaLabel: title });
    }
    SafeCityMap.wordScale();
  },

  // Leaflet writes its scale in English, and afresh with every move.
  wordScale() {
    const line = SafeCityMap.scale.getContainer().firstChild;
    const [, distance, unit] = line.textContent.match(/^([\d.]+) (k?m)$/) ?? [];
    if (!unit || !SafeCityMap.words) return;
    Object.assign(line, { textContent: SafeCityMap.words[unit].replace("{distance}", distance), dir: "auto" });
  },

  // Streamlit sends its theme with every drawing, but the first comes before this script has loaded.
  followTheme(map) {
    const follow = () => {
      const scheme = getComputedStyle(window.frameElement.closest(".stApp")).colorScheme;
      if (scheme === document.documentElement.style.colorScheme) return;
      document.documentElement.style.colorScheme = scheme;
      SafeCityStreets.redraw(map);
    };
    follow();
    window.addEventListener("message", () => requestAnimationFrame(follow));
  },

  streets(group, packs, schema) {
    SafeCityStreets.use(SafeCityMap.map, packs, schema);
  },

  credit(group, words) {
    L.layerGroup([], { attribution: words }).addTo(group);
  },

  shape(feature, layer) {
    const { style, tooltip } = feature.properties;
    layer.setStyle({ ...style, interactive: Boolean(tooltip) });
    // Colours may differ by theme, which only a style understands.
    layer.on("add", () => Object.assign(layer.getElement().style, { fill: style.fillColor ?? "none", stroke: style.color }));
    if (tooltip) layer.bindTooltip(() => SafeCityMap.text(tooltip), { sticky: true });
  },

  dots(group, dots) {
    SafeCityMap.largeDots = dots.filter((dot) => dot.style.radius > 6);
    for (const { at, ...properties } of dots) {
      const dot = L.circleMarker(at);
      SafeCityMap.shape({ properties }, dot);
      dot.addTo(group);
    }
  },

  // While an area is drawn its corners are held here, since the page hears only the last of several quick clicks.
  sketch(group, name, corners, colour) {
    if ((SafeCityMap.sketched?.name ?? "") === name) return;
    const map = SafeCityMap.map;
    SafeCityMap.sketched?.layers.remove();
    SafeCityMap.sketched = name ? { name, corners: [], colour, layers: L.layerGroup().addTo(map) } : null;
    map.getContainer().classList.toggle("drawing", Boolean(name));
    map.doubleClickZoom[name ? "disable" : "enable"]();
    for (const [lng, lat] of corners) SafeCityMap.addCorner(L.latLng(lat, lng));
  },

  addCorner(at) {
    if (!SafeCityMap.sketched) return;
    const { name, corners, colour, layers } = SafeCityMap.sketched;
    corners.push(at);
    const style = { color: colour, weight: 2.5, interactive: false };
    layers.clearLayers().addLayer(L.polygon(corners, style));
    for (const corner of corners) layers.addLayer(L.circleMarker(corner, { ...style, radius: 3, fillOpacity: 1 }));
    const line = L.polyline(corners.map((corner) => corner.wrap()));
    line.feature = { type: "Feature", properties: { name } };
    SafeCityMap.map.fire("draw:created", { layer: line });
  },

  // The page hears only a click that is new, so each is a hair off.
  clickAt({ lat, lng }) {
    SafeCityMap.map.fire("click", { latlng: L.latLng(lat + Math.random() * 1e-7, lng) });
  },

  // A pin may stand beside its place, so its click is passed on from the place itself.
  clickPin(at, event) {
    SafeCityMap.clickAt(SafeCityMap.sketched ? SafeCityMap.map.mouseEventToLatLng(event) : L.latLng(at));
  },

  width(words, weight = 400) {
    SafeCityMap.ruler.font = `${weight} 11px system-ui, sans-serif`;
    return SafeCityMap.ruler.measureText(words).width;
  },

  // One marker holds a place's rank and its count.
  marker(rank, count) {
    const marker = Object.assign(document.createElement("span"), { dir: "auto" });
    marker.append(Object.assign(document.createElement("b"), { textContent: rank, className: count ? "" : "alone" }), count);
    return marker;
  },

  // The room that a label takes, in pixels either way from its middle, and where it may stand, best first.
  room(kind, words, count, pinHalf) {
    const above = [[0, -19], [0, 19]];
    const half = SafeCityMap.width(words, kind === "name listed" ? 600 : 400) / 2 + 4;
    if (kind.startsWith("rank")) {
      const wide = Math.max(10, half) + (count ? SafeCityMap.width(count) / 2 + 5 : 0);
      return [wide, 10, [[0, 0], [0, 20], [0, -20], [wide + 8, 0], [-wide - 8, 0], [wide + 8, 20], [-wide - 8, 20]]];
    }
    if (kind === "name listed") return [half, 7, [...above, [half + pinHalf + 1, 0], [-half - pinHalf - 1, 0]]];
    if (kind === "town") return [half, 7, [[0, 0], [0, -14]]];
    return kind === "name" ? [half, 7, above] : [2.5 * words.length, 3, [[0, 0]]];
  },

  // Labels come most important first. One that would cover an earlier one steps aside or, unless it is a pin, is
  // left out; its cell's tooltip still tells it.
  labels(group, zoom, labels) {
    const [taken, obstacles, pins] = [[], [], new Map()];
    const dots = SafeCityMap.largeDots.map(({ at, style }) => {
      const [middle, reach] = [L.CRS.EPSG3857.latLngToPoint(L.latLng(at), zoom), 0.7 * style.radius];
      return L.bounds(middle.subtract([reach, reach]), middle.add([reach, reach]));
    });
    const view = SafeCityMap.map.getZoom() === zoom ? SafeCityMap.map.getPixelBounds() : null;
    const pixels = (at) => L.CRS.EPSG3857.latLngToPoint(L.latLng(at), zoom);
    const ranked = labels.filter(({ amount }) => amount).map(({ at }) => pixels(at));
    for (const [order, { at, text, kind, amount }] of labels.entries()) {
      const [words, point, isPin] = [decodeURIComponent(text), pixels(at), kind.startsWith("rank")];
      // A hexagon's or dot's number beside a marker would seem to be a second count of that place.
      if (["", "on-strong"].includes(kind) && ranked.some((each) => each.distanceTo(point) < 45)) continue;
      // A name goes with its pin.
      const [right, down, pinHalf] = (kind === "name listed" && pins.get(String(at))) || [0, 0, 0];
      const fitted = (said) => {
        const [half, tall, offsets] = SafeCityMap.room(kind, words, said, pinHalf);
        const shifts = offsets.map(([dx, dy]) => [dx + right, dy + down]);
        const box = (shift, margin) =>
          L.bounds(point.add(shift).subtract([half + margin, tall + margin]), point.add(shift).add([half + margin, tall + margin]));
        // Names that are only there for bearings keep their distance, so that they do not hide the cells.
        const margin = kind === "name" ? 30 : -1;
        const inTheWay = isPin || shifts.length === 1 ? taken : [...taken, ...dots];
        const open = shifts.filter((shift) => !inTheWay.some((other) => other.overlaps(box(shift, margin))));
        return { said, half, tall, shifts, box, free: open.find((shift) => view?.contains(box(shift, 0))) ?? open[0] };
      };
      const whole = fitted(decodeURIComponent(amount));
      // In a crowd, a marker keeps its rank alone.
      const { said, half, tall, shifts, box, free } = whole.free || !isPin ? whole : fitted("");
      const shift = free ?? (isPin && shifts[0]);
      if (!shift) continue;
      if (shifts.length > 1) taken.push(box(shift, 0));
      if (isPin) pins.set(String(at), [...shift, half]);
      obstacles.push([at, L.bounds([shift[0] - half, shift[1] - tall], [shift[0] + half, shift[1] + tall])]);
      const html = isPin ? SafeCityMap.marker(words, said) : SafeCityMap.text(text);
      const icon = L.divIcon({ html, className: `sc-label ${kind}`, iconSize: [0, 0], iconAnchor: shift.map((d) => -d) });
      const interactive = /rank|listed/.test(kind);
      L.marker(at, { icon, interactive, keyboard: false, zIndexOffset: 1000 * (labels.length - order) })
        .on("click", (click) => SafeCityMap.clickPin(at, click.originalEvent))
        .addTo(group);
    }
    if (labels.length) SafeCityStreets.avoid(SafeCityMap.map, obstacles);
  },
};
