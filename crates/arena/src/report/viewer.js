// Steps through the games of a match report.
function element(id, type) {
    const found = document.getElementById(id);
    if (!(found instanceof type))
        throw new Error(`the page has no #${id}`);
    return found;
}
const report = JSON.parse(element("data", HTMLScriptElement).text);
const games = report.games.sort((a, b) => a.number - b.number);
const list = element("games", HTMLSelectElement);
const slider = element("slider", HTMLInputElement);
const board = element("board", SVGSVGElement);
function shape(name, attributes, ...children) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [key, value] of Object.entries(attributes))
        made.setAttribute(key, String(value));
    made.append(...children);
    return made;
}
function letter(column) {
    return String.fromCharCode("a".charCodeAt(0) + column);
}
function grid() {
    const [right, bottom] = [report.width - 1, report.height - 1];
    const columns = Array.from({ length: report.width }, (_, x) => [
        shape("path", { d: `M${x} 0V${bottom}` }),
        shape("text", { x, y: bottom + 0.85 }, letter(x)),
    ]);
    const rows = Array.from({ length: report.height }, (_, y) => [
        shape("path", { d: `M0 ${y}H${right}` }),
        shape("text", { x: -0.85, y }, String(report.height - y)),
    ]);
    return [...columns, ...rows].flat();
}
function stone([x, row], index, shown) {
    const y = report.height - 1 - row;
    const classes = `${index % 2 === 0 ? "black" : "white"} ${index === shown.length - 1 ? "last" : ""}`;
    return shape("g", { class: classes }, shape("circle", { cx: x, cy: y, r: 0.46 }), shape("text", { x, y }, String(index + 1)));
}
function describe(game, count) {
    const move = game.moves[count - 1];
    if (!move)
        return "The empty board. The arrow keys step through the game.";
    const [column, row, millis, evaluation] = move;
    const place = `Move ${count} of ${game.moves.length}: ${letter(column)}${row + 1}`;
    if (millis === null)
        return `${place}, from the opening`;
    const name = report.names[game.players[count % 2 === 1 ? 0 : 1]];
    return `${place} by ${name}, ${millis} ms${evaluation === null ? "" : `, evaluation ${evaluation}`}`;
}
function title(game) {
    const [black, white] = game.players.map((player) => report.names[player]);
    return `${game.number}. ${black} – ${white}: ${game.result}`;
}
/** Shows the chosen game after so many moves. */
function show(wanted) {
    const game = games[list.selectedIndex];
    if (!game)
        return;
    const count = Math.max(0, Math.min(wanted, game.moves.length));
    slider.max = String(game.moves.length);
    slider.valueAsNumber = count;
    board.replaceChildren(...grid(), ...game.moves.slice(0, count).map(stone));
    element("heading", HTMLElement).textContent = `${title(game)} (${game.detail})`;
    element("move", HTMLElement).textContent = describe(game, count);
}
const jumps = { first: -Infinity, back: -1, forward: 1, last: Infinity };
for (const [id, jump] of Object.entries(jumps)) {
    element(id, HTMLElement).addEventListener("click", () => show(slider.valueAsNumber + jump));
}
document.addEventListener("keydown", (event) => {
    const jump = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (jump === undefined || event.altKey || event.metaKey)
        return;
    event.preventDefault();
    show(slider.valueAsNumber + jump);
});
slider.addEventListener("input", () => show(slider.valueAsNumber));
list.addEventListener("change", () => show(Infinity));
board.setAttribute("viewBox", `-1.4 -0.8 ${report.width + 1.2} ${report.height + 1.2}`);
for (const game of games)
    list.add(new Option(title(game)));
list.selectedIndex = 0;
show(Infinity);
export {};
