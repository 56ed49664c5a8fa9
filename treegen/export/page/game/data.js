// Where a page keeps its game. In the package, sources.py puts the text itself in this file's place.

export const gameJson = document.getElementById("game")?.textContent ?? "";
