const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("report").textContent);
const LINE_HEIGHT = 18;
const ROWS_AT_ONCE = 200;
const FIGURES = {
  peak: "Peak", allocated: "Allocated", copied: "Copied", filled: "Filled",
  transposed: "Transposed", broadcast: "Broadcast", traffic: "Read and written",
};
// A formula sorts above any number.
const rank = (value) => (typeof value === "number" ? value : Number.MAX_VALUE);
const COLUMNS = [
  { title: "Bytes", text: (item) => item.bytes.text, key: (item) => rank(item.bytes.value) },
  { title: "Runs", text: (item) => item.executions, key: (item) => rank(item.executions) },
  { title: "Line", text: (item) => item.line ?? "", key: (item) => item.line ?? 0 },
  { title: "Op", text: (item) => (item.kind === "copy" ? item.op : `${item.op} (${item.kind})`) },
  { title: "Reason", text: (item) => item.reason },
];

const state = { function: null, items: [], column: COLUMNS[0], direction: -1, line: 0, related: [] };
const chart = new Chart(byId("chart"), chooseBuffer);
const rows = byId("table").tBodies[0];

/** Only the lines in sight are in the document. */
function drawSource() {
  const first = Math.max(Math.floor(byId("source").scrollTop / LINE_HEIGHT) - 20, 0);
  byId("lines").style.paddingTop = `${first * LINE_HEIGHT}px`;
  byId("lines").replaceChildren(...data.lines.slice(first, first + 60).map((text, index) => {
    const line = element("div", { className: "line" }, text), number = first + index + 1;
    line.dataset.number = number;
    line.classList.toggle("chosen", number === state.line);
    line.classList.toggle("related", state.related.includes(number));
    return line;
  }));
}

function showChoice(title, subject, facts) {
  byId("title").textContent = title;
  byId("details").replaceChildren(...facts.filter(([, text]) => text).map(
    ([name, text]) => element("p", {}, element("b", {}, `${name}: `), text)));
  byId("boxes").replaceChildren(
    ...[["From", subject.from], ["To", subject.to]].filter(([, box]) => box)
      .map(([name, box]) => drawBox(name, box)));
  rows.querySelector("[aria-current]")?.removeAttribute("aria-current");
  state.line = subject.line;
  state.related = [subject.write?.line, subject.read?.line];
  byId("source").scrollTop = ((subject.line ?? 1) - 6) * LINE_HEIGHT;
  drawSource();
}

const describeOp = (source) => source && (source.line ? `${source.op} at line ${source.line}` : source.op);
const describeCause = (item) => [
  ["Reason", item.reason], ["Write", describeOp(item.write)], ["Read", describeOp(item.read)],
  ["Remedy", item.remedy],
];

function chooseBuffer(buffer) {
  const isFor = (item) => item.line === buffer.line && item.column === buffer.column;
  const find = (kind) => state.function.items.find((item) => item.kind === kind && isFor(item));
  const cause = find("allocation") ?? {}, { from, to } = find("copy") ?? {};
  const isAtPeak = buffer.first <= chart.peakPlace && chart.peakPlace <= buffer.last;
  chart.choose(buffer);
  showChoice(`Buffer of ${buffer.bytes.text}`, { ...cause, ...buffer, from, to }, [
    ["Type", buffer.type], ["For", describeOp(buffer)],
    ["Life", `${buffer.last - buffer.first + 1} ops${isAtPeak ? ", with the peak among them" : ""}`],
    ...describeCause(cause),
  ]);
}

function chooseRow(row) {
  const item = state.items[row.sectionRowIndex];
  const runs = item.executions === 1 ? "" : ` over ${item.executions} runs`;
  chart.choose(null);
  showChoice(`${item.kind[0].toUpperCase()}${item.kind.slice(1)} of ${item.bytes.text}${runs}`, item,
             [["For", describeOp(item)], ...describeCause(item)]);
  row.setAttribute("aria-current", "true");
  rows.querySelector("[tabindex='0']").tabIndex = -1;
  row.tabIndex = 0;
}

function addRows() {
  const count = rows.rows.length;
  rows.append(...state.items.slice(count, count + ROWS_AT_ONCE).map((item, index) =>
    element("tr", { tabIndex: count + index === 0 ? 0 : -1 },
            ...COLUMNS.map((column) => element("td", {}, column.text(item))))));
  const left = state.items.length - rows.rows.length;
  Object.assign(byId("more"), { hidden: left === 0, textContent: `Show more of the other ${left}` });
}

