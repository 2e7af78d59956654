// Drawing that folium has no safe or fast way to do. Text only ever becomes a text node.
window.SafeCityMap = {
  ruler: document.createElement("canvas").getContext("2d"),

  text(words) {
    return Object.assign(document.createElement("span"), { textContent: words, dir: "auto" });
  },

  open(map, coastUntilZoom) {
    Object.assign(SafeCityMap, { map, click: null, scale: L.control.scale({ imperial: false }).addTo(map) });
    map.attributionControl.setPrefix("Leaflet");
    map.on("move", SafeCityMap.wordScale).on("moveend", SafeCityMap.tellIfMoved);
    map.on("resize", () => SafeCityMap.known?.bounds && SafeCityMap.tell());
    SafeCityMap.followTheme(map);
    // Closer in, these outlines are kilometres out, and would put real streets in the sea.
    map.createPane("land").style.zIndex = 150;
    const style = { stroke: false, fillOpacity: 1, className: "ink-land" };
    const land = L.geoJSON(null, { pane: "land", interactive: false, style });
    land.once("add", () => import("./land.js").then(() => land.addData(window.LAND)));
    map.on("viewreset zoomend", () => {
      const isFar = map.getContainer().classList.toggle("far", map.getZoom() <= coastUntilZoom);
      map[isFar ? "addLayer" : "removeLayer"](land);
    });
    map.on("click", (click) => SafeCityMap.clickAt(click.latlng));
    map.on("keydown", ({ originalEvent: { key, target } }) => {
      if (key === "Enter" && target === map.getContainer()) SafeCityMap.clickAt(map.getCenter());
    });
  },

  // Draws what `maps.draw` sends, into a group that replaces the last one.
  draw(group, { language, words, camera, streets, credits, sketch, dots, labels }) {
    SafeCityMap.look(...camera);
    SafeCityMap.speak(language, words);
    SafeCityStreets.use(SafeCityMap.map, ...streets);
    for (const attribution of credits) L.layerGroup([], { attribution }).addTo(group);
    SafeCityMap.sketch(...sketch);
    for (const { at, ...properties } of dots) SafeCityMap.shape({ properties }, L.circleMarker(at)).addTo(group);
    SafeCityMap.labels(group, camera[2], labels, dots);
  },

  // The page takes the map to be square, and draws for twice that. It hears at once only of a map that this does not suit.
  look(turn, centre, zoom, [south, west, north, east], measured) {
    const map = SafeCityMap.map;
    if (SafeCityMap.known?.turn !== turn) {
      SafeCityMap.known = { turn, centre, zoom };
      map.setView(centre, zoom, { reset: true });
      const area = L.latLngBounds([south, west], [north, east]);
      const isFresh = area.getCenter().equals(centre);
      if (isFresh && map.getBoundsZoom(area) < zoom) map.setView(centre, map.getBoundsZoom(area), { reset: true });
    }
    const { x, y } = map.getSize();
    if (!SafeCityMap.known.bounds && (measured || x > 2 * y || x < 0.7 * y)) SafeCityMap.tell();
  },

  tellIfMoved() {
    const { map, known } = SafeCityMap;
    if (!known) return;
    if (map.getZoom() !== known.zoom || map.project(known.centre).distanceTo(map.project(map.getCenter())) > 2) SafeCityMap.tell();
  },

  // All news goes to the page as the map's one drawing, which the component sends whenever it changes.
  tell() {
    const { map, click, sketched } = SafeCityMap;
    const [{ lat, lng }, box] = [map.getCenter(), map.getBounds()];
    const bounds = [box.getSouth(), box.getWest(), box.getNorth(), box.getEast()];
    const sketch = [sketched?.name, sketched?.corners.map((corner) => [corner.wrap().lng, corner.lat])];
    const news = (SafeCityMap.known = { ...SafeCityMap.known, centre: [lat, lng], zoom: map.getZoom(), bounds, click, sketch });
    window.drawnItems = { toGeoJSON: () => ({ features: [news] }) };
    map.fire("draw:edited");
  },

  clickAt(at) {
    if (SafeCityMap.sketched) SafeCityMap.addCorner(at);
    else SafeCityMap.click = { ...at.wrap(), time: Date.now() };
    SafeCityMap.tell();
  },

  // Puts the map's own words into the page's language. It stays left to right, and each text finds its own direction.
  speak(code, words) {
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

  shape(feature, layer) {
    const { style, tooltip } = feature.properties;
    layer.setStyle({ ...style, interactive: Boolean(tooltip) });
    // Colours may differ by theme, which only a style understands.
    layer.on("add", () => Object.assign(layer.getElement().style, { fill: style.fillColor ?? "none", stroke: style.color }));
    if (tooltip) layer.bindTooltip(() => SafeCityMap.text(decodeURIComponent(tooltip)), { sticky: true });
    return layer;
  },

  // While an area is drawn its corners are held here, since the page hears only the last of several quick clicks.
  sketch(name, corners, colour) {
    if ((SafeCityMap.sketched?.name ?? "") === name) return;
    const map = SafeCityMap.map;
    SafeCityMap.sketched?.layers.remove();
    SafeCityMap.sketched = name ? { name, corners: [], colour, layers: L.layerGroup().addTo(map) } : null;
    map.getContainer().classList.toggle("drawing", Boolean(name));
    map.doubleClickZoom[name ? "disable" : "enable"]();
    for (const [lng, lat] of corners) SafeCityMap.addCorner(L.latLng(lat, lng));
  },

  addCorner(at) {
    const { corners, colour, layers } = SafeCityMap.sketched;
    corners.push(at);
    const style = { color: colour, weight: 2.5, interactive: false };
    layers.clearLayers().addLayer(L.polygon(corners, style));
    for (const corner of corners) layers.addLayer(L.circleMarker(corner, { ...style, radius: 3, fillOpacity: 1 }));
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
  labels(group, zoom, labels, allDots) {
    const [taken, obstacles, pins] = [[], [], new Map()];
    const dots = allDots.filter((dot) => dot.style.radius > 6).map(({ at, style }) => {
      const [middle, reach] = [L.CRS.EPSG3857.latLngToPoint(L.latLng(at), zoom), 0.7 * style.radius];
      return L.bounds(middle.subtract([reach, reach]), middle.add([reach, reach]));
    });
    const view = SafeCityMap.map.getZoom() === zoom ? SafeCityMap.map.getPixelBounds() : null;
    const pixels = (at) => L.CRS.EPSG3857.latLngToPoint(L.latLng(at), zoom);
    const ranked = labels.filter(([, , , amount]) => amount).map(([at]) => pixels(at));
    for (const [order, [at, words, kind, amount]] of labels.entries()) {
      const [point, isPin] = [pixels(at), kind.startsWith("rank")];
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
      const whole = fitted(amount);
      // In a crowd, a marker keeps its rank alone.
      const { said, half, tall, shifts, box, free } = whole.free || !isPin ? whole : fitted("");
      const shift = free ?? (isPin && shifts[0]);
      if (!shift) continue;
      if (shifts.length > 1) taken.push(box(shift, 0));
      if (isPin) pins.set(String(at), [...shift, half]);
      obstacles.push([at, L.bounds([shift[0] - half, shift[1] - tall], [shift[0] + half, shift[1] + tall])]);
      const html = isPin ? SafeCityMap.marker(words, said) : SafeCityMap.text(words);
      const icon = L.divIcon({ html, className: `sc-label ${kind}`, iconSize: [0, 0], iconAnchor: shift.map((d) => -d) });
      const interactive = /rank|listed/.test(kind);
      L.marker(at, { icon, interactive, keyboard: false, zIndexOffset: 1000 * (labels.length - order) })
        .on("click", (click) => SafeCityMap.clickPin(at, click.originalEvent))
        .addTo(group);
    }
    SafeCityStreets.avoid(SafeCityMap.map, obstacles);
  },
};
