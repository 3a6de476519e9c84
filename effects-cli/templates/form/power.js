// Square roots and powers, by the steps of the runtime's `exact/power.rs`, so that the last digit is the same.

/** @import { Ratio } from "./types.js" */
import { GREATEST, MILLION, ONE, ZERO, fromMillionths, magnitude, over, saturated, times, whole } from "./ratio.js";

/** In the series, an integer `n` stands for `n / 2^96`. */
const FRACTION_BITS = 96n;
const FIXED_ONE = 1n << FRACTION_BITS;
const LN_2 = 0xb172_17f7_d1cf_79ab_c9e3_b398n;
const GREATEST_LOGARITHM = 128n * LN_2;
const TERMS = 28n;

/** @type {(number: Ratio) => Ratio} */
export function squareRoot({ numerator, denominator }) {
  if (numerator <= 0n) return ZERO;
  const halves = wholeRoot((numerator * (2n * MILLION) ** 2n) / denominator);
  return fromMillionths(saturated((halves + 1n) >> 1n));
}

/** @type {(base: Ratio, exponent: Ratio) => Ratio} */
export function power(base, exponent) {
  const [factor, size] = [exponent.numerator < 0n ? over(ONE, base) : base, magnitude(exponent.numerator)];
  if (exponent.denominator === 1n) return wholePower(factor, size);
  return factor.numerator <= 0n ? ZERO : fractionalPower(factor, { ...exponent, numerator: size });
}

/** @type {(base: Ratio, exponent: bigint) => Ratio} */
function wholePower(base, exponent) {
  let result = ONE;
  for (const bit of exponent.toString(2)) {
    const square = times(result, result);
    result = bit === "1" ? times(square, base) : square;
  }
  return result;
}

/** @type {(base: Ratio, exponent: Ratio) => Ratio} */
function fractionalPower({ numerator, denominator }, exponent) {
  const shrinks = numerator < denominator;
  const [logarithm, extraBits] = shrinks ? ln(denominator, numerator) : ln(numerator, denominator);
  const product = ((logarithm * exponent.numerator) >> extraBits) / exponent.denominator;
  const size = product < GREATEST_LOGARITHM ? product : GREATEST_LOGARITHM;
  const raised = GREATEST_LOGARITHM + (shrinks ? -size : size);
  const halvings = FRACTION_BITS + 128n - raised / LN_2;
  // A shift by less than 0 goes the other way.
  const count = (((exp(raised % LN_2) * MILLION) >> (halvings - 1n)) + 1n) >> 1n;
  return count <= GREATEST ? fromMillionths(count) : whole(count / MILLION);
}

/**
 * `ln(greater / lesser)`, and how many more bits of fraction it has than usual.
 * @type {(greater: bigint, lesser: bigint) => [bigint, bigint]}
 */
function ln(greater, lesser) {
  const gap = bitCount(greater) - bitCount(lesser);
  const doublings = lesser << gap > greater ? gap - 1n : gap;
  const [difference, sum] = [greater - (lesser << doublings), greater + (lesser << doublings)];
  const extraBits = doublings === 0n ? bitCount(sum) - bitCount(difference) : 0n;
  const precise = (difference << (FRACTION_BITS + extraBits)) / sum;
  const square = fixedTimes(precise >> extraBits, precise >> extraBits);
  let series = 0n;
  for (let term = TERMS - 1n; term >= 0n; term--) series = FIXED_ONE / (2n * term + 1n) + fixedTimes(square, series);
  return [doublings * LN_2 + fixedTimes(2n * precise, series), extraBits];
}

/** @type {(exponent: bigint) => bigint} */
function exp(exponent) {
  let series = FIXED_ONE;
  for (let term = TERMS - 1n; term >= 1n; term--) {
    series = FIXED_ONE + fixedTimes(fixedTimes(exponent, FIXED_ONE / term), series);
  }
  return series;
}

/** @type {(a: bigint, b: bigint) => bigint} */
const fixedTimes = (a, b) => (a * b) >> FRACTION_BITS;

/** @type {(number: bigint) => bigint} */
const bitCount = (number) => (number === 0n ? 0n : BigInt(number.toString(2).length));

/**
 * Rounded down, by Newton's method.
 * @type {(number: bigint) => bigint}
 */
function wholeRoot(number) {
  let root = 1n << ((bitCount(number) + 1n) / 2n);
  while (root * root > number) root = (root + number / root) >> 1n;
  return root;
}
