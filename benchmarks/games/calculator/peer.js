// Smogon's damage calculator, driven by `src/calculator.rs`.
//
// The first line of input is the battles, as JSON, and the reply is every roll of every attack. Each further line asks
// for one pass over the attacks, and the reply is the sum of its rolls.

import { stdin, stdout } from "node:process";
import { createInterface } from "node:readline";

import { calculate, Field, Generations, Move, Pokemon } from "@smogon/calc";

/**
 * The options are those of the calculator's constructors.
 *
 * @typedef {object} Battles
 * @property {{ species: string, options: ConstructorParameters<typeof Pokemon>[2] }[]} pokemon
 * @property {{
 *   attacker: number,
 *   foe: number,
 *   move: string,
 *   options: ConstructorParameters<typeof Move>[2],
 *   field: ConstructorParameters<typeof Field>[0],
 * }[]} attacks
 */

/** @typedef {{ attacker: Pokemon, foe: Pokemon, move: Move, field: Field }} Attack */

const ROLLS = 16;
const generation = Generations.get(9);

/**
 * @param {Battles} battles
 * @returns {Attack[]}
 */
function prepare(battles) {
  const pokemon = battles.pokemon.map(({ species, options }) => new Pokemon(generation, species, options));
  return battles.attacks.map(({ attacker, foe, move, options, field }) => ({
    attacker: pokemon[attacker],
    foe: pokemon[foe],
    move: new Move(generation, move, options),
    field: new Field(field),
  }));
}

/**
 * @param {Attack} attack
 * @returns {number[]}
 */
function rolls({ attacker, foe, move, field }) {
  const { damage } = calculate(generation, attacker, foe, move, field);
  // Fixed damage is one number. No attack here hits twice, which would give a list of lists.
  return typeof damage === "number" ? Array(ROLLS).fill(damage) : /** @type {number[]} */ (damage);
}

/** @param {Attack[]} attacks */
function pass(attacks) {
  let sum = 0;
  for (const attack of attacks) {
    for (const damage of rolls(attack)) sum += damage;
  }
  return sum;
}

/** @type {Attack[] | undefined} */
let attacks;
for await (const line of createInterface({ input: stdin })) {
  const reply = attacks ? pass(attacks) : (attacks = prepare(JSON.parse(line))).flatMap(rolls);
  stdout.write(`${JSON.stringify(reply)}\n`);
}