function drawTable() {
  const { items = [], moves = [] } = state.function ?? {};
  const key = state.column.key ?? state.column.text;
  state.items = [...items.filter((item) => item.kind === "copy"), ...(byId("with-moves").checked ? moves : [])]
    .sort((a, b) => state.direction * ((key(a) > key(b)) - (key(a) < key(b))));
  for (const column of COLUMNS)
    column.cell.ariaSort = column !== state.column ? null : state.direction > 0 ? "ascending" : "descending";
  byId("none").hidden = state.items.length > 0 || !state.function;
  rows.replaceChildren();
  addRows();
}

/** Functions of one name are told apart by their order. */
function findFunction(report) {
  const position = byId("function").selectedIndex;
  const earlier = names.slice(0, position).filter((name) => name === names[position]).length;
  return report.functions?.filter((each) => each.function === names[position])[earlier];
}

function describeGaps(report) {
  const { unmeasured, estimated } = findFunction(report) ?? {}, failure = report.failure;
  const gap = failure ? `no figures, because of ${describeOp(failure)}: ${failure.message}`
    : unmeasured ? `${unmeasured} ops stay on tensors, and are not measured`
      : estimated ? "the figures of its loops are estimated" : null;
  return gap ? [`${report.bufferizer}: ${gap}`] : [];
}

function drawFigures() {
  const row = (tag, title, cells) =>
    element("tr", {}, element("th", {}, title), ...cells.map((cell) => element(tag, {}, cell)));
  const keys = Object.keys(FIGURES), functions = data.reports.map(findFunction);
  const body = data.reports.map((report, index) =>
    row("td", report.bufferizer, keys.map((key) => functions[index]?.[key].text ?? "–")));
  if (functions.length === 2 && functions.every(Boolean))
    body.push(row("td", "kerf / one-shot", keys.map((key) => {
      const ratio = functions[1][key].value / functions[0][key].value;
      return Number.isFinite(ratio) ? String(Number(ratio.toPrecision(2))) : "–";
    })));
  byId("figures").replaceChildren(element("thead", {}, row("th", "One call", Object.values(FIGURES))),
                                  element("tbody", {}, ...body));
  byId("notice").textContent = data.reports.flatMap(describeGaps).join("\n");
}

function showFunction() {
  const report = data.reports[byId("bufferizer").selectedIndex];
  state.function = findFunction(report);
  const { buffers = [], peakPlace = 0, peak } = state.function ?? {};
  const hasGuess = buffers.some((buffer) => typeof buffer.bytes.value !== "number");
  byId("legend").textContent = `${buffers.length} in all, packed by address; orange ones are live at the peak`
    + (hasGuess ? "; unknown sizes are drawn as 1,024" : "");
  chart.show(buffers, peakPlace, peak?.text);
  drawFigures();
  drawTable();
  if (report.failure) showChoice("It does not bufferize", report.failure,
    [["At", describeOp(report.failure)], ...describeCause({ ...report.failure, reason: report.failure.message })]);
  else if (rows.rows.length > 0) chooseRow(rows.rows[0]);
  else if (chart.largestAtPeak()) chooseBuffer(chart.largestAtPeak());
  else showChoice("Nothing is allocated or copied", {}, []);
}

function pressInTable(event) {
  const row = event.target;
  if (event.key === "ArrowDown" && !row.nextSibling) addRows();
  const next = {
    ArrowUp: row.previousSibling ?? row, ArrowDown: row.nextSibling ?? row,
    Home: rows.firstChild, End: rows.lastChild, Enter: row, " ": row,
  }[event.key];
  if (!next) return;
  event.preventDefault();
  chooseRow(next);
  next.focus();
}

for (const column of COLUMNS) {
  const onclick = () => {
    state.direction = column === state.column ? -state.direction : COLUMNS.indexOf(column) < 2 ? -1 : 1;
    state.column = column;
    drawTable();
  };
  column.cell = element("th", { scope: "col" }, element("button", { type: "button", onclick }, column.title));
  byId("table").tHead.rows[0].append(column.cell);
}
const measured = data.reports.findIndex((report) => report.functions);
const functions = data.reports[measured]?.functions ?? [];
const names = functions.map((each) => each.function);
document.title = `${data.name}: Kerf cost report`;
byId("name").textContent = data.name;
byId("lines").style.height = `${data.lines.length * LINE_HEIGHT}px`;
for (const name of names) byId("function").add(new Option(name ? `@${name}` : "outside functions"));
for (const report of data.reports) byId("bufferizer").add(new Option(report.bufferizer));
byId("function").selectedIndex = functions.reduce(
  (best, each, index) => (rank(each.total.value) > rank(functions[best].total.value) ? index : best), 0);
byId("bufferizer").selectedIndex = Math.max(measured, 0);
byId("function").onchange = byId("bufferizer").onchange = showFunction;
byId("with-moves").onchange = drawTable;
byId("more").onclick = addRows;
byId("source").onscroll = drawSource;
rows.onclick = (event) => chooseRow(event.target.closest("tr"));
rows.onkeydown = pressInTable;
showFunction();
