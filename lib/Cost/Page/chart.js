function formatBytes(bytes) {
  const units = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB"];
  let unit = 0;
  for (; bytes >= 1024 && unit < units.length - 1; ++unit) bytes /= 1024;
  return `${Number(bytes.toPrecision(4))} ${units[unit]}`;
}

/** Draws buffers as rectangles. It is a canvas, since there may be thousands. */
class Chart {
  constructor(canvas, onChoose) {
    this.canvas = canvas;
    this.onChoose = onChoose;
    this.show([], 0, "");
    canvas.addEventListener("click", (event) => this.click(event));
    canvas.addEventListener("keydown", (event) => this.press(event));
    new ResizeObserver(() => this.draw()).observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.draw());
  }

  show(buffers, peakPlace, peakText) {
    this.buffers = [...buffers].sort((a, b) => a.first - b.first || a.offset - b.offset);
    this.peakPlace = peakPlace;
    this.peakText = peakText;
    this.start = this.buffers[0]?.first ?? 0;
    this.length = buffers.reduce((most, each) => Math.max(most, each.last + 1 - this.start), 1);
    this.zoom = 1;
    this.choose(null);
  }

  choose(buffer) {
    this.chosen = buffer;
    this.draw();
  }

  /** Those that are live at `place`, from the bottom up. */
  liveAt(place) {
    return this.buffers.filter((each) => each.first <= place && place <= each.last)
      .sort((a, b) => a.offset - b.offset);
  }

  largestAtPeak() {
    return this.liveAt(this.peakPlace)
      .reduce((best, each) => (best?.extent >= each.extent ? best : each), null);
  }

  /** Sets the maps from places and addresses to pixels. */
  layOut() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const area = { left: 70, right: width - 4, top: 20, bottom: height - 22 };
    const shown = this.length / this.zoom;
    const middle = this.chosen?.first ?? this.peakPlace;
    const from = Math.max(this.start, Math.min(middle - shown / 2, this.start + this.length - shown));
    this.x = (place) => area.left + ((place - from) / shown) * (area.right - area.left);
    // Zooming in brings out small buffers too, by leaving out what is far above them.
    const inSight = this.buffers.filter((each) => each.last >= from && each.first <= from + shown);
    const largest = inSight.reduce((most, each) => Math.max(most, each.extent), 0);
    this.top = inSight
      .filter((each) => this.zoom === 1 || each === this.chosen || each.extent >= largest / 16)
      .reduce((most, each) => Math.max(most, each.offset + each.extent), 1);
    this.y = (address) => area.bottom - (address / this.top) * (area.bottom - area.top);
    return area;
  }

  rectangleOf(buffer) {
    const left = this.x(buffer.first), bottom = this.y(buffer.offset);
    const height = Math.max(bottom - this.y(buffer.offset + buffer.extent), 1);
    return [left, bottom - height, Math.max(this.x(buffer.last + 1) - left, 1), height];
  }

  draw() {
    const canvas = this.canvas, pen = canvas.getContext("2d"), area = this.layOut();
    const style = getComputedStyle(canvas);
    const [paper, faint, rule, plain, live, chosen, peak] =
      ["paper", "faint", "rule", "buffer", "live", "chosen", "peak"]
        .map((name) => style.getPropertyValue(`--${name}`));
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = `12px ${style.fontFamily}`;
    const write = (text, x, y, align, colour) => {
      pen.textAlign = align;
      pen.fillStyle = colour;
      pen.fillText(text, x, y);
    };
    if (this.buffers.length === 0)
      return write("No buffer is allocated.", area.right / 2, area.bottom / 2, "center", faint);

    const step = 2 ** Math.ceil(Math.log2(Math.max(this.top / 6, 1)));
    for (let address = 0; address <= this.top; address += step) {
      write(formatBytes(address), area.left - 6, this.y(address) + 4, "right", faint);
      pen.fillStyle = rule;
      pen.fillRect(area.left, this.y(address), area.right - area.left, 1);
    }
    const zoomed = this.zoom > 1 ? ` (zoomed ${this.zoom} times)` : "";
    write(`program order →${zoomed}`, area.right, area.bottom + 17, "right", faint);

    pen.beginPath();
    pen.rect(area.left, 0, area.right - area.left, area.bottom + 2);
    pen.clip();
    pen.strokeStyle = paper;
    for (const buffer of this.buffers) {
      const rectangle = this.rectangleOf(buffer);
      pen.fillStyle = buffer.first <= this.peakPlace && this.peakPlace <= buffer.last ? live : plain;
      pen.fillRect(...rectangle);
      if (rectangle[2] > 3 && rectangle[3] > 3) pen.strokeRect(...rectangle);
    }
    if (this.chosen) {
      pen.strokeStyle = chosen;
      pen.lineWidth = 3;
      pen.strokeRect(...this.rectangleOf(this.chosen));
    }
    const x = this.x(this.peakPlace + 0.5), isLeft = x < (area.left + area.right) / 2;
    pen.fillStyle = peak;
    pen.fillRect(x - 0.75, 2, 1.5, area.bottom - 2);
    write(`peak: ${this.peakText}`, x + (isLeft ? 6 : -6), 12, isLeft ? "left" : "right", peak);
  }

  /** Takes the nearest buffer, since many are too thin to hit. */
  click({ offsetX: x, offsetY: y }) {
    let nearest = null, least = 12;
    for (const buffer of this.buffers) {
      const [left, top, width, height] = this.rectangleOf(buffer);
      const distance = Math.hypot(Math.max(left - x, x - left - width, 0),
                                  Math.max(top - y, y - top - height, 0));
      if (distance < least) [nearest, least] = [buffer, distance];
    }
    if (nearest) this.onChoose(nearest);
  }

  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || this.buffers.length === 0) return;
    const current = this.chosen ?? this.buffers[0];
    const beside = (list, step) => list[list.indexOf(current) + step] ?? current;
    const atPeak = this.liveAt(this.peakPlace);
    const together = atPeak.includes(current) ? atPeak : this.liveAt(current.first);
    const zoomBy = (factor) => {
      this.zoom = Math.max(1, Math.min(this.zoom * factor, 2 ** Math.floor(Math.log2(this.length))));
      return current;
    };
    const move = {
      ArrowLeft: () => beside(this.buffers, -1),
      ArrowRight: () => beside(this.buffers, this.chosen ? 1 : 0),
      ArrowUp: () => beside(together, 1),
      ArrowDown: () => beside(together, -1),
      Home: () => this.buffers[0],
      End: () => this.buffers.at(-1),
      p: () => this.largestAtPeak() ?? current,
      "+": () => zoomBy(2),
      "=": () => zoomBy(2),
      "-": () => zoomBy(0.5),
    }[event.key === "P" ? "p" : event.key];
    if (!move) return;
    event.preventDefault();
    this.onChoose(move());
  }
}
