// A relay's front page: its public rooms, and the games that a visitor can start.
"use strict";

const REFRESH_MS = 3000;
const MOST_ROOMS_SHOWN = 100;

/**
 * @typedef {{name: string, game: string, code: string, players: number, seats: number,
 *     spectators: number, playing: boolean}} Room
 * @typedef {{name: string, title: string, about: string, players: number, label: boolean}} Game
 */

/** @param {string} id */
function part(id) {
    return /** @type {HTMLInputElement & HTMLDialogElement} */ (document.getElementById(id));
}

/**
 * Strings among the children become text, never markup.
 * @param {string} tag
 * @param {object} properties
 * @param {(Node|string)[]} children
 */
function make(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
}

/**
 * @param {string} heading
 * @param {(Node|string)[]} details
 */
function caption(heading, ...details) {
    return make("div", {}, make("b", {}, make("bdi", {}, heading)), make("small", {}, ...details));
}

/** @param {Room} room */
function hasSeat(room) {
    return !room.playing && room.players < room.seats;
}

/** @param {Room} room */
function roomItem(room) {
    const watching = room.spectators > 0 ? `, ${room.spectators} watching` : "";
    const link = {href: `/play#${room.code}`, className: hasSeat(room) ? "go" : "go quiet"};
    return make("li", {},
                caption(room.name, make("bdi", {}, room.game),
                        ` · ${room.players} of ${room.seats} playing${watching}`),
                make("a", link, hasSeat(room) ? "Join" : "Watch"));
}

let roomsShown = "";

async function showRooms() {
    if (document.hidden) return;
    try {
        /** @type {Room[]} */
        const rooms = await (await fetch("/rooms")).json();
        const more = rooms.length - MOST_ROOMS_SHOWN;
        part("no-rooms").textContent = rooms.length === 0 ? "Nobody has listed a room."
                                       : more > 0         ? `There are ${more} more than these.`
                                                          : "";
        if (JSON.stringify(rooms) === roomsShown) return; // so that the focus stays where it is
        roomsShown = JSON.stringify(rooms);
        rooms.sort((a, b) => Number(hasSeat(b)) - Number(hasSeat(a)));
        part("rooms").replaceChildren(...rooms.slice(0, MOST_ROOMS_SHOWN).map(roomItem));
    } catch {
        part("no-rooms").textContent = "The server is not answering.";
    }
}

/** @param {Game} game */
function askHowToStart(game) {
    const counts = [2, 3, 4].filter(count => count <= game.players);
    part("title").textContent = game.title;
    part("game").value = game.name;
    part("players").replaceChildren(...counts.map(count => new Option(String(count))));
    part("count").hidden = counts.length < 2;
    part("start").showModal();
}

/** @param {Game} game */
function gameItem(game) {
    const label = {src: `/labels/${encodeURIComponent(game.name)}`, alt: ""};
    const players = game.players > 1 ? `Up to ${game.players} players.` : "Others can watch.";
    const start = {onclick: () => askHowToStart(game), ariaLabel: `Start ${game.title}`};
    return make("li", {}, game.label ? make("img", label) : "",
                caption(game.title, game.about, make("small", {}, players)),
                make("button", start, "Start"));
}

async function showGames() {
    try {
        part("games").replaceChildren(...(await (await fetch("/games")).json()).map(gameItem));
    } catch {
        setTimeout(showGames, REFRESH_MS);
    }
}

function followListing() {
    part("naming").hidden = part("name").disabled = !part("listed").checked;
    if (part("listed").checked) part("name").focus();
}

part("listed").onchange = onpageshow = followListing;
part("cancel").onclick = () => part("start").close();
document.onvisibilitychange = showRooms;
setInterval(showRooms, REFRESH_MS);
showRooms();
showGames();
