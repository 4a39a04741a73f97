/** Strings among the children become text, never markup. */
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** As in `[2, 0:64, ?:?+8]`. What is not constant is null in a box, and `?` here. */
function describeBox({ offsets, sizes, strides }) {
  const spans = sizes.map((size, dim) => {
    const offset = offsets[dim], stride = strides[dim];
    if (size === 1) return offset ?? "?";
    if ([offset, size, stride].includes(null)) return `${size ?? "?"} from ${offset ?? "?"}`;
    return stride === 1 ? `${offset}:${offset + size}` : `${size} from ${offset} by ${stride}`;
  });
  return `[${spans.join(", ")}]`;
}

/** The start and the length of a box in one dimension, as percentages of its tensor. */
function getShare({ shape, offsets, sizes, strides }, dim) {
  if (dim === undefined) return { start: 0, length: 100, isSure: true };
  const whole = shape[dim] || 2 * ((offsets[dim] ?? 0) + (sizes[dim] || 1));
  const reach = ((sizes[dim] ?? whole / 2) - 1) * (strides[dim] ?? 1);
  const length = Math.min(Math.abs(reach) + 1, whole);
  const start = offsets[dim] === null ? (whole - length) / 2 : offsets[dim] + Math.min(reach, 0);
  return {
    start: Math.min((100 * start) / whole, 97),
    length: (100 * length) / whole,
    isSure: ![shape[dim], offsets[dim], sizes[dim]].includes(null) && (strides[dim] === 1 || sizes[dim] === 1),
  };
}

/** Draws a box within its tensor, in the two dimensions of which it takes least. */
function drawBox(title, box) {
  const dims = [...box.shape.keys()].filter((dim) => box.shape[dim] !== 1)
    .sort((a, b) => getShare(box, a).length - getShare(box, b).length || b - a)
    .slice(0, 2).sort((a, b) => a - b);
  const [across, down] = [getShare(box, dims.at(-1)), getShare(box, dims.at(-2))];
  const part = element("div", { className: across.isSure && down.isSure ? "part" : "part unsure" });
  Object.assign(part.style, {
    left: `${across.start}%`, width: `${across.length}%`,
    top: `${down.start}%`, height: `${down.length}%`,
  });
  const whole = element("div", { className: "whole" }, part);
  whole.style.height = dims.length === 2 ? "84px" : "22px";
  const shape = box.shape.map((size) => size ?? "?").join(" × ") || "one element";
  const axes = dims.length === 2 && box.shape.length > 2
    ? `; dimension ${dims[0]} down, ${dims[1]} across` : "";
  return element("figure", {}, element("b", {}, title), whole,
                 element("figcaption", {}, `${describeBox(box)} of ${shape}${axes}`));
}
